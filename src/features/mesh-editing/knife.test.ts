import { Vector3 } from "three";
import { expect, test } from "vitest";
import { areaOf, cube, expectSolid, lPrism, points } from "../../../test/support/poly-meshes.ts";
import { UserError } from "../../plugin/index.ts";
import { volumeOf } from "../meshes/schema.ts";
import { knife, whyNotKnife } from "./operations.ts";

const onFront = (mesh, text) => points(text).map(([x, y]) => new Vector3(x, y, mesh.vertices.at(-1)[2]));

/** Cuts a prism's front, and gives the areas of the pieces, least first. */
function cut(mesh, text) {
  const edited = knife(mesh, 1, onFront(mesh, text));
  expectSolid(edited, volumeOf(mesh));
  const pieces = [...edited.mesh.faces.keys()].filter((face) => edited.mesh.faces[face].surface === 1);
  const areas = pieces.map((face) => Number(areaOf(edited.mesh, [face]).toFixed(3))).sort((a, b) => a - b);
  return { ...edited, areas };
}

test.each([
  ["from side to side", cube(), "0.5,0 0.5,2", [1, 3], 1],
  ["from corner to corner, snapping to them", cube(), "0.00005,0 2,1.99995", [2, 2], 1],
  ["round a doorway", cube(), "0.5,0 0.5,1 1.5,1 1.5,0", [1, 3], 3],
  ["touching the border on the way", cube(), "0,0 1,2 2,0", [1, 1, 2], 2],
  ["from outside to outside", cube(), "-1,0.5 3,0.5", [1, 3], 1],
  ["along the border and then across", cube(), "0,0 1,0 1,2", [2, 2], 1],
  ["out of a concave face and in again", lPrism(), "0.5,2 2,0.5", [0.125, 0.125, 2.75], 2],
  ["through an inner corner", lPrism(), "0,2 2,0", [0.5, 0.5, 2], 2],
  ["on along a side", lPrism(), "0,1 2,1", [1, 2], 1],
  ["to the nearest corner from an end inside", cube(), "1,0 1.5,1.5", [1.25, 2.75], 2],
  ["to two corners from two ends inside", cube(), "0.5,0.5 1.5,1.5", [2, 2], 3],
  ["to another corner than it came from", cube(), "0,0 0.5,0.25", [0.25, 3.75], 2],
])("cuts %s", (_, mesh, path, areas, edgeCount) => {
  const result = cut(mesh, path);
  expect(result.areas).toEqual(areas);
  expect([result.made.kind, result.made.items.length]).toEqual(["edge", edgeCount]);
});

test.each([
  ["anticlockwise", "0.5,0.5 1.5,0.5 1.5,1.5 0.5,1.5 0.5,0.5", 1, 3],
  ["clockwise", "0.5,0.5 0.5,1.5 1.5,1.5 1.5,0.5 0.5,0.5", 1, 3],
  ["that touches the border once", "0.5,1 1,0 1.5,1 0.5,1", 0.5, 3],
  ["that hangs over the border", "0.5,1 0.5,-1 1.5,-1 1.5,1 0.5,1", 1, 2],
])("a loop %s becomes a face", (_, path, area, pieceCount) => {
  const { mesh, made, areas } = cut(cube(), path);
  expect([made.kind, made.items.length, areas.length]).toEqual(["face", 1, pieceCount]);
  expect(areaOf(mesh, made.items)).toBeCloseTo(area);
});

test("neighbours get the vertices on their sides", () => {
  const { mesh } = cut(cube(), "1,0.00005 1,2");
  expect(mesh.faces.slice(2, 6).map(({ corners }) => corners.length)).toEqual([5, 4, 5, 4]);
  expect(mesh.vertices.slice(8)).toEqual(points("1,0,2 1,2,2"));
});

test.each([
  ["1,1", /at least two points/],
  ["0,0 2,0", /does not pass through/],
  ["3,0 3,2", /does not pass through/],
  ["0,0 2,2 2,0 0,2", /crosses itself/],
  ["0,1 1.5,1 1,1", /crosses itself/],
  ["0,1 1,1 0,1", /crosses itself/],
  ["0,0 1,1 0,0", /crosses itself/],
  ["0,1 NaN,1", /finite/],
])("refuses the path %s", (path, reason) => {
  expect(whyNotKnife(cube(), 1, onFront(cube(), path))).toMatch(reason);
  expect(() => knife(cube(), 1, onFront(cube(), path))).toThrow(UserError);
});
