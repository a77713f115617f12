import { expect, test } from "vitest";
import {
  areaOf,
  cube,
  expectSolid,
  faces,
  grid,
  lPrism,
  verticesAt,
} from "../../../test/support/poly-meshes.ts";
import { areaVector } from "../meshes/schema.ts";
import { allElements } from "./element-selection.ts";
import { deleteElements, fill, whyNotFill } from "./operations.ts";

test("fills only the hole that the selection touches, facing out", () => {
  const { mesh } = deleteElements(lPrism(), faces(0, 1));
  const first = fill(mesh, verticesAt(mesh, "0,0,0"));
  expect(first.made).toEqual(faces(6));
  expectSolid(fill(first.mesh, faces(0)), 3);
});

test("holes that touch at a vertex get a face each", () => {
  const { mesh } = deleteElements(grid(4), faces(5, 10));
  const edited = fill(mesh, verticesAt(mesh, "2,2,0"));
  expect(edited.made.items.map((face) => areaVector(edited.mesh, edited.mesh.faces[face]).z)).toEqual([1, 1]);
});

test("a sheet's outside is left open while it has a hole", () => {
  const { mesh } = deleteElements(grid(), faces(4));
  const edited = fill(mesh, allElements(mesh, "face"));
  expect(areaOf(edited.mesh)).toBeCloseTo(9);
});

test("says why it cannot", () => {
  expect(whyNotFill(cube(), faces(1))).toBe("Select something on the border of a hole");
});
