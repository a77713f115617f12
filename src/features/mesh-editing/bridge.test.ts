import { expect, test } from "vitest";
import {
  areaOf,
  cube,
  cylinder,
  edges,
  edgesAt,
  expectClean,
  expectSolid,
  faces,
  facesAt,
  grid,
  lPrism,
  openEdges,
  together,
} from "../../../test/support/poly-meshes.ts";
import { areaVector, volumeOf } from "../meshes/schema.ts";
import { bridge, deleteElements, inset, subdivide, whyNotBridge } from "./operations.ts";

const one = { segments: 1 };

test.each([1, 3])("joins two boxes without a twist in %i segments", (segments) => {
  const mesh = together(cube(), cube(), [5, 0, 0]);
  const edited = bridge(mesh, facesAt(mesh, "2,1,1 5,1,1"), { segments });
  expectSolid(edited, 28);
  expect(edited.made.items).toHaveLength(4 * segments);
});

test("opposite faces of a solid make a tunnel", () => {
  const { mesh, made } = inset(cube(), faces(0, 1), { distance: 0.5 });
  expectSolid(bridge(mesh, made, one), 6);
});

test("joins a face to a group of faces with more corners", () => {
  const { mesh, made } = subdivide(together(cube(), cube(), [0, 0, 5]), faces(1), { cuts: 1 });
  const edited = bridge(mesh, faces(...made.items, 6), one);
  expectSolid(edited, 28);
  expect(edited.made.items).toHaveLength(8);
});

test("joins an octagon to a square in several segments", () => {
  const edited = bridge(together(cylinder(), cube(), [-1, -1, 4]), faces(1, 10), { segments: 2 });
  expectSolid(edited);
  const gained = volumeOf(edited.mesh) - 8 - 4 * Math.SQRT2;
  expect(gained).toBeGreaterThan(4 * Math.SQRT2);
  expect(gained).toBeLessThan(8);
});

test("joins two open loops", () => {
  const { mesh } = deleteElements(together(lPrism(), lPrism(), [0, 0, 3]), faces(1, 8));
  expectSolid(bridge(mesh, openEdges(mesh), one), 12);
});

test("joins two open chains", () => {
  const mesh = together(grid(2), grid(2), [3, 0, 0]);
  const edited = bridge(mesh, edgesAt(mesh, "2,0.5,0 3,1.5,0 2,1.5,0 3,0.5,0"), one);
  expectClean(edited);
  expect(areaVector(edited.mesh, edited.mesh.faces[8]).z).toBeCloseTo(1);
  expect(areaOf(edited.mesh)).toBeCloseTo(10);
});

test("closes a gap between two edges without a crack at its sides", () => {
  const { mesh } = deleteElements(cube(), faces(1));
  expectSolid(bridge(mesh, edgesAt(mesh, "1,0,2 1,2,2"), { segments: 3 }), 8);
});

test("says why it cannot", () => {
  expect(whyNotBridge(cube(), faces(1))).toBe("Select two faces or two open edges");
  expect(whyNotBridge(cube(), faces(1, 2))).toMatch(/do not touch/);
  expect(whyNotBridge(cube(), edges([0, 1], [6, 7]))).toMatch(/open border/);
  expect(() => bridge(cube(), faces(0, 1), one)).toThrow(/Inset the faces first/);
  const stacked = together(grid(1), grid(1), [0, 0, 1]);
  expect(() => bridge(stacked, edges([0, 1], [4, 5]), one)).toThrow(/Flip one/);
});
