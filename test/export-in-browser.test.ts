import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { Raycaster, Vector3 } from "three";
import { expect, test } from "vitest";
import { openInBrowser } from "./support/browser.ts";
import { MAIN_SCENE, plinth } from "./support/cli.ts";
import { shape } from "./support/exports.ts";
import { glbJson, loadWithThree } from "./support/gltf-checks.ts";
import { png } from "./support/sprites.ts";
import { viewOf } from "./support/view.ts";

const texture = { path: "tile.png" };
const PROJECT = {
  files: { "tile.png": png(["rg", "bb"], 16) },
  resources: [
    { id: "m", type: "Material", baseMap: { texture, tiling: "triplanar", repeat: [0.5, 0.5], angle: 90 } },
  ],
  nodes: [
    shape(
      "block",
      { size: [2, 3, 3], material: { res: "m" } },
      { position: [0.3, 0, 0.2], scale: [-1.5, 1, 1] },
    ),
    shape("crate", {}, { position: [-4, 0, 0] }, { RigidBody: { gravityScale: 2 } }),
  ],
};

async function exportByMenu(page, label) {
  const download = page.waitForEvent("download");
  await page.getByRole("menuitem", { name: "File" }).click();
  await page.getByRole("menuitem", { name: "Export for Engine" }).click();
  await page.getByRole("menuitem", { name: label }).click();
  return readFileSync(await (await download).path());
}

test("the File menu exports for an engine, and shows what was not carried", async () => {
  const { page, folder, errors } = await openInBrowser(PROJECT);
  const bytes = await exportByMenu(page, "GLB for Godot");
  expect(glbJson(bytes).extensionsUsed).toContain("OMI_physics_body");
  plinth(["export", MAIN_SCENE, "-o", "cli.glb", "--preset", "godot"], { cwd: folder });
  expect(readFileSync(join(folder, "cli.glb")).equals(bytes)).toBe(true);
  const dialog = page.getByRole("dialog", { name: "Exported main.glb" });
  await dialog.waitFor();
  expect(await dialog.getByRole("listitem").allTextContents()).toEqual([
    expect.stringContaining("Godot does not import RigidBody.gravityScale"),
  ]);
  await page.keyboard.press("Enter");
  await dialog.waitFor({ state: "detached" });
  expect(errors).toEqual([]);
});

const strongest = (pixel) => pixel.indexOf(Math.max(...pixel.slice(0, 3)));

/** The texel that three's loader and ray give for the point of an export that is seen from `eye`. */
function texelAt(scene, image, eye, point) {
  const ray = new Raycaster(new Vector3(...eye), new Vector3(...point).sub(new Vector3(...eye)).normalize());
  const [{ object, uv }] = ray.intersectObject(scene);
  object.material.map.updateMatrix();
  const { x, y } = object.material.map.transformUv(uv);
  const start = (Math.floor(y * image.height) * image.width + Math.floor(x * image.width)) * image.channels;
  return [...image.data.subarray(start, start + 3)];
}

test("a baked triplanar texture has its colours where the view draws them", async () => {
  const { page, folder } = await openInBrowser({ ...PROJECT, pixels: true });
  await page.evaluate(() => window.plinth.run("scene.export", { path: "out.glb" }));
  const { scene } = await loadWithThree(readFileSync(join(folder, "out.glb")));
  scene.updateMatrixWorld();
  scene.getObjectByName("block").material.map.flipY = false;
  const [view, image] = [viewOf(page), decode(PROJECT.files["tile.png"])];
  const quarters = [
    [-0.5, 0.5],
    [0.5, 0.5],
    [0.5, 1.5],
  ];
  const sides = [
    { eye: [6, 7, 7], x: 1.8, z: 1.7 },
    { eye: [-6, 7, -7], x: -1.2, z: -1.3 },
  ];
  for (const { eye, x, z } of sides) {
    await view.lookAt(eye, [0, 1, 0]);
    const points = quarters.flatMap(([across, up]) => [
      [across, up, z],
      [x, up, across],
      [across, 3, up - 1],
    ]);
    const drawn = [];
    for (const point of points) drawn.push(strongest((await view.pixels(point))[0]));
    expect(new Set(drawn).size).toBe(3);
    expect(points.map((point) => strongest(texelAt(scene, image, eye, point)))).toEqual(drawn);
  }
});
