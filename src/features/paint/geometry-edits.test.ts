import { expect, test } from "vitest";
import { expectUndoRedoAndReopenToAgree, openEditor } from "../../../test/support/editor-driver.ts";
import { floats, model, toGlb } from "../../../test/support/models.ts";
import {
  BARE,
  DOWN,
  dab,
  NORTH,
  RED,
  selectWhere,
  texelAt,
  vertexColorAt,
  WEST,
} from "../../../test/support/paint.ts";
import { cutter, shape } from "../../../test/support/solids.ts";
import { handleProviders } from "../../editor/index.ts";
import { handleEditor } from "../handles/editor.tsx";
import { faceHandles } from "../shapes/face-handles.ts";

const handles = { id: "face handles", activate: (context) => context.add(handleProviders, faceHandles) };
const near = (color) => color.map((value) => expect.closeTo(value, -1));
const HALF_RED = near([128, 0, 0, 128]);

/** A cube with a red dot on its top, its front and its right, and red vertices along the top of its front. */
async function paintedCube(...more) {
  const driver = await openEditor({
    nodes: [shape("cube", { size: [2, 2, 2] }), ...more],
    plugins: [handleEditor, handles],
  });
  await dab(driver, [0.4, 2, 0], DOWN);
  await dab(driver, [0.4, 1, 1], NORTH);
  await dab(driver, [1, 1, 0], WEST);
  for (const x of [-0.95, 0.95]) await dab(driver, [x, 2, 0.95], DOWN, { layer: "vertices" });
  return driver;
}

const set = (driver, id, path, value) => driver.run("node.set", { ids: [id], path, value });
const dotOnTop = (driver, y = 2) => [0.4, -0.4].map((x) => texelAt(driver, [x, y, 0], DOWN));
const dotInFront = (driver, z = 1) => [0.4, -0.4].map((x) => texelAt(driver, [x, 1, z], NORTH));

function expectAsPainted(driver, top = 2) {
  expect([...dotOnTop(driver, top), ...dotInFront(driver)]).toEqual([RED, BARE, RED, BARE]);
  expect(vertexColorAt(driver, [0.2, top, 0], DOWN)).toEqual(HALF_RED);
}

test("an extruded face takes its paint along, and the shape becomes a mesh with all of its own", async () => {
  const driver = await paintedCube();
  await selectWhere(driver, "cube", "face", (_x, y) => y === 2);
  await driver.run("mesh.extrude", { distance: 3 });
  expect(driver.node("cube").components.EditableMesh).toBeDefined();
  expectAsPainted(driver, 5);
  expect(texelAt(driver, [0.4, 4, 1], NORTH)).toEqual(BARE);
  expectUndoRedoAndReopenToAgree(driver);
});

test.each([
  ["mesh.bevel", "edge", (_x, y, z) => y === 2 && z === 1, { distance: 0.3 }],
  ["mesh.loopCut", "edge", (x, y) => x === 1 && y === 2, { cuts: 3 }],
  ["mesh.inset", "face", (_x, y) => y === 2, { distance: 0.6 }],
  ["mesh.subdivide", "face", () => true, { cuts: 2 }],
])("%s leaves the paint as it was", async (command, kind, chosen, settings) => {
  const driver = await paintedCube();
  await selectWhere(driver, "cube", kind, chosen);
  await driver.run(command, settings);
  expect(driver.node("cube").components.EditableMesh.faces.length).toBeGreaterThan(6);
  expectAsPainted(driver);
});

test("a detached face keeps its paint", async () => {
  const driver = await paintedCube();
  await selectWhere(driver, "cube", "face", (_x, y) => y === 2);
  await driver.run("mesh.detach");
  await set(driver, driver.selection[0], "position.y", 3);
  expectAsPainted(driver, 5);
});

test("moved vertices keep their colours through a later cut, and a tilted face its texture paint", async () => {
  const driver = await paintedCube();
  await selectWhere(driver, "cube", "edge", (x, y) => x === -1 && y === 2);
  await driver.run("mesh.loopCut", { cuts: 1 });
  const moved = driver
    .node("cube")
    .components.EditableMesh.vertices.map(([x, y, z]) => [x, y === 2 ? 2.5 + x / 2 : y, z === 1 ? 5 : z]);
  await set(driver, "cube", "components.EditableMesh.vertices", moved);
  await selectWhere(driver, "cube", "face", () => true);
  await driver.run("mesh.subdivide", { cuts: 1 });
  expect([texelAt(driver, [0.4, 2.7, 0], DOWN), ...dotInFront(driver, 5)]).toEqual([RED, RED, BARE]);
  expect(vertexColorAt(driver, [0, 2.5, 2.5], DOWN)).toEqual(near([191, 0, 0, 191]));
});

