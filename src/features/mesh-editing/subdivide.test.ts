import { expect, test } from "vitest";
import {
  areaOf,
  cube,
  cylinder,
  edges,
  expectSolid,
  faces,
  grid,
  lPrism,
  points,
  prism,
  verticesAt,
} from "../../../test/support/poly-meshes.ts";
import { volumeOf } from "../meshes/schema.ts";
import { allElements } from "./element-selection.ts";
import { subdivide, whyNotSubdivide } from "./operations.ts";

const triangle = prism(points("0,0 2,0 0,2"));

test.each([
  ["a quad", cube(), 2, 9],
  ["a triangle", triangle, 1, 4],
  ["a triangle", triangle, 3, 16],
  ["an octagon", cylinder(), 1, 8],
  ["an octagon", cylinder(), 2, 72],
  ["an octagon", cylinder(), 3, 32],
  ["an L", lPrism(), 1, 8],
])("divides %s, and its neighbours get the vertices", (_, mesh, cuts, count) => {
  const edited = subdivide(mesh, faces(1), { cuts });
  expectSolid(edited, volumeOf(mesh));
  expect(edited.made.items.map((face) => edited.mesh.faces[face].surface)).toEqual(Array(count).fill(1));
  expect(areaOf(edited.mesh)).toBeCloseTo(areaOf(mesh), 4);
  expect(edited.mesh.faces[2].corners).toHaveLength(4 + cuts);
});

test("no face goes outside a deeply concave outline", () => {
  const mesh = prism(points("0,0 5,0 5,4 4,4 4,1 1,1 1,4 0,4"));
  const edited = subdivide(mesh, allElements(mesh, "face"), { cuts: 2 });
  expectSolid(edited, 11);
  expect(areaOf(edited.mesh)).toBeCloseTo(areaOf(mesh), 4);
});

test.each([
  [1, 17],
  [2, 25],
])("a quad with a neighbour's vertex on its side is still a quad for %i cuts", (cuts, vertexCount) => {
  const edited = subdivide(subdivide(cube(), faces(1), { cuts: 1 }).mesh, faces(2), { cuts });
  expectSolid(edited, 8);
  expect(edited.made.items).toHaveLength((cuts + 1) ** 2);
  expect(edited.mesh.vertices).toHaveLength(vertexCount);
});

test("edges only get vertices", () => {
  const edited = subdivide(cube(), edges([0, 1]), { cuts: 3 });
  expectSolid(edited, 8);
  expect(edited.mesh.faces).toHaveLength(6);
  expect(edited.made).toEqual(verticesAt(edited.mesh, "0.5,0,0 1,0,0 1.5,0,0"));
});

test("says why it cannot", () => {
  expect(whyNotSubdivide(cube(), faces())).toBe("Select faces or edges");
  expect(() => subdivide(cube(), faces(1), { cuts: 1.5 })).toThrow(/cuts must be a whole number/);
  expect(() => subdivide(grid(10), allElements(grid(10), "face"), { cuts: 64 })).toThrow(/the most is/);
});
