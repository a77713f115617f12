import { edgeKey, faceNormal, type PolyMesh } from "../meshes/schema.ts";
import {
  edgesOf,
  faceAlong,
  facesAtEdge,
  fansAt,
  isOpenEdge,
  neighboursOf,
  openSide,
  regionsOf,
  simpleRings,
} from "./adjacency.ts";
import { convertElements, verticesOf } from "./element-selection.ts";
import { type Edited, ELEMENT_KINDS, type Elements } from "./elements.ts";
import { MeshDraft } from "./mesh-draft.ts";
import { areParallel, normalOf } from "./offsets.ts";
import { refuse, whyNotSelected } from "./refusals.ts";

interface Hole {
  /** Wound as the face that fills it. */
  readonly corners: readonly number[];
  readonly neighbours: readonly [number, ...number[]];
}

/** The selection's own open edges, or failing those, the ones that end at it. */
function touchedBorder(mesh: PolyMesh, elements: Elements): number[] {
  const isOpen = (edge: number): boolean => isOpenEdge(mesh, edge);
  const own = convertElements(mesh, elements, "edge").items.filter(isOpen);
  if (own.length > 0 && elements.kind !== "vertex") return own;
  return verticesOf(mesh, elements)
    .flatMap((vertex) => neighboursOf(mesh, vertex).map((other) => edgeKey(vertex, other)))
    .filter(isOpen);
}

export function whyNotFill(mesh: PolyMesh, elements: Elements): string | undefined {
  const request = "Select something on the border of a hole";
  return (
    whyNotSelected(mesh, elements, ELEMENT_KINDS, request) ??
    (touchedBorder(mesh, elements).length === 0 ? request : undefined)
  );
}

/** Where two holes touch at a vertex, each lies between two fans of faces, so the border crosses to the other fan. */
function nextOnBorder(
  mesh: PolyMesh,
  from: number,
  to: number,
  walked: ReadonlySet<number>,
): number | undefined {
  const onward = neighboursOf(mesh, to).filter((next) => {
    const edge = edgeKey(to, next);
    return isOpenEdge(mesh, edge) && !walked.has(edge) && openSide(mesh, edge).to === to;
  });
  if (onward.length < 2) return onward[0];
  const fan = fansAt(mesh, to).find((faces) => faces.includes(faceAlong(mesh, to, from) as number));
  return onward.find((next) => !fan?.includes(faceAlong(mesh, next, to) as number)) ?? onward[0];
}

function walkBorder(mesh: PolyMesh, edge: number, walked: Set<number>): number[] {
  const { to: start, from: second } = openSide(mesh, edge);
  const ring = [start];
  for (let next: number | undefined = second; next !== undefined; ) {
    const last = ring.at(-1) as number;
    walked.add(edgeKey(last, next));
    if (next === start) return ring;
    ring.push(next);
    next = nextOnBorder(mesh, last, next, walked);
  }
  return [];
}

function holesAt(mesh: PolyMesh, border: ReadonlySet<number>): Hole[] {
  const walked = new Set<number>();
  return [...border]
    .flatMap((edge) => (walked.has(edge) ? [] : simpleRings(walkBorder(mesh, edge, walked))))
    .flatMap((corners) => {
      const edges = edgesOf({ corners, surface: 0 });
      const neighbours = edges.flatMap((edge) => facesAtEdge(mesh, edge)) as [number, ...number[]];
      return edges.some((edge) => border.has(edge)) ? [{ corners, neighbours }] : [];
    });
}

/** The outside of a flat sheet is a border too. It is not what is meant if the sheet has a real hole to fill. */
function withoutRims(mesh: PolyMesh, holes: readonly Hole[]): readonly Hole[] {
  const isRim = ({ corners, neighbours }: Hole): boolean => {
    const back = faceNormal(mesh, { corners, surface: 0 }).negate();
    return neighbours.every((face) => areParallel(normalOf(mesh, face), back));
  };
  const real = holes.filter((hole) => !isRim(hole));
  if (real.length === 0 || real.length === holes.length) return holes;
  const besideReal = new Set(real.map(({ neighbours }) => neighbours[0]));
  const shells = regionsOf(mesh, [...mesh.faces.keys()]);
  const holed = new Set(shells.filter((shell) => shell.some((face) => besideReal.has(face))).flat());
  return holes.filter((hole) => !isRim(hole) || !holed.has(hole.neighbours[0]));
}

/** Closes each hole that the selection touches with one face. */
export function fill(mesh: PolyMesh, elements: Elements): Edited {
  refuse(whyNotFill(mesh, elements));
  const holes = withoutRims(mesh, holesAt(mesh, new Set(touchedBorder(mesh, elements))));
  refuse(holes.length > 0 ? undefined : "The border does not go round a hole, as a face on it is flipped");
  const draft = new MeshDraft(mesh);
  const items = holes.map(({ corners, neighbours }) => draft.addFace(corners, neighbours[0]));
  return draft.finish({ kind: "face", items });
}
