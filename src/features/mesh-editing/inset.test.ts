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
} from "../../../test/support/poly-meshes.ts";
import { volumeOf } from "../meshes/schema.ts";
import { allElements } from "./element-selection.ts";
import { inset, whyNotInset } from "./operations.ts";

test.each([
  ["a square", cube(), faces(1), 0.5, 1],
  ["a concave face", lPrism(), faces(1), 0.25, 1.25],
  ["two faces over a fold", cube(), faces(1, 3), 0.5, 3],
  ["three faces round a corner", cube(), faces(1, 3, 4), 0.5, 3 * 1.5 ** 2],
  ["an octagon", cylinder(), faces(1), 0.5, 8 * Math.tan(Math.PI / 8) * (Math.cos(Math.PI / 8) - 0.5) ** 2],
])("insets %s evenly", (_, mesh, elements, distance, area) => {
  const edited = inset(mesh, elements, { distance });
  expectSolid(edited, volumeOf(mesh));
  expect(areaOf(edited.mesh, edited.made.items)).toBeCloseTo(area, 4);
  expect(areaOf(edited.mesh)).toBeCloseTo(areaOf(mesh), 4);
});

test("a group of faces gets one border", () => {
  const edited = inset(grid(), faces(0, 1, 3, 4), { distance: 0.25 });
  expect(edited.mesh.faces).toHaveLength(9 + 8);
  expect(areaOf(edited.mesh, edited.made.items)).toBeCloseTo(2.25);
});

test.each([
  ["a square", cube()],
  ["a concave face", lPrism()],
  ["a round face", cylinder(32)],
  ["a triangle", prism(points("0,0 3,0 0,1"))],
  ["a face with a waist", prism(points("0,0 2,1.8 4,0 4,4 2,2.2 0,4"))],
])("stops before %s turns inside out", (_, mesh) => {
  const edited = inset(mesh, faces(1), { distance: 50 });
  expectSolid(edited, volumeOf(mesh));
  expect(areaOf(edited.mesh)).toBeCloseTo(areaOf(mesh), 4);
});

test("the border narrows to a point where a fold meets an inner corner", () => {
  const edited = inset(lPrism(), faces(1, 4), { distance: 0.2 });
  expectSolid(edited, 3);
  expect(areaOf(edited.mesh)).toBeCloseTo(14, 4);
});

test("says why it cannot", () => {
  expect(whyNotInset(cube(), edges([0, 1]))).toBe("Select faces");
  expect(whyNotInset(cube(), allElements(cube(), "face"))).toMatch(/no outline/);
  expect(() => inset(cube(), faces(1), { distance: -1 })).toThrow(/distance must be/);
});
