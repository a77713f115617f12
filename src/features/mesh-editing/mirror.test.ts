import { expect, test } from "vitest";
import {
  cube,
  cylinder,
  expectSolid,
  faces,
  lPrism,
  points,
  together,
} from "../../../test/support/poly-meshes.ts";
import { allElements, selectConnected } from "./element-selection.ts";
import { deleteElements, mirror } from "./operations.ts";

const everything = (mesh) => allElements(mesh, "face");

test("a closed half becomes one closed whole", () => {
  const edited = mirror(lPrism(), everything(lPrism()), { axis: 0, at: 0, copy: true });
  expectSolid(edited, 6);
  expect([edited.mesh.vertices.length, edited.mesh.faces.length, edited.made.items.length]).toEqual([
    20, 14, 7,
  ]);
});

test("an open half closes", () => {
  const { mesh } = deleteElements(cube(), faces(1));
  expectSolid(mirror(mesh, everything(mesh), { axis: 2, at: 2, copy: true }), 16);
});

test.each([
  ["stands clear", 3],
  ["touches along an edge", 1],
])("a copy that %s is a shell of its own", (_, at) => {
  const edited = mirror(cylinder(), everything(cylinder()), { axis: 0, at, copy: true });
  expectSolid(edited, 8 * Math.SQRT2);
  expect(selectConnected(edited.mesh, edited.made).items).toHaveLength(10);
});

test("without a copy, the selected shell is reflected and the other stays", () => {
  const edited = mirror(together(lPrism(), cube(), [5, 0, 0]), faces(0), { axis: 1, at: -1, copy: false });
  expectSolid(edited, 11);
  expect(edited.made.items).toHaveLength(8);
  expect([edited.mesh.vertices[4], edited.mesh.vertices[12]]).toEqual(points("1,-4,0 5,0,0"));
});
