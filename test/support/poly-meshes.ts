import { Vector3 } from "three";
import { expect } from "vitest";
import { validElements } from "../../src/features/mesh-editing/element-selection.ts";
import {
  areaVector,
  centreOf,
  edgeKey,
  edgeOfKey,
  isClosed,
  topologyOf,
  triangulate,
  triangulateMesh,
  vertexAt,
  volumeOf,
} from "../../src/features/meshes/schema.ts";

const count = (length) => [...Array(length).keys()];

/** Frozen, so that an operation that changes its input throws. */
export function polyMesh(vertices, rings) {
  const faces = rings.map((corners, surface) => Object.freeze({ corners: Object.freeze(corners), surface }));
  return { vertices: Object.freeze(vertices.map(Object.freeze)), faces: Object.freeze(faces) };
}

/** An outline that is anticlockwise in x and y, drawn out along z. Face 0 is the back and face 1 the front. */
export function prism(outline, depth = 1) {
  const { length } = outline;
  const sides = count(length).map((at) => [at, (at + 1) % length, ((at + 1) % length) + length, at + length]);
  return polyMesh(
    [0, depth].flatMap((z) => outline.map(([x, y]) => [x, y, z])),
    [count(length).reverse(), count(length).map((at) => at + length), ...sides],
  );
}

/** Reads "0,0 1,0" as two points. */
export const points = (text) => text.split(" ").map((point) => point.split(",").map(Number));

export const cube = (size = 2) => prism(points(`0,0 ${size},0 ${size},${size} 0,${size}`), size);

/** Its ends have an area of 3, and its inner edge is at x = y = 1. */
export const lPrism = () => prism(points("0,0 2,0 2,1 1,1 1,2 0,2"));

export const cylinder = (sides = 8) =>
  prism(
    count(sides).map((at) => [Math.cos((2 * Math.PI * at) / sides), Math.sin((2 * Math.PI * at) / sides)]),
    2,
  );

/** Squares of one metre in x and y, numbered along x first. */
export function grid(size = 3) {
  const row = size + 1;
  const firstCorners = count(size * size).map((at) => at + Math.floor(at / size));
  return polyMesh(
    count(row * row).map((at) => [at % row, Math.floor(at / row), 0]),
    firstCorners.map((at) => [at, at + 1, at + row + 1, at + row]),
  );
}

/** Both in one mesh, with the second moved. */
export function together(first, second, offset) {
  const moved = second.vertices.map((vertex) => vertex.map((value, axis) => value + offset[axis]));
  const later = second.faces.map(({ corners }) => corners.map((corner) => corner + first.vertices.length));
  return polyMesh([...first.vertices, ...moved], [...first.faces.map(({ corners }) => corners), ...later]);
}

export const faces = (...items) => ({ kind: "face", items });

function pickAt(mesh, kind, items, verticesOf, text) {
  const itemAt = (place) => {
    const isThere = (item) => centreOf(mesh, verticesOf(item)).distanceTo(new Vector3(...place)) < 1e-4;
    return items.find(isThere) ?? expect.fail(`There is no ${kind} at ${place}`);
  };
  return { kind, items: points(text).map(itemAt) };
}

/** These pick elements by the means of their vertices. */
export const verticesAt = (mesh, text) =>
  pickAt(mesh, "vertex", [...mesh.vertices.keys()], (vertex) => [vertex], text);
export const edgesAt = (mesh, text) =>
  pickAt(mesh, "edge", [...topologyOf(mesh).facesOfEdge.keys()], edgeOfKey, text);
export const facesAt = (mesh, text) =>
  pickAt(mesh, "face", [...mesh.faces.keys()], (face) => mesh.faces[face].corners, text);

export const edges = (...pairs) => ({ kind: "edge", items: pairs.map(([a, b]) => edgeKey(a, b)) });

export const openEdges = (mesh) => ({
  kind: "edge",
  items: [...topologyOf(mesh).facesOfEdge].filter(([, users]) => users.length === 1).map(([edge]) => edge),
});

export const areaOf = (mesh, items = [...mesh.faces.keys()]) =>
  items.reduce((sum, face) => sum + areaVector(mesh, mesh.faces[face]).length(), 0);

/** Each triangle's area, which is negative if it looks the other way from its face. */
export function triangleAreas(mesh, face) {
  const corners = triangulate(mesh, face).map((corner) => vertexAt(mesh, corner));
  const normal = areaVector(mesh, face).normalize();
  return count(corners.length / 3).map((at) => {
    const [a, b, c] = corners.slice(at * 3);
    return b.clone().sub(a).cross(c.clone().sub(a)).dot(normal) / 2;
  });
}

export function areTrianglesClosed(mesh) {
  const { vertices, triangles } = triangulateMesh(mesh);
  const corners = triangles.flat();
  return isClosed(
    polyMesh(
      vertices,
      count(corners.length / 3).map((at) => corners.slice(at * 3, at * 3 + 3)),
    ),
  );
}

/** What holds after every operation, whatever the shape. */
export function expectWellFormed({ mesh, made }) {
  expect(mesh.faces.filter(({ corners }) => new Set(corners).size < Math.max(corners.length, 3))).toEqual([]);
  expect(mesh.vertices.flat().every(Number.isFinite)).toBe(true);
  const used = new Set(mesh.faces.flatMap(({ corners }) => corners));
  expect(used.size === mesh.vertices.length && mesh.vertices.every((_, vertex) => used.has(vertex))).toBe(
    true,
  );
  expect(validElements(mesh, made)).toBe(made);
  expect(new Set(made.items).size).toBe(made.items.length);
}

/** Well formed, with no face that is folded over or has no area. */
export function expectClean(edited) {
  expectWellFormed(edited);
  expect(Math.min(...edited.mesh.faces.flatMap((face) => triangleAreas(edited.mesh, face)))).toBeGreaterThan(
    1e-9,
  );
}

export function expectSolid(edited, volume = undefined) {
  expectClean(edited);
  expect(isClosed(edited.mesh)).toBe(true);
  expect(areTrianglesClosed(edited.mesh)).toBe(true);
  if (volume !== undefined) expect(volumeOf(edited.mesh)).toBeCloseTo(volume, 4);
}
