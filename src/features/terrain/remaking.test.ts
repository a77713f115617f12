import { encode } from "fast-png";
import { expect, it } from "vitest";
import { expectUndoRedoAndReopenToAgree } from "../../../test/support/editor-driver.ts";
import { HARD, openOutdoors } from "../../../test/support/outdoors.ts";

const hard = (radius) => ({ brush: { radius, strength: 1, falloff: HARD } });
/** It rises from black in the west to white in the east. */
const SLOPE = encode({
  width: 3,
  height: 3,
  data: Uint8Array.of(0, 51, 255, 0, 51, 255, 0, 51, 255),
  channels: 1,
});

/** A hill, a patch of dirt, a hole and some posts. */
async function openLandscape() {
  const editor = await openOutdoors({ size: 64 }, { files: { "slope.png": SLOPE } });
  await editor.shape("sculpt", [[0, 0]], { brush: { radius: 20, strength: 1 } });
  await editor.shape("paint", [[-20, 10]], hard(6));
  await editor.shape("holes", [[20, -20]], hard(4));
  await editor.run("foliage.addKind", { path: "post.scene.json", settings: { density: 5 } });
  await editor.sow("paint", [[0, 0]], hard(14));
  const remake = (args) => editor.run("terrain.create", { replace: editor.terrainId, ...args });
  return Object.assign(editor, { remake });
}

function expectPlantsOnTheGround(editor, count) {
  expect([count > 10, editor.plants().length]).toEqual([true, count]);
  for (const { position } of editor.plants())
    expect(position.y).toBeCloseTo(editor.ground().heightAt(position.x, position.z), 4);
}

it.each([300, 24])("resampling to %i cells keeps the shape, paint, holes and foliage", async (cells) => {
  const editor = await openLandscape();
  const [before, steps, count] = [editor.ground(), editor.history.length, editor.plants().length];
  await editor.remake({ cells });
  const after = editor.ground();
  expect(after.values).toMatchObject({ size: [64, 64], cells: [cells, cells] });
  for (const x of [-30, -9, 0, 5, 32]) expect(after.heightAt(x, 3)).toBeCloseTo(before.heightAt(x, 3), 0.8);
  expect([after.shareAt(1, -20, 10), after.shareAt(1, 20, 10)]).toEqual([1, 0]);
  expect([after.isHoleAt(20, -20), after.isHoleAt(10, -20)]).toEqual([true, false]);
  expectPlantsOnTheGround(editor, count);
  expect(editor.history.slice(steps)).toEqual(["Resample Terrain"]);
  expectUndoRedoAndReopenToAgree(editor);
});

it("a heightmap replaces the heights, and the foliage moves with them", async () => {
  const editor = await openLandscape();
  const count = editor.plants().length;
  await editor.remake({ heightmap: "slope.png", height: 10 });
  expect([-32, 0, 32].map((x) => editor.ground().heightAt(x, 0))).toEqual([0, 2, 10]);
  expect(editor.remarks.at(-1)).toBe("Black is 0 m and white is 10 m.");
  expectPlantsOnTheGround(editor, count);
});

it("a raw heightmap that was exported comes back at its heights, under the same paint", async () => {
  const editor = await openLandscape();
  await editor.shape("sculpt", [[-20, -20]], { invert: true });
  const [before, { weights, holes }] = [editor.samples(), editor.ground().values];
  await editor.run("terrain.exportHeightmap", { path: "out.r16" });
  await editor.remake({ heightmap: "out.r16" });
  expect(editor.samples()).toEqual(before.map((height) => expect.closeTo(height, 3)));
  expect(editor.ground().values).toMatchObject({ weights, holes });
});

it("refuses what would change nothing, and a terrain with a side file missing", async () => {
  const editor = await openLandscape();
  await expect(editor.remake({ cells: 64 })).rejects.toThrow("has 64 × 64 cells already");
  await expect(editor.remake({ size: 10 })).rejects.toThrow('leave out "size"');
  await editor.run("scene.save");
  const path = `scene-data/${editor.ground().values.weights[0][0].replace("block:", "")}.block`;
  const again = await editor.reopen({ [path]: undefined });
  const text = again.text();
  await expect(again.run("terrain.create", { replace: again.terrainId, cells: 32 })).rejects.toThrow(path);
  expect(again.text()).toBe(text);
});

it("the view backs away from a heightmap that would bury it, and otherwise stays", async () => {
  const editor = await openOutdoors(null, { files: { "slope.png": SLOPE } });
  const { eye } = editor.lookAt([8, 6, 8]).tab.camera;
  await editor.run("terrain.create", { heightmap: "slope.png", height: 3 });
  expect(eye.y).toBeCloseTo(6);
  await editor.run("terrain.create", { heightmap: "slope.png", height: 40 });
  expect(eye.y).toBeGreaterThan(40);
});
