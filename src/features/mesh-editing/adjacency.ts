import { edgeKey, edgeOfKey, type Face, type PolyMesh, sidesOf, topologyOf } from "../meshes/schema.ts";

/** An edge in the direction in which one of its faces goes along it. */
export interface Side {
  readonly face: number;
  readonly from: number;
  readonly to: number;
}

export function faceAt(mesh: PolyMesh, face: number): Face {
  return mesh.faces[face] as Face;
}

export function facesAtEdge(mesh: PolyMesh, edge: number): readonly number[] {
  return topologyOf(mesh).facesOfEdge.get(edge) ?? [];
}

export function facesAtVertex(mesh: PolyMesh, vertex: number): readonly number[] {
  return topologyOf(mesh).facesOfVertex[vertex] ?? [];
}

export function isOpenEdge(mesh: PolyMesh, edge: number): boolean {
  return facesAtEdge(mesh, edge).length === 1;
}

export function edgesOf(face: Face): number[] {
  return sidesOf(face).map(([from, to]) => edgeKey(from, to));
}

/** The item at any whole number, counting round and round the list. */
export function around<Item>(ring: readonly Item[], index: number): Item {
  return ring.at(index % ring.length) as Item;
}

/** The corner so many steps on from a vertex of the face. */
export function cornerFrom({ corners }: Face, vertex: number, steps: number): number {
  return around(corners, corners.indexOf(vertex) + steps);
}

/** The face that goes from one vertex straight to the other. */
export function faceAlong(mesh: PolyMesh, from: number, to: number): number | undefined {
  return facesAtEdge(mesh, edgeKey(from, to)).find((face) => cornerFrom(faceAt(mesh, face), from, 1) === to);
}

/** Undefined at an open edge, and where more than two faces meet. */
export function faceAcross(mesh: PolyMesh, face: number, edge: number): number | undefined {
  const faces = facesAtEdge(mesh, edge);
  return faces.length === 2 ? faces.find((other) => other !== face) : undefined;
}

/** The vertices that an edge joins to this one. */
export function neighboursOf(mesh: PolyMesh, vertex: number): number[] {
  const beside = (face: number): number[] =>
    [1, -1].map((step) => cornerFrom(faceAt(mesh, face), vertex, step));
  return unique(facesAtVertex(mesh, vertex).flatMap(beside));
}

export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

/** The starts and all that can be reached from them, nearest first. */
export function flood(starts: Iterable<number>, next: (item: number) => Iterable<number>): number[] {
  const reached = new Set(starts);
  for (const item of reached) for (const other of next(item)) reached.add(other);
  return [...reached];
}

/** Sorts items into groups that hang together. `next` may name items that are not listed, which join nothing. */
export function groupsOf(items: readonly number[], next: (item: number) => readonly number[]): number[][] {
  const waiting = new Set(items);
  const groups: number[][] = [];
  for (const item of waiting) {
    waiting.delete(item);
    groups.push(flood([item], (member) => next(member).filter((other) => waiting.delete(other))));
  }
  return groups;
}

/** The faces that share an edge with this one, and itself. */
export function facesBeside(mesh: PolyMesh, face: number): number[] {
  return edgesOf(faceAt(mesh, face)).flatMap((edge) => facesAtEdge(mesh, edge));
}

/** Faces in groups that are joined by edges. */
export function regionsOf(mesh: PolyMesh, faces: readonly number[]): number[][] {
  return groupsOf(faces, (face) => facesBeside(mesh, face));
}

/** The sides of some faces that they do not share with each other. */
export function outlineOf(mesh: PolyMesh, faces: readonly number[]): Side[] {
  const chosen = new Set(faces);
  return faces.flatMap((face) =>
    sidesOf(faceAt(mesh, face))
      .filter(([from, to]) => !chosen.has(faceAcross(mesh, face, edgeKey(from, to)) ?? -1))
      .map(([from, to]) => ({ face, from, to })),
  );
}

/** True if more than two faces meet at the edge, or if its two disagree on which side is the outside. */
export function isTangled(mesh: PolyMesh, from: number, to: number): boolean {
  const faces = facesAtEdge(mesh, edgeKey(from, to));
  const forward = faces.filter((face) => cornerFrom(faceAt(mesh, face), from, 1) === to).length;
  return forward > 1 || faces.length - forward > 1;
}

/** An open edge as its only face goes along it. */
export function openSide(mesh: PolyMesh, edge: number): Side {
  const [a, b] = edgeOfKey(edge);
  const face = facesAtEdge(mesh, edge)[0] as number;
  return faceAlong(mesh, a, b) === undefined ? { face, from: b, to: a } : { face, from: a, to: b };
}

/** Some faces at a vertex, in groups that are joined by its edges. Faces that touch only at the point are apart. */
export function fansAt(mesh: PolyMesh, vertex: number, faces = facesAtVertex(mesh, vertex)): number[][] {
  return groupsOf(faces, (face) =>
    [1, -1].flatMap((step) =>
      facesAtEdge(mesh, edgeKey(vertex, cornerFrom(faceAt(mesh, face), vertex, step))),
    ),
  );
}

/** Leaves out each corner that is the same as the next. */
export function withoutRepeats<Item>(ring: readonly Item[]): Item[] {
  return ring.filter((item, index) => item !== around(ring, index + 1));
}

/** Cuts a ring that comes back to a vertex into rings that do not, and drops those too short for a face. */
export function simpleRings(ring: readonly number[]): number[][] {
  const rings: number[][] = [];
  const path: number[] = [];
  for (const vertex of ring) {
    const earlier = path.indexOf(vertex);
    if (earlier >= 0) rings.push(path.splice(earlier));
    path.push(vertex);
  }
  return [...rings, path].filter(({ length }) => length >= 3);
}

/** The other way round from the same first corner, so that a bent quad keeps its diagonal. */
export function reversed(corners: readonly number[]): number[] {
  return corners.map((_, index) => around(corners, -index));
}

/** The numbers from 0 up to one less than the count. */
export function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}
