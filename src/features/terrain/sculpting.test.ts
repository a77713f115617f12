import { Ray, Vector3 } from "three";
import { describe, expect, it } from "vitest";
import { expectUndoRedoAndReopenToAgree } from "../../../test/support/editor-driver.ts";
import { HARD, openOutdoors } from "../../../test/support/outdoors.ts";
import { raycastNode, seededRandom } from "../../scene/index.ts";
import { brushOf } from "../brush/commands.ts";
import { terrainMode } from "./terrain-mode.ts";

const TOOLS = ["sculpt", "smooth", "flatten", "ramp", "thermal", "hydraulic", "noise", "holes"];
const full = (radius, more) => ({ brush: { radius, strength: 1, falloff: HARD }, ...more });
const sum = (values) => values.reduce((total, value) => total + value, 0);

it("is created flat and centred, as one step", async () => {
  const editor = await openOutdoors({ size: 200 });
  const { min, max } = editor.tab.scene.requireNode(editor.terrainId).worldBounds();
  expect([min.toArray(), max.toArray()]).toEqual([
    [-100, 0, -100],
    [100, 0, 100],
  ]);
  expect([editor.history, editor.selection]).toEqual([["Create Terrain"], [editor.terrainId]]);
  expect([editor.heightAt(99, -99), editor.heightAt(101, 0)]).toEqual([0, undefined]);
});

it("has its tools on 1 to 8, with sculpt chosen first", async () => {
  const editor = await openOutdoors();
  await editor.run("mode.terrain");
  const { tool } = brushOf(editor.editor, terrainMode);
  expect(tool.value.id).toBe("sculpt");
  expect([..."87654321"].map((digit) => editor.key(digit) && tool.value.id)).toEqual(TOOLS.toReversed());
});

describe("sculpting", () => {
  it("raises under the pointer and lowers with Shift, each stroke one step", async () => {
    const editor = await openOutdoors();
    const before = editor.text();
    await editor.run("mode.terrain");
    editor.lookAt([0, 60, 30]).click([-15, 0, 0]).hold({ shift: true }).click([15, 0, 0]);
    // Radius 8, strength a half, and a rise of 0.15 radii.
    expect([-15, -11, -7, 15].map((x) => editor.heightAt(x, 0))).toEqual(
      [0.6, 0.3, 0, -0.6].map((y) => expect.closeTo(y)),
    );
    expect(editor.history).toEqual(["Create Terrain", "Sculpt Terrain", "Sculpt Terrain"]);
    editor.tab.document.undo();
    editor.tab.document.undo();
    expect(editor.text()).toBe(before);
  });

  it("gives the same hill across the seams of four tiles as within one", async () => {
    const editor = await openOutdoors({ size: 256 });
    for (const tool of ["sculpt", "sculpt", "smooth", "thermal"]) {
      const options = tool === "thermal" ? { angle: 2 } : {};
      for (const centre of [0, -64])
        await editor.shape(tool, [[centre, centre]], { brush: { radius: 9 }, options });
    }
    const { heights } = editor.ground();
    expect(heights.value(128, 128)).toBeGreaterThan(1);
    for (let row = -12; row <= 12; row++)
      for (let column = -12; column <= 12; column++)
        expect(heights.value(128 + column, 128 + row)).toBe(heights.value(64 + column, 64 + row));
  });

  it.each(TOOLS)("with %s at the edges and corners neither wraps nor gives a NaN", async (tool) => {
    const editor = await openOutdoors({ size: 128 });
    await editor.shape("sculpt", [[64, 64]], full(12));
    await editor.shape(
      "noise",
      [
        [64, 0],
        [64, 64],
        [0, 64],
      ],
      full(12),
    );
    const stroke = await editor.shape(
      tool,
      [
        [64, 20],
        [64, 64],
        [20, 63.9],
      ],
      { brush: { radius: 10 } },
    );
    const { heights, holes } = editor.ground();
    expect([stroke, editor.samples().every(Number.isFinite)]).toEqual([{ changed: true }, true]);
    for (let along = 0; along <= 128; along++)
      for (const sheet of [heights, holes])
        expect([
          sheet.value(0, along),
          sheet.value(along, 0),
          sheet.value(129, along),
          sheet.value(along, 129),
        ]).toEqual([0, 0, 0, 0]);
    expectUndoRedoAndReopenToAgree(editor);
  });

  it("measures the brush in the world, on a terrain that is moved, turned and scaled", async () => {
    const editor = await openOutdoors();
    for (const [path, value] of Object.entries({
      position: [100, 5, 0],
      rotation: [0, 90, 0],
      scale: [2, 4, 0.5],
    }))
      await editor.run("node.set", { ids: [editor.terrainId], path, value });
    await editor.shape("sculpt", [[100, 0]], full(10));
    const heights = [
      [100, 0],
      [108, 0],
      [100, 8],
      [113, 0],
      [100, 13],
    ].map((point) => editor.heightAt(...point));
    expect(heights).toEqual([6.5, 6.5, 6.5, 5, 5].map((y) => expect.closeTo(y)));
  });

  it("copies only the tiles that it touches, and keeps none of a stroke's drafts", async () => {
    const editor = await openOutdoors({ size: 1024 });
    await editor.shape("noise", [[0, 0]], full(512));
    const [before, { blocks }] = [editor.ground().heights.grid, editor.editor.project];
    const held = blocks.size;
    await editor.run("mode.terrain");
    editor.lookAt([64, 100, 90], [64, 0, 64]).moveTo([30, 0, 64]).press();
    for (let x = 32; x < 100; x += 2) editor.moveTo([x, 0, 64]);
    editor.release().press().moveTo([30, 0, 30]).key("Escape");
    const after = editor.ground().heights.grid;
    expect(Object.keys(after).filter((row) => after[row] !== before[row])).toEqual(["4"]);
    expect(blocks.size).toBe(held + 1);
  });
});

