// The engine takes only closed solids. A mesh that is open or inside out gets faces to make it one, and they are
// left out of the result.
import { Box3, Vector3 } from "three";
import type { Vec3 } from "../../document/index.ts";
import {
  edgeKey,
  type Face,
  faceNormal,
  isClosed,
  type PolyMesh,
  sidesOf,
  topologyOf,
  vertexAt,
  volumeOf,
} from "../meshes/schema.ts";

/** The surface of the faces that are added. */
export const BACKING = -1;

const THICKNESS = 0.001;
const FLAT = 1e-5;

/** Of a box whose corner `n` is at the far end of X, Y and Z as bits 1, 2 and 4 of `n` say. */
const BOX_FACES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];

const backing = (corners: readonly number[]): Face => ({ corners, surface: BACKING });

function openSides(mesh: PolyMesh): [from: number, to: number][] {
  const { facesOfEdge } = topologyOf(mesh);
  return mesh.faces.flatMap(sidesOf).filter(([from, to]) => facesOfEdge.get(edgeKey(from, to))?.length === 1);
}

/** How far each vertex is above the plane of a face. */
function heightsOver(mesh: PolyMesh, face: Face): number[] {
  const [normal, point] = [faceNormal(mesh, face), vertexAt(mesh, face.corners[0] as number)];
  return mesh.vertices.map((vertex) => new Vector3(...vertex).sub(point).dot(normal));
}

/** A flat open mesh, such as a plane, as a thin slab that a boolean can cut. Undefined if it is not flat. */
function backed(mesh: PolyMesh): PolyMesh | undefined {
  const [first] = mesh.faces;
  if (!first || heightsOver(mesh, first).some((height) => Math.abs(height) > FLAT)) return undefined;
  const normal = faceNormal(mesh, first);
  const count = mesh.vertices.length;
  const back = mesh.faces.map(({ corners }) => corners.map((corner) => corner + count).reverse());
  const rim = openSides(mesh).map(([from, to]) => [to, from, from + count, to + count]);
  return {
    vertices: [
      ...mesh.vertices,
      ...mesh.vertices.map((vertex) => new Vector3(...vertex).addScaledVector(normal, -THICKNESS).toArray()),
    ],
    faces: [...mesh.faces, ...[...back, ...rim].map(backing)],
  };
}

/** A face for each hole. */
function lidsOf(mesh: PolyMesh): Face[] {
  const next = new Map(openSides(mesh).map(([from, to]) => [to, from]));
  return Array.from(next.keys(), (first) => {
    const corners: number[] = [];
    for (let at: number | undefined = first; at !== undefined; ) {
      const following = next.get(at);
      if (next.delete(at)) corners.push(at);
      at = following;
    }
    return backing(corners);
  });
}

/** True if a lid is flat and all the mesh is to one side of it, so that it can't pass through any face. */
function isClear(mesh: PolyMesh, lid: Face): boolean {
  if (lid.corners.length < 3) return false;
  const heights = heightsOver(mesh, lid);
  const isLevel = ({ corners }: Face): boolean =>
    corners.every((corner) => Math.abs(heights[corner] as number) <= FLAT);
  const isToOneSide = [1, -1].some((side) => heights.every((height) => height * side <= FLAT));
  return isLevel(lid) && isToOneSide && !mesh.faces.some(isLevel);
}

/** A mesh that only lacks some outer faces, such as the underside of a wall, with those put back. */
function lidded(mesh: PolyMesh): PolyMesh | undefined {
  const lids = lidsOf(mesh);
  const whole = { vertices: mesh.vertices, faces: [...mesh.faces, ...lids] };
  return lids.every((lid) => isClear(mesh, lid)) && isClosed(whole) ? whole : undefined;
}

/** A mesh that is inside out, such as a box flipped into a room, as the hollow of a block. */
function encased({ vertices, faces }: PolyMesh): PolyMesh {
  const { min, max } = new Box3().setFromArray(vertices.flat()).expandByScalar(THICKNESS);
  const box = Array.from(
    { length: 8 },
    (_, bits): Vec3 => [(bits & 1 ? max : min).x, (bits & 2 ? max : min).y, (bits & 4 ? max : min).z],
  );
  const sides = BOX_FACES.map((corners) => backing(corners.map((corner) => corner + vertices.length)));
  return { vertices: [...vertices, ...box], faces: [...faces, ...sides] };
}

export interface Cuttable {
  readonly mesh: PolyMesh;
  /** True if it has no thickness of its own. */
  readonly isSheet: boolean;
}

/** Undefined if there is no telling where its inside is. */
export function cuttable(given: PolyMesh): Cuttable | undefined {
  const closed = isClosed(given) ? given : lidded(given);
  if (closed && volumeOf(closed) >= 0) return { mesh: closed, isSheet: false };
  const mesh = closed ? encased(closed) : backed(given);
  return mesh && { mesh, isSheet: true };
}
