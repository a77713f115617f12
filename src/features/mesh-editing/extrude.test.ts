import { expect, test } from "vitest";
import {
  areaOf,
  cube,
  cylinder,
  edges,
  expectClean,
  expectSolid,
  faces,
  facesAt,
  grid,
  lPrism,
  openEdges,
} from "../../../test/support/poly-meshes.ts";
import { isClosed } from "../meshes/schema.ts";
import { allElements, verticesOf } from "./element-selection.ts";
import { extrude, flip, inset, subdivide, whyNotExtrude } from "./operations.ts";

test.each([
  ["a box's face", cube(), 0.5, 10],
  ["a concave face", lPrism(), 2, 9],
  ["a cylinder's cap", cylinder(), 1, 6 * Math.SQRT2],
])("extrudes %s", (_, mesh, distance, volume) => {
  const edited = extrude(mesh, faces(1), { distance });
  expectSolid(edited, volume);
  expect(edited.made).toEqual(faces(1));
  expect(edited.mesh.faces).toHaveLength(mesh.faces.length + mesh.faces[1].corners.length);
});

test("faces round a corner keep an even thickness", () => {
  expectSolid(extrude(cube(), faces(1, 3), { distance: 1 }), 3 * 3 * 2);
  expectSolid(extrude(cube(), faces(1, 3, 4), { distance: 1 }), 27);
  expectSolid(extrude(cube(), allElements(cube(), "face"), { distance: 1 }), 64);
  expectSolid(extrude(lPrism(), faces(4, 5), { distance: 0.5 }), 3.75);
});

test("a negative distance makes a recess, whose walls look like its floor", () => {
  const { mesh, made } = inset(cube(), faces(1), { distance: 0.5 });
  const edited = extrude(mesh, made, { distance: -1 });
  expectSolid(edited, 7);
  expect(edited.mesh.faces.slice(-4).map(({ surface }) => surface)).toEqual([1, 1, 1, 1]);
});

test("walls that carry the sides on look like them", () => {
  const { mesh } = extrude(cube(), faces(1), { distance: 1 });
  expect(mesh.faces.slice(6).map(({ surface }) => surface)).toEqual([2, 3, 4, 5]);
});

test("no distance still gives the cap vertices of its own", () => {
  const { mesh, made } = extrude(cube(), faces(1), { distance: 0 });
  expect(isClosed(mesh)).toBe(true);
  expect(verticesOf(mesh, made)).toEqual([8, 9, 10, 11]);
});

test("faces that touch at a vertex part there", () => {
  const { mesh } = subdivide(cube(), faces(1), { cuts: 1 });
  expectSolid(extrude(mesh, facesAt(mesh, "0.5,0.5,2 1.5,1.5,2"), { distance: 1 }), 10);
});

test("a whole sheet becomes a slab", () => {
  expectSolid(extrude(grid(), allElements(grid(), "face"), { distance: 0.5 }), 4.5);
});

test("open edges carry the sheet on, with square corners", () => {
  const edited = extrude(grid(), openEdges(grid()), { distance: 1 });
  expectClean(edited);
  expect(areaOf(edited.mesh)).toBeCloseTo(25);
  expect(new Set(edited.made.items)).toEqual(new Set(openEdges(edited.mesh).items));
});

test("says why it cannot", () => {
  expect(whyNotExtrude(cube(), faces())).toBe("Select faces or open edges");
  expect(whyNotExtrude(cube(), faces(9))).toMatch(/lacks/);
  expect(whyNotExtrude(cube(), edges([0, 1]))).toMatch(/open border/);
  expect(whyNotExtrude(flip(cube(), faces(1)).mesh, faces(1))).toMatch(/flipped/);
  expect(() => extrude(cube(), faces(1), { distance: Number.NaN })).toThrow(/distance must be/);
});