it("smooths from a snapshot: a spike spreads evenly to every side", async () => {
  const editor = await openOutdoors();
  await editor.shape("sculpt", [[0, 0]], full(0.6));
  await editor.shape("smooth", [[0, 0]], full(4));
  const around = [-1, 0, 1].flatMap((z) => [-1, 0, 1].map((x) => editor.heightAt(x, z)));
  expect(around).toEqual(Array(9).fill(expect.closeTo((0.6 * 0.15) / 9, 6)));
});

it("flattens to the height of the press, or to a given one in one direction", async () => {
  const editor = await openOutdoors();
  await editor.shape("sculpt", [[-10, 0]], full(10));
  await editor.shape(
    "flatten",
    [
      [-10, 0],
      [20, 0],
    ],
    full(3),
  );
  expect([editor.heightAt(15, 1), editor.heightAt(15, 6)]).toEqual([1.5, 0]);
  await editor.shape(
    "flatten",
    [[15, 3]],
    full(6, { options: { level: "fixed", height: 1, direction: "lower" } }),
  );
  expect([editor.heightAt(15, 1), editor.heightAt(15, 6)]).toEqual([1, 0]);
});

it("lays a ramp from the press to the release, and leaves no trace of the way between", async () => {
  const editor = await openOutdoors();
  await editor.shape("flatten", [[20, 0]], full(4, { options: { level: "fixed", height: 8 } }));
  await editor.shape(
    "ramp",
    [
      [-20, 0],
      [20, 0],
    ],
    { brush: { radius: 4 } },
  );
  const direct = editor.samples();
  expect([-10, 0, 10].map((x) => editor.heightAt(x, 1))).toEqual([2, 4, 6].map((y) => expect.closeTo(y)));
  editor.tab.document.undo();
  await editor.shape(
    "ramp",
    [
      [-20, 0],
      [18, 2],
      [-5, 25],
      [20, 0],
    ],
    { brush: { radius: 4 } },
  );
  expect(editor.samples()).toEqual(direct);
});

it("lets a cliff slide by thermal erosion, with no ground lost", async () => {
  const editor = await openOutdoors();
  await editor.shape("flatten", [[0, 0]], full(5, { options: { level: "fixed", height: 6 } }));
  const volume = sum(editor.samples());
  for (let pass = 0; pass < 30; pass++) await editor.shape("thermal", [[0, 0]], full(25));
  const steps = Array.from({ length: 20 }, (_, x) => editor.heightAt(x, 0) - editor.heightAt(x + 1, 0));
  expect(Math.max(...steps)).toBeCloseTo(Math.tan(Math.PI / 6), 1);
  expect(sum(editor.samples())).toBeCloseTo(volume, 1);
});

