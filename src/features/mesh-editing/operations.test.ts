import { Matrix4 } from "three";
import { expect, test } from "vitest";
import {
  cube,
  edges,
  expectClean,
  faces,
  lPrism,
  points,
  verticesAt,
} from "../../../test/support/poly-meshes.ts";
import { volumeOf } from "../meshes/schema.ts";
import { allElements } from "./element-selection.ts";
import { deleteElements, detach, flip, snapToGrid, whyNotDetach } from "./operations.ts";

test("flipping every face turns a solid inside out, and flipping again restores it", () => {
  const { mesh, made } = flip(lPrism(), allElements(lPrism(), "face"));
  expect(volumeOf(mesh)).toBeCloseTo(-3);
  expect(flip(mesh, made).mesh).toEqual(lPrism());
});

test("deleting a vertex takes its faces and leaves no loose vertex", () => {
  const edited = deleteElements(cube(), verticesAt(cube(), "0,0,0"));
  expectClean(edited);
  expect([edited.mesh.vertices.length, edited.mesh.faces.length]).toEqual([7, 3]);
  expect(edited.made).toEqual({ kind: "vertex", items: [] });
  expect(deleteElements(cube(), allElements(cube(), "edge")).mesh).toEqual({ vertices: [], faces: [] });
});

test("detaching shares out the faces with their surfaces", () => {
  const { rest, detached } = detach(cube(), faces(1, 3));
  expect([detached.vertices.length, rest.vertices.length]).toEqual([6, 8]);
  expect([detached, rest].map((mesh) => mesh.faces.map(({ surface }) => surface))).toEqual(
    points("1,3 0,2,4,5"),
  );
  expect(whyNotDetach(cube(), allElements(cube(), "face"))).toMatch(/at least one face/);
});

test("snaps to the world's grid, and keeps the very same faces", () => {
  const source = cube();
  const toWorld = new Matrix4().makeScale(2, 2, 2).setPosition(0.2, 0, -0.4);
  const { mesh, made } = snapToGrid(source, edges([0, 1]), { step: 1, toWorld });
  expect(mesh.vertices.slice(0, 3)).toEqual(points("-0.1,0,0.2 1.9,0,0.2 2,2,0"));
  expect(mesh.faces).toBe(source.faces);
  expect(made).toEqual(edges([0, 1]));
  expect(() => snapToGrid(source, made, { step: 1, toWorld: new Matrix4().makeScale(1, 0, 1) })).toThrow(
    /scale is zero/,
  );
});
