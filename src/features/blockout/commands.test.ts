import { Box3 } from "three";
import { expect, test } from "vitest";
import {
  expectClose,
  expectUndoRedoAndReopenToAgree,
  openEditor,
} from "../../../test/support/editor-driver.ts";
import { drawnTriangles, measureSolid, shape } from "../../../test/support/solids.ts";
import { overlays } from "../../editor/index.ts";
import { navigationEditor } from "../navigation/editor.tsx";
import { SHAPE_KINDS } from "../shapes/schema.ts";
import { drawTool } from "./draw-tool.ts";
import { drawingOverlay } from "./drawing-overlay.ts";

const painting = { id: "painting", activate: (context) => context.add(overlays, drawingOverlay) };
const wall = (more) => shape("wall", { size: [6, 3, 0.2] }, more);

async function armed(kind, nodes = [], eye = [7, 9, 12]) {
  const driver = await openEditor({ nodes, plugins: [painting, navigationEditor] });
  await driver.lookAt(eye).run("blockout.draw", { kind });
  await driver.api.idle();
  return driver;
}

const footprint = (driver, from, to) => driver.moveTo(from).press().moveTo(to).release();
const draw = (driver, from, to, top) => footprint(driver, from, to).click(top);
const drawn = (driver) => driver.node(driver.selection[0]);
const volume = (driver, id) => measureSolid(drawnTriangles(driver, id)).volume;
const labels = (driver) => driver.painted().flatMap(([method, , text]) => (method === "label" ? text : []));

function boundsOf(driver, id) {
  const { min, max } = new Box3().setFromPoints(
    drawnTriangles(driver, id)
      .flat()
      .map(({ point }) => point),
  );
  return [...min, ...max];
}

test.each(SHAPE_KINDS)("a %s fills what was drawn, as one step, and the tool stays armed", async (kind) => {
  const driver = await armed(kind);
  const start = driver.text();
  for (const x of [-5, 1]) {
    footprint(driver, [x + 0.1, 0, -1.1], [x + 3.9, 0, 2.1]);
    if (kind !== "plane") driver.click([x + 3.9, 2.4, 2.1]);
    expectClose(boundsOf(driver, driver.selection[0]), [x, 0, -1, x + 4, kind === "plane" ? 0 : 2.5, 2]);
    expect(drawn(driver)).toMatchObject({
      scale: [1, 1, 1],
      components: { Shape: { kind, collide: true, material: null } },
    });
  }
  expect([driver.history.length, driver.api.mode]).toEqual([2, "blockout"]);
  expectUndoRedoAndReopenToAgree(driver, start);
});

test("creating another node puts the shape down, and Undo does not", async () => {
  const driver = await armed("box");
  const { armed: shape } = driver.editor.service(drawTool);
  draw(driver, [0, 0, 0], [2, 0, 2], [2, 2, 2]).run("edit.undo");
  expect(shape.value).toBe("box");
  driver.run("node.create", { node: { name: "Player" } });
  expect(shape.value).toBeUndefined();
});

test("the preview is the shape itself with its sizes, and Escape, Undo or a right click leaves nothing", async () => {
  const driver = await armed("stairs");
  const start = driver.text();
  const ways = [
    () => driver.key("Escape"),
    () => driver.tab.document.undo(),
    () => driver.press("right").release("right"),
  ];
  for (const abandon of ways) {
    footprint(driver, [0, 0, 2], [2, 0, -2]).moveTo([2, 2, -2]);
    expect(labels(driver)).toContain("Stairs 2.00 × 4.00 × 2.00 m · 10 steps");
    expect(driver.tab.scene.nodes.size).toBe(1);
    abandon();
    expect([driver.text(), driver.history, driver.editor.input.gesture.value]).toEqual([
      start,
      [],
      undefined,
    ]);
  }
  footprint(driver.key("Escape"), [0, 0, 2], [2, 0, -2]);
  expect(driver.editor.input.gesture.value).toBeUndefined();
});