it("washes soil from a hill's side to its foot by hydraulic erosion, the same each time", async () => {
  const editor = await openOutdoors();
  await editor.shape("flatten", [[0, 0]], { brush: { radius: 16 }, options: { level: "fixed", height: 10 } });
  const before = editor.samples();
  await editor.shape("hydraulic", [[0, 0]], full(28));
  const after = editor.samples();
  const changeWhere = (test) => sum(after.map((height, at) => (test(before[at]) ? height - before[at] : 0)));
  expect(changeWhere((height) => height > 5)).toBeLessThan(-5);
  expect(changeWhere((height) => height < 1)).toBeGreaterThan(5);
  expect(Math.max(...after)).toBeLessThanOrEqual(10);
  editor.tab.document.undo();
  await editor.shape("hydraulic", [[0, 0]], full(28));
  expect(editor.samples()).toEqual(after);
});

it("adds noise that Shift takes away again", async () => {
  const editor = await openOutdoors();
  await editor.shape("noise", [[0, 0]], full(20));
  expect([Math.min(...editor.samples()) < -0.2, Math.max(...editor.samples()) > 0.2]).toEqual([true, true]);
  await editor.shape("noise", [[0, 0]], full(20, { invert: true }));
  expect(Math.max(...editor.samples().map(Math.abs))).toBeLessThan(1e-6);
});

it("cuts holes that rays pass through, and refills them with Shift", async () => {
  const editor = await openOutdoors();
  await editor.run("mode.terrain");
  editor.lookAt([0, 60, 30]).key("8").click([0, 0, 0]);
  expect([editor.heightAt(7, 0.5), editor.heightAt(9, 0.5)]).toEqual([undefined, 0]);
  editor.hold({ shift: true }).click([0, 0, 0]);
  expect([editor.heightAt(0, 0), editor.ground().holes.grid]).toEqual([0, {}]);
});

it("says why a tool did nothing", async () => {
  const editor = await openOutdoors(null);
  await editor.run("mode.terrain");
  editor.lookAt([0, 60, 30]).click([0, 0, 0]);
  const id = await editor.run("terrain.create", { size: 64, cells: 2 });
  editor.click([16, 0, 16]).click([0, 0, -50]);
  await editor.run("node.set", { ids: [id], path: "components.Terrain.size", value: [2, 2] });
  for (const digit of "23456") editor.key(digit).click([0, 0, 0]);
  await editor.run("node.set", { ids: [id], path: "locked", value: true });
  editor.click([0, 0, 0]);
  expect(editor.remarks).toEqual([
    "The scene has no terrain yet: create one in the Terrain panel",
    "The brush fell between the terrain's samples, which are 32 m apart",
    "There is no terrain under the brush",
    "The ground here is already smooth",
    "The ground here is already level",
    "A ramp needs two ends: drag from one to the other",
    "Nothing here is steeper than 30°",
    "Rain needs a slope to run down",
    '"Terrain" is locked',
  ]);
});

it("meets rays exactly where its triangles do", async () => {
  const editor = await openOutdoors();
  await editor.shape("noise", [[0, 0]], full(64, { options: { size: 30 } }));
  const node = editor.tab.scene.requireNode(editor.terrainId);
  // At 64 cells the likeness has every triangle, and is tested by three-mesh-bvh.
  const asTriangles = Object.assign(Object.create(node), { parts: [{ geometry: node.parts[0].geometry }] });
  const random = seededRandom(1);
  const point = (reach, y) => new Vector3((random() - 0.5) * reach, y, (random() - 0.5) * reach);
  let hits = 0;
  for (let trial = 0; trial < 500; trial++) {
    const from = point(120, 1 + random() * 12);
    const ray = new Ray(from, point(70, 0).sub(from).normalize());
    const [ours, theirs] = [raycastNode(ray, node), raycastNode(ray, asTriangles)];
    expect(ours?.distance ?? -1).toBeCloseTo(theirs?.distance ?? -1, 3);
    if (ours) hits++;
  }
  expect(hits).toBeGreaterThan(300);
});
