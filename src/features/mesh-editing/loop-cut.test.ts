import { expect, test } from "vitest";
import {
  cube,
  cylinder,
  edges,
  edgesAt,
  expectClean,
  expectSolid,
  faces,
  grid,
  points,
  polyMesh,
} from "../../../test/support/poly-meshes.ts";
import { verticesOf } from "./element-selection.ts";
import { loopCut, whyNotLoopCut } from "./operations.ts";

const depthsOf = ({ mesh, made }) => [
  ...new Set(verticesOf(mesh, made).map((vertex) => mesh.vertices[vertex][2])),
];

test("cuts all round a cylinder, evenly", () => {
  const edited = loopCut(cylinder(), edges([0, 1], [0, 8]), { cuts: 3, slide: 0 });
  expectSolid(edited, 4 * Math.SQRT2);
  expect(edited.made.items).toHaveLength(24);
  expect(depthsOf(edited).sort()).toEqual([0.5, 1, 1.5]);
});

test.each([
  [0.5, 1.5],
  [-0.5, 0.5],
  [1, 1.99],
])("a slide of %f moves the whole loop one way", (slide, depth) => {
  const edited = loopCut(cube(), edges([2, 6]), { cuts: 1, slide });
  expectSolid(edited, 8);
  expect(depthsOf(edited)).toEqual([depth]);
});

test("the faces where the strip ends get the vertices", () => {
  const edited = loopCut(cylinder(), edges([0, 1]), { cuts: 2, slide: 0 });
  expectSolid(edited, 4 * Math.SQRT2);
  expect(edited.mesh.faces.slice(0, 2).map(({ corners }) => corners.length)).toEqual([10, 10]);
});

test("crosses an open grid from the middle", () => {
  const edited = loopCut(grid(), edges([5, 6]), { cuts: 1, slide: 0 });
  expectClean(edited);
  expect(new Set(edited.made.items)).toEqual(
    new Set(edgesAt(edited.mesh, "1.5,0.5,0 1.5,1.5,0 1.5,2.5,0").items),
  );
});

test("says why it cannot", () => {
  expect(whyNotLoopCut(cube(), faces(1))).toMatch(/Select an edge/);
  expect(whyNotLoopCut(polyMesh(points("0,0,0 1,0,0 0,1,0"), [[0, 1, 2]]), edges([0, 1]))).toMatch(
    /four-cornered/,
  );
  expect(() => loopCut(cube(), edges([0, 1]), { cuts: 1, slide: 2 })).toThrow(/slide must be/);
});
