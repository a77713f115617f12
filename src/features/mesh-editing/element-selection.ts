import { edgeKey, edgeOfKey, faceNormal, type PolyMesh, topologyOf, vertexAt } from "../meshes/schema.ts";
import {
  edgesOf,
  faceAcross,
  faceAt,
  facesAtEdge,
  facesAtVertex,
  facesBeside,
  flood,
  neighboursOf,
  unique,
} from "./adjacency.ts";
import { edgeLoopThrough } from "./edge-loop.ts";
import type { ElementKind, Elements } from "./elements.ts";
import { quadStripThrough } from "./quad-strip.ts";

/** In metres. */
const IN_PLANE = 1e-3;
const PARALLEL_COSINE = 0.9999;

function verticesOfItem(mesh: PolyMesh, kind: ElementKind, item: number): readonly number[] {
  if (kind === "vertex") return [item];
  return kind === "edge" ? edgeOfKey(item) : faceAt(mesh, item).corners;
}

function itemsAtVertex(mesh: PolyMesh, kind: ElementKind, vertex: number): readonly number[] {
  if (kind === "vertex") return [vertex];
  if (kind === "face") return facesAtVertex(mesh, vertex);
  return neighboursOf(mesh, vertex).map((other) => edgeKey(vertex, other));
}

export function verticesOf(mesh: PolyMesh, { kind, items }: Elements): number[] {
  return unique(items.flatMap((item) => verticesOfItem(mesh, kind, item)));
}

export function allElements(mesh: PolyMesh, kind: ElementKind): Elements {
  if (kind === "edge") return { kind, items: [...topologyOf(mesh).facesOfEdge.keys()] };
  return { kind, items: [...(kind === "face" ? mesh.faces : mesh.vertices).keys()] };
}

/** Drops what the mesh does not have, as after an undo. Gives the same object if that is nothing. */
export function validElements(mesh: PolyMesh, elements: Elements): Elements {
  const { kind } = elements;
  const list = kind === "face" ? mesh.faces : mesh.vertices;
  const items = elements.items.filter((item) =>
    kind === "edge" ? facesAtEdge(mesh, item).length > 0 : list[item] !== undefined,
  );
  return items.length === elements.items.length ? elements : { kind, items };
}

/** The faces that the elements are, or are part of. */
export function facesUsing(mesh: PolyMesh, { kind, items }: Elements): readonly number[] {
  if (kind === "face") return items;
  return unique(items.flatMap((item) => (kind === "edge" ? facesAtEdge : facesAtVertex)(mesh, item)));
}

/** Downward, all the parts. Upward, what is wholly selected, or if nothing is, what is touched. */
export function convertElements(mesh: PolyMesh, elements: Elements, kind: ElementKind): Elements {
  if (kind === elements.kind) return elements;
  if (kind === "vertex") return { kind, items: verticesOf(mesh, elements) };
  if (elements.kind === "face")
    return { kind, items: unique(elements.items.flatMap((face) => edgesOf(faceAt(mesh, face)))) };
  const chosen = new Set(elements.items);
  const partsOf = (item: number): readonly number[] =>
    elements.kind === "edge" ? edgesOf(faceAt(mesh, item)) : verticesOfItem(mesh, kind, item);
  const touched = kind === "face" ? facesUsing(mesh, elements) : touching(mesh, elements, kind);
  const whole = touched.filter((item) => partsOf(item).every((part) => chosen.has(part)));
  return { kind, items: whole.length > 0 ? whole : touched };
}

function touching(mesh: PolyMesh, elements: Elements, kind: ElementKind): number[] {
  return unique(verticesOf(mesh, elements).flatMap((vertex) => itemsAtVertex(mesh, kind, vertex)));
}

/** The selection keeps its order, and what is new comes after it. */
function adding(mesh: PolyMesh, elements: Elements, more: Elements): Elements {
  const { kind, items } = elements;
  return { kind, items: unique([...items, ...convertElements(mesh, more, kind).items]) };
}