test("stairs rise the way they were dragged, R turns them, and brackets count steps and sides", async () => {
  const driver = await armed("stairs");
  draw(driver, [-4, 0, 0], [0, 0, 2], [0, 2, 2]);
  expect(drawn(driver)).toMatchObject({
    rotation: [0, -90, 0],
    components: { Shape: { size: [2, 2, 4], steps: 10 } },
  });
  footprint(driver, [2, 0, 4], [4, 0, 0])
    .moveTo([4, 1, 0])
    .key("r")
    .key("]")
    .key("]")
    .key("ArrowDown")
    .press()
    .release();
  expect(drawn(driver)).toMatchObject({
    rotation: [0, 90, 0],
    components: { Shape: { size: [4, 1, 2], steps: 6 } },
  });
  await driver.run("blockout.draw", { kind: "cylinder" });
  footprint(driver, [-4, 0, 4], [-2, 0, 6]).key("[").key("[").click([-2, 1, 6]);
  expect(drawn(driver).components.Shape.sides).toBe(16);
});

test("typed numbers set the width, the depth and the height", async () => {
  const driver = await armed("box");
  driver
    .moveTo([1, 0, 1])
    .press()
    .moveTo([0, 0, 2])
    .type("2.3")
    .key("Tab")
    .type("7/2")
    .key("Enter")
    .release();
  expect(driver.history).toEqual([]);
  driver.type("1.25").key("Enter");
  expectClose(boundsOf(driver, driver.selection[0]), [-1.3, 0, 1, 1, 1.25, 4.5]);
});

test("a corner takes a vertex and a height takes a neighbour's, and Ctrl frees them", async () => {
  const driver = await armed("box", [shape("odd", { size: [1.3, 1.7, 1.3] })]);
  footprint(driver, [0.67, 0, 0.66], [3, 0, 3]).moveTo([3, 1, 3]).click([0.65, 1.7, -0.65]);
  expectClose(boundsOf(driver, driver.selection[0]), [0.65, 0, 0.65, 3, 1.7, 3]);
  draw(driver.hold({ mod: true }), [-4.2, 0, 1.1], [-2.9, 0, 2.3], [-2.9, 0.8, 2.3]);
  expectClose(boundsOf(driver, driver.selection[0]), [-4.2, 0, 1.1, -2.9, 0.8, 2.3], 2);
});

test("a click draws nothing, a line draws a wall, and a click with no height waits", async () => {
  const driver = await armed("box");
  driver.click([0, 0, 0]);
  expect([driver.history, driver.editor.input.gesture.value]).toEqual([[], undefined]);
  footprint(driver, [0, 0, 0], [4, 0, 0]).press().release();
  expect(driver.history).toEqual([]);
  driver.click([4, 3, 0]);
  expect(drawn(driver).components.Shape.size).toEqual([4, 3, 0.25]);
});

test("the camera can be moved between the clicks, and from above the height follows the pointer up", async () => {
  const driver = await armed("box");
  footprint(driver, [0, 0, 0], [2, 0, 2]).press("middle").moveBy(60, 0).release("middle");
  expect(driver.tab.camera.eye.x).not.toBeCloseTo(7);
  driver.click([2, 3, 2]);
  expect(drawn(driver).components.Shape.size).toEqual([2, 3, 2]);
  footprint(driver.lookAt([-3, 20, 0.01], [-3, 0, 0]), [-4, 0, -1], [-2, 0, 1])
    .moveBy(0, -70)
    .press()
    .release();
  expect(drawn(driver).components.Shape.size).toEqual([2, 2, 2]);
});

test("on top of a shape it stands on that, and on a turned one it follows its axes", async () => {
  const driver = await armed("box", [shape("deck", { size: [8, 1.2, 8] }, { rotation: [0, 30, 0] })]);
  const onDeck = (x, y, z) => [x * Math.cos(Math.PI / 6) + z / 2, y, z * Math.cos(Math.PI / 6) - x / 2];
  draw(driver, onDeck(0, 1.2, 0), onDeck(2, 1.2, 1), onDeck(2, 2.2, 1));
  expect(drawn(driver)).toMatchObject({
    parent: null,
    rotation: [0, 30, 0],
    components: { Shape: { size: [2, 1, 1] } },
  });
  expectClose(drawn(driver).position, onDeck(1, 1.2, 0.5));
});

