import { encode } from "fast-png";
import { Raycaster, Vector3 } from "three";
import { expect, it } from "vitest";
import { expectUndoRedoAndReopenToAgree } from "../../../test/support/editor-driver.ts";
import { expectValidGlb, glbJson, loadWithThree } from "../../../test/support/gltf-checks.ts";
import { HARD, openOutdoors } from "../../../test/support/outdoors.ts";
import { exportScene } from "../export/commands.ts";

const IMAGE = encode({ width: 2, height: 2, data: new Uint8Array(16).fill(200), channels: 4 });
const brush = (radius, strength = 1) => ({ radius, strength, falloff: HARD });

function sharesAt(editor, x, z) {
  const ground = editor.ground();
  return ground.values.layers.map((_, layer) => Math.round(ground.shareAt(layer, x, z) * 100));
}

const paint = (editor, layer, point, more) =>
  editor.shape("paint", [point], { brush: brush(2), options: { layer }, ...more });

it("has up to nine layers, each painted over the others", async () => {
  const editor = await openOutdoors();
  for (let added = 4; added < 9; added++) expect(await editor.run("terrain.addLayer")).toBe(added);
  await expect(editor.run("terrain.addLayer")).rejects.toThrow("at most 9 layers");
  for (let layer = 1; layer < 9; layer++) await paint(editor, layer, [layer * 6 - 30, 0]);
  for (let layer = 0; layer < 9; layer++)
    expect(sharesAt(editor, layer * 6 - 30, 0).indexOf(100)).toBe(layer);
  await paint(editor, 2, [18, 0], { brush: brush(2, 0.5) });
  await paint(editor, 0, [18, 0], { brush: brush(2, 0.2) });
  expect(sharesAt(editor, 18, 0)).toEqual([20, 0, 40, 0, 0, 0, 0, 0, 40]);
  await paint(editor, 8, [18, 0], { invert: true });
  expect(sharesAt(editor, 18, 0)).toEqual([60, 0, 40, 0, 0, 0, 0, 0, 0]);
  expectUndoRedoAndReopenToAgree(editor);
});

it("keeps the other layers' paint when one is removed", async () => {
  const editor = await openOutdoors();
  for (const layer of [1, 2, 3]) await paint(editor, layer, [layer * 6, 0]);
  await editor.run("terrain.removeLayer", { layer: 2 });
  expect([6, 12, 18].map((x) => sharesAt(editor, x, 0))).toEqual([
    [0, 100, 0],
    [100, 0, 0],
    [0, 0, 100],
  ]);
  await editor.run("terrain.removeLayer", { layer: 0 });
  expect(editor.ground().values.layers.map(({ name }) => name)).toEqual(["Dirt", "Sand"]);
  expect([6, 18].map((x) => sharesAt(editor, x, 0))).toEqual([
    [100, 0],
    [0, 100],
  ]);
  await expect(paint(editor, 2, [0, 0])).rejects.toThrow("no layer 2. It has 0 (Dirt), 1 (Sand).");
});

it("fills by slope and by height", async () => {
  const editor = await openOutdoors();
  await editor.shape("flatten", [[20, 0]], { brush: brush(8), options: { level: "fixed", height: 20 } });
  await editor.shape(
    "ramp",
    [
      [-6, 0],
      [14, 0],
    ],
    { brush: { radius: 6 } },
  );
  await editor.run("terrain.fill", { layer: 2, slope: [40, 50], slopeBlend: 0 });
  await editor.run("terrain.fill", { layer: 3, height: [19, 30], heightBlend: 2 });
  // Level ground, the ramp of 45°, the ramp where it is halfway into the blend, and the top.
  expect([-20, 4, 12, 22].map((x) => sharesAt(editor, x, 0))).toEqual([
    [100, 0, 0, 0],
    [0, 0, 100, 0],
    [0, 0, 50, 50],
    [0, 0, 0, 100],
  ]);
  expect(await editor.run("terrain.fill", { layer: 1, height: [50, 60] })).toEqual({ changed: false });
  expect(editor.history.slice(-2)).toEqual(["Fill with Rock", "Fill with Sand"]);
});

it("exports its heights, holes and colours to valid glTF that three reads", async () => {
  const editor = await openOutdoors({ size: 200 });
  await editor.shape("noise", [[0, 0]], { brush: brush(150), options: { size: 40 } });
  await editor.shape("holes", [[28, 28]], { brush: brush(3) });
  await editor.run("node.set", {
    ids: [editor.terrainId],
    path: "components.Terrain.layers.1.color",
    value: "#ff0000",
  });
  await paint(editor, 1, [-50, 0]);
  const { bytes, warnings } = await exportScene(editor.editor, editor.tab);
  await expectValidGlb(bytes);
  const { scene } = await loadWithThree(bytes);
  scene.updateMatrixWorld(true);
  const hitAt = (x, z) =>
    new Raycaster(new Vector3(x, 99, z), new Vector3(0, -1, 0)).intersectObject(scene)[0];
  for (const point of [
    [0.3, 0.9],
    [-99.5, 99.5],
    [27.9, 60.7],
    [28.2, -3.1],
  ])
    expect(hitAt(...point).point.y).toBeCloseTo(editor.heightAt(...point), 4);
  const { object, face } = hitAt(-50.2, 0.2);
  const color = new Vector3().fromBufferAttribute(object.geometry.attributes.color, face.a);
  expect(color.distanceTo({ x: 1, y: 0, z: 0 })).toBeLessThan(1e-4);
  expect([hitAt(28, 28), warnings]).toEqual([undefined, []]);
});

it("exports a textured layer as a material of its own, and says what is lost", async () => {
  const editor = await openOutdoors({ size: 64 }, { files: { "cobbles.png": IMAGE } });
  await paint(editor, await editor.run("terrain.addLayer", { texture: "cobbles.png" }), [0, 0]);
  const { bytes, warnings } = await exportScene(editor.editor, editor.tab);
  await expectValidGlb(bytes);
  const { materials, meshes, images } = glbJson(bytes);
  expect([materials.map(({ name }) => name), images.length]).toEqual([["Terrain", "Terrain cobbles"], 1]);
  expect(meshes[0].primitives.map(({ attributes }) => "TEXCOORD_0" in attributes)).toEqual([false, true]);
  expect(warnings).toEqual([expect.stringContaining("can't mix textures")]);
});