function addingEdges(mesh: PolyMesh, elements: Elements, through: (edge: number) => number[]): Elements {
  const found = new Set<number>();
  for (const edge of convertElements(mesh, elements, "edge").items)
    if (!found.has(edge)) for (const other of through(edge)) found.add(other);
  return adding(mesh, elements, { kind: "edge", items: [...found] });
}

/** A quad lies in two strips. Its loop is the one that holds a selected neighbour, or else the longer. */
function addingStrips(mesh: PolyMesh, elements: Elements, which: "loop" | "ring"): Elements {
  const chosen = new Set(elements.items);
  const known = new Map<number, readonly number[]>();
  const stripThrough = (edge: number): readonly number[] => {
    if (!known.has(edge)) {
      const { rungs, quads } = quadStripThrough(mesh, edge);
      for (const rung of rungs) known.set(edgeKey(...rung), quads);
    }
    return known.get(edge) ?? [];
  };
  const strips = elements.items.map((face) => {
    const edges = edgesOf(faceAt(mesh, face));
    if (edges.length !== 4) return [];
    const [first = [], second = []] = edges.slice(0, 2).map(stripThrough);
    const shared = edges.findIndex((edge) => chosen.has(faceAcross(mesh, face, edge) ?? -1));
    const firstIsLoop = shared < 0 ? first.length >= second.length : shared % 2 === 0;
    return firstIsLoop === (which === "loop") ? first : second;
  });
  return adding(mesh, elements, { kind: "face", items: unique(strips).flat() });
}

export function selectLoop(mesh: PolyMesh, elements: Elements): Elements {
  if (elements.kind === "face") return addingStrips(mesh, elements, "loop");
  return addingEdges(mesh, elements, (edge) => edgeLoopThrough(mesh, edge));
}

export function selectRing(mesh: PolyMesh, elements: Elements): Elements {
  if (elements.kind === "face") return addingStrips(mesh, elements, "ring");
  return addingEdges(mesh, elements, (edge) =>
    quadStripThrough(mesh, edge).rungs.map((rung) => edgeKey(...rung)),
  );
}

/** Adds the edges or faces that share a vertex with the selection, or the vertices one edge away. */
export function growSelection(mesh: PolyMesh, elements: Elements): Elements {
  const kind = elements.kind === "face" ? "face" : "edge";
  return adding(mesh, elements, { kind, items: touching(mesh, elements, kind) });
}

/** Takes away what the rest of the mesh would grow into. */
export function shrinkSelection(mesh: PolyMesh, { kind, items }: Elements): Elements {
  const chosen = new Set(items);
  const rest = allElements(mesh, kind).items.filter((item) => !chosen.has(item));
  const lost = new Set(growSelection(mesh, { kind, items: rest }).items);
  return { kind, items: items.filter((item) => !lost.has(item)) };
}

export function selectCoplanar(mesh: PolyMesh, elements: Elements): Elements {
  const found = new Set<number>();
  for (const start of convertElements(mesh, elements, "face").items) {
    if (found.has(start)) continue;
    // Against the first face rather than the neighbour, so that a gentle curve is not followed.
    const normal = faceNormal(mesh, faceAt(mesh, start));
    const height = (vertex: number): number => vertexAt(mesh, vertex).dot(normal);
    const level = height(faceAt(mesh, start).corners[0] as number);
    const isInPlane = (face: number): boolean =>
      faceNormal(mesh, faceAt(mesh, face)).dot(normal) > PARALLEL_COSINE &&
      faceAt(mesh, face).corners.every((corner) => Math.abs(height(corner) - level) < IN_PLANE);
    for (const face of flood([start], (from) => facesBeside(mesh, from).filter(isInPlane))) found.add(face);
  }
  return adding(mesh, elements, { kind: "face", items: [...found] });
}

export function selectConnected(mesh: PolyMesh, elements: Elements): Elements {
  const items = flood(verticesOf(mesh, elements), (vertex) => neighboursOf(mesh, vertex));
  return adding(mesh, elements, { kind: "vertex", items });
}