test("pulling into a wall makes an upright cutter that is its child, and stops at the wall's foot", async () => {
  const driver = await armed("box", [wall({ position: [0, 0.3, 0] })], [7, 4, 8]);
  const start = driver.text();
  footprint(driver, [-0.5, 2.5, 0.1], [0.5, -0.2, 0.1]).moveTo([0.5, -0.2, -0.12]);
  expect(volume(driver, "wall")).toBeCloseTo(3.6 - 2.2 * 0.2);
  driver.press().release();
  expect(drawn(driver)).toMatchObject({
    parent: "wall",
    position: [0, 0, 0],
    rotation: [0, 0, 0],
    components: { Shape: { operation: "subtract", size: [1, 2.2, 0.2] } },
  });
  expect(driver.history).toEqual(["Cut wall"]);
  expectUndoRedoAndReopenToAgree(driver, start);
});

test("a cylinder cuts a round window, also in a wall that is turned and scaled", async () => {
  const driver = await armed("cylinder", [wall({ rotation: [0, 90, 0], scale: [1, 2, 1] })], [9, 5, 6]);
  draw(driver, [0.1, 3, 0.5], [0.1, 2, -0.5], [-0.5, 2, -0.5]);
  expect(volume(driver, "wall")).toBeCloseTo(7.2 - 0.2 * 4 * Math.sin(Math.PI / 16), 4);
});

test("pulling out of a wall makes a solid, and a locked wall is never cut", async () => {
  const driver = await armed("box", [wall({ locked: true })], [7, 4, 8]);
  draw(driver, [-2, 2, 0.1], [-1, 1, 0.1], [-1, 1, 1.1]);
  expectClose(boundsOf(driver, driver.selection[0]), [-2, 1, 0.1, -1, 2, 1.1]);
  draw(driver, [1, 2, 0.1], [2, 1, 0.1], [2, 1, -0.9]);
  expect([drawn(driver).components.Shape.operation, volume(driver, "wall")]).toEqual([
    "none",
    expect.closeTo(3.6),
  ]);
});

test("one pull cuts the next room's wall too, and no wall that it does not reach", async () => {
  const rooms = [-2, 2, 6].map((x, index) =>
    shape(`room${index}`, { kind: "room", size: [4, 3, 4] }, { position: [-x, 0, 0] }),
  );
  const driver = await armed("box", rooms, [6, 9, 3]);
  const whole = volume(driver, "room0");
  draw(driver, [0.25, 2.5, -0.5], [0.25, 0.25, 0.5], [-0.75, 0.25, 0.5]);
  expect(drawn(driver)).toMatchObject({
    parent: "room0",
    components: { Shape: { alsoCuts: [{ node: "room1" }] } },
  });
  expectClose(
    ["room0", "room1", "room2"].map((id) => whole - volume(driver, id)),
    [0.5625, 0.5625, 0],
  );
});

test("the mode has its own snapping, and leaving it puts the shape down", async () => {
  const driver = await armed("box");
  const snaps = () => driver.editor.snapping.settings.value.enabled;
  expect(snaps()).toBe(true);
  await driver.run("mode.select");
  expect(snaps()).toBe(false);
  await driver.run("mode.blockout");
  footprint(driver, [0, 0, 0], [2, 0, 2]);
  expect(driver.editor.input.gesture.value).toBeUndefined();
  await expect(driver.run("blockout.draw", { kind: "teapot" })).rejects.toThrow("kind");
  await driver.run("scene.new", { space: "2d" });
  await expect(driver.run("blockout.draw", { kind: "box" })).rejects.toThrow("3D scenes");
});
