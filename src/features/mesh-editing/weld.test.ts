import { expect, test } from "vitest";
import { cube, expectSolid, faces, together, verticesAt } from "../../../test/support/poly-meshes.ts";
import { allElements } from "./element-selection.ts";
import { extrude, weld, whyNotWeld } from "./operations.ts";

const all = { distance: Number.POSITIVE_INFINITY };

test("collapses a box's face into the tip of a pyramid", () => {
  const edited = weld(cube(), faces(1), all);
  expectSolid(edited, 8 / 3);
  expect(edited.made).toEqual(verticesAt(edited.mesh, "1,1,2"));
  expect(edited.mesh.faces).toHaveLength(5);
});

test("takes back an extrusion of no distance", () => {
  const { mesh } = extrude(cube(), faces(1), { distance: 0 });
  const edited = weld(mesh, allElements(mesh, "vertex"), { distance: 0 });
  expectSolid(edited, 8);
  expect(edited.mesh.faces).toHaveLength(6);
});

test("joins two boxes that stand face to face, at the mean", () => {
  const mesh = together(cube(), cube(), [2.02, 0, 0]);
  const edited = weld(mesh, allElements(mesh, "vertex"), { distance: 0.05 });
  expectSolid(edited, 4 * 4.02);
  expect(edited.mesh.faces).toHaveLength(10);
  expect(edited.mesh.vertices.filter(([x]) => x === 2.01)).toHaveLength(4);
});

test("says why it cannot", () => {
  const touching = together(cube(), cube(), [2, 2, 0]);
  expect(() => weld(touching, allElements(touching, "vertex"), { distance: 0.01 })).toThrow(
    /more than two faces/,
  );
  expect(() => weld(cube(), allElements(cube(), "vertex"), all)).toThrow(/no faces/);
  expect(() => weld(cube(), faces(1), { distance: 0.5 })).toThrow(/within 0.5 m/);
  expect(whyNotWeld(cube(), verticesAt(cube(), "0,0,0"))).toBe("Select at least two vertices");
});
