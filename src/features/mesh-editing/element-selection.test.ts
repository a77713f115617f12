import { expect, test } from "vitest";
import {
  cube,
  cylinder,
  edges,
  edgesAt,
  faces,
  facesAt,
  grid,
  openEdges,
  together,
  verticesAt,
} from "../../../test/support/poly-meshes.ts";
import {
  allElements,
  convertElements,
  growSelection,
  selectConnected,
  selectCoplanar,
  selectLoop,
  selectRing,
  shrinkSelection,
  validElements,
  verticesOf,
} from "./element-selection.ts";
import { subdivide } from "./operations.ts";

const sorted = ({ items }) => items.toSorted((a, b) => a - b);

test("converts down to all parts, and up to what is wholly selected or else touched", () => {
  const mesh = cube();
  const corners = convertElements(mesh, faces(1), "vertex");
  expect(sorted(corners)).toEqual([4, 5, 6, 7]);
  expect(convertElements(mesh, corners, "edge").items).toHaveLength(4);
  expect(convertElements(mesh, corners, "face")).toEqual(faces(1));
  expect(convertElements(mesh, convertElements(mesh, faces(1), "edge"), "face")).toEqual(faces(1));
  expect(convertElements(mesh, verticesAt(mesh, "0,0,0"), "face").items).toHaveLength(3);
  expect(convertElements(mesh, edges([0, 1]), "face").items).toHaveLength(2);
});

test("lists all elements, and drops those that the mesh lacks", () => {
  const mesh = cube();
  expect(["vertex", "edge", "face"].map((kind) => allElements(mesh, kind).items.length)).toEqual([8, 12, 6]);
  expect(validElements(mesh, faces(5, 6, -1, 0.5))).toEqual(faces(5));
  expect(validElements(mesh, edges([0, 1], [0, 2]))).toEqual(edges([0, 1]));
});

test("an edge loop goes straight over a grid, and all round its border", () => {
  const mesh = grid();
  expect(selectLoop(mesh, edges([5, 6]))).toEqual(edges([5, 6], [6, 7], [4, 5]));
  expect(sorted(selectLoop(mesh, edges([0, 1])))).toEqual(sorted(openEdges(mesh)));
  expect(sorted(selectLoop(mesh, verticesAt(mesh, "1,1,0 2,1,0")))).toEqual([4, 5, 6, 7]);
});

test("an edge loop goes round a cylinder's rim and a box's top, but not from cap to cap", () => {
  expect(verticesOf(cylinder(), selectLoop(cylinder(), edges([0, 1]))).sort()).toEqual([
    0, 1, 2, 3, 4, 5, 6, 7,
  ]);
  expect(selectLoop(cylinder(), edges([0, 8]))).toEqual(edges([0, 8]));
  const mesh = cube();
  expect(convertElements(mesh, selectLoop(mesh, edgesAt(mesh, "1,2,0")), "face")).toEqual(
    facesAt(mesh, "1,2,1"),
  );
});

test("an edge ring crosses quads and stops at other faces", () => {
  expect(selectRing(cylinder(), edges([0, 8])).items).toHaveLength(8);
  expect(selectRing(cylinder(), edges([0, 1]))).toEqual(edges([0, 1], [8, 9]));
});

test("a face loop follows two selected faces or else the longer strip, and a ring goes the other way", () => {
  expect(sorted(selectLoop(grid(), faces(3, 4)))).toEqual([3, 4, 5]);
  expect(sorted(selectLoop(grid(), faces(1, 4)))).toEqual([1, 4, 7]);
  expect(sorted(selectRing(grid(), faces(3, 4)))).toEqual([0, 1, 3, 4, 6, 7]);
  expect(selectLoop(cylinder(), faces(2)).items).toHaveLength(8);
  expect(selectLoop(cylinder(), faces(0))).toEqual(faces(0));
});

test.each([
  [faces(12), 9],
  [edges([14, 15]), 7],
  [{ kind: "vertex", items: [14] }, 5],
])("shrinking undoes growing %j", (start, size) => {
  const grown = growSelection(grid(5), start);
  expect(grown.items).toHaveLength(size);
  expect(shrinkSelection(grid(5), grown)).toEqual(start);
});

test("coplanar and connected selections stay on their own shell", () => {
  const mesh = together(subdivide(cube(), faces(1), { cuts: 2 }).mesh, cube(), [3, 0, 0]);
  expect(selectCoplanar(mesh, faces(1)).items).toHaveLength(9);
  expect(selectConnected(mesh, faces(1)).items).toHaveLength(14);
  expect(selectConnected(mesh, verticesAt(mesh, "3,0,0")).items).toHaveLength(8);
});