test("a resized shape keeps texture paint in its place and size, and vertex colours on their corners", async () => {
  const driver = await paintedCube();
  await set(driver, "cube", "components.Shape.size", [6, 2, 8]);
  expect([...dotOnTop(driver), ...dotInFront(driver, 4), texelAt(driver, [3, 1, 0], WEST)]).toEqual([
    RED,
    BARE,
    RED,
    BARE,
    RED,
  ]);
  expect(vertexColorAt(driver, [2, 2, 2], DOWN)).toEqual(near([191, 0, 0, 191]));
});

test("dragging one face moves the shape's origin, and not the paint on its other faces", async () => {
  const driver = await paintedCube();
  driver.select(["cube"]).lookAt([2, 4, 9], [0, 1, 0]);
  driver.grab("size.x").carry({ origin: [1, 1, 0], along: [1, 0, 0], by: [3, 0, 0] });
  expect(driver.worldPosition("cube")[0]).toBeCloseTo(1.5, 1);
  expect(dotInFront(driver)).toEqual([RED, BARE]);
  driver.release();
  expect([...dotOnTop(driver), texelAt(driver, [4, 1, 0], WEST)]).toEqual([RED, BARE, RED]);
});

test("what a cutter hides comes back when it moves on, though the tile was painted meanwhile", async () => {
  const driver = await paintedCube(cutter("hole", "cube", [5, 0.6, 0], [0.8, 0.8, 4]));
  await set(driver, "hole", "position", [0.4, 0.6, 0]);
  await dab(driver, [-0.5, 1.6, 1], NORTH);
  await set(driver, "hole", "position", [-0.4, 0.2, 0.1]);
  expect([texelAt(driver, [0.4, 1, 1], NORTH), texelAt(driver, [-0.5, 1.6, 1], NORTH)]).toEqual([RED, RED]);
  await driver.run("boolean.bake", { ids: ["cube"] });
  expect([...dotOnTop(driver), vertexColorAt(driver, [0.2, 2, 0], DOWN)]).toEqual([RED, BARE, HALF_RED]);
});

test("paint does not fall through a new hole onto the storey below", async () => {
  const driver = await paintedCube(cutter("room", "cube", [0, 0.3, 0], [1.8, 0.4, 4]));
  await driver.run("node.add", cutter("hatch", "cube", [0.4, 0.5, 0], [0.8, 3, 0.8]));
  expect(texelAt(driver, [0.4, 0.3, 0], DOWN)).toEqual(BARE);
});

function slab(...corners) {
  return toGlb(
    model({
      accessors: [["VEC3", floats(...corners.flat())]],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      nodes: [{ name: "Slab", mesh: 0 }],
      scenes: [{ nodes: [0] }],
    }),
  );
}

test("a model that is saved again with other triangles keeps both kinds of paint", async () => {
  const [a, b, c] = [
    [0, 0, 0],
    [0, 0, 4],
    [4, 0, 0],
  ];
  const driver = await openEditor({
    nodes: [{ id: "slab", instance: { path: "slab.glb" } }],
    files: { "slab.glb": slab(a, b, c) },
  });
  await dab(driver, [1, 0, 1], DOWN);
  await dab(driver, [0.1, 0, 0.1], DOWN, { layer: "vertices" });
  const lifted = [c, a, [2, 0, 2], a, b, [2, 0, 2]].map(([x, , z]) => [x, 0.5, z]);
  await driver.disk.write("slab.glb", slab(...lifted), "any");
  await driver.editor.project.refresh();
  await driver.api.idle();
  expect([texelAt(driver, [1, 0.5, 1.1], DOWN), texelAt(driver, [2, 0.5, 1], DOWN)]).toEqual([RED, BARE]);
  expect(vertexColorAt(driver, [1.5, 0.5, 0.5], DOWN)).toEqual(HALF_RED);
});
