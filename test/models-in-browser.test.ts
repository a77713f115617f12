import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openInBrowser, waitForEditor } from "./support/browser.ts";
import { MAIN_SCENE, plinth } from "./support/cli.ts";
import { corpusFile, corpusTest } from "./support/corpus.ts";
import { expectValidGlb, glbJson } from "./support/gltf-checks.ts";
import { PNG, toGltf, triangle } from "./support/models.ts";

const viewport = { width: 1000, height: 700 };

/** The colour that the page shows at a world point. */
async function colourAt(page, point) {
  const { x, y } = await page.evaluate((at) => window.plinth.view.toScreen(at), point);
  const shot = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
  return page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    },
    [...shot],
  );
}

async function exportFromMenuKey(page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.keyboard.press("ControlOrMeta+e"),
  ]);
  return readFileSync(await download.path());
}

test("a model shows its texture after a reload, and downloads as the command line writes it", async () => {
  const { page, folder, errors } = await openInBrowser({
    pixels: true,
    viewport,
    files: {
      "assets/a.gltf": toGltf(triangle({ size: 4, image: "r%C3%B6t%201.png" })),
      "assets/röt 1.png": PNG,
    },
    nodes: [{ id: "a", instance: { path: "assets/a.gltf" } }],
  });
  await page.reload();
  await waitForEditor(page);
  await page.evaluate(() => {
    window.plinth.view.lookAt([1, 1.5, 6], [1, 1.5, 0]);
    return window.plinth.idle();
  });
  const [red, green, blue] = await colourAt(page, [1, 1.5, 0]);
  expect(red).toBeGreaterThan(2 * Math.max(green, blue));

  const downloaded = await exportFromMenuKey(page);
  plinth(["export", MAIN_SCENE, "-o", "cli.glb"], { cwd: folder });
  expect(downloaded).toEqual(readFileSync(join(folder, "cli.glb")));
  expect(errors).toEqual([]);
});

corpusTest("the page decodes Draco, meshopt and KTX2 models", async () => {
  const paths = ["draco-box/Box_Draco.glb", "meshopt/BoxMeshopt.glb", "ktx2/CesiumBalloonKTX2.glb"];
  const { page, errors } = await openInBrowser({
    pixels: true,
    viewport,
    files: Object.fromEntries(paths.map((path) => [path, corpusFile("gltf-features", path)])),
    nodes: paths.map((path, index) => ({ id: `n${index}`, position: [index * 3, 0, 0], instance: { path } })),
  });
  const bytes = await exportFromMenuKey(page);
  await expectValidGlb(bytes);
  const { meshes, extensionsRequired } = glbJson(bytes);
  expect([meshes.length, extensionsRequired]).toEqual([3, ["KHR_texture_basisu"]]);
  expect(errors).toEqual([]);
});
