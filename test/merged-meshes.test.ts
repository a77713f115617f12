import { expect, test } from "vitest";
import { openInBrowser } from "./support/browser.ts";
import { panelsOf } from "./support/panels.ts";
import { png } from "./support/sprites.ts";
import { viewOf } from "./support/view.ts";

const VERTICES = [
  [-1, 0, -1],
  [1, 0, -1],
  [1, 0, 1],
  [-1, 0, 1],
  [-0.9, 2, -0.6],
  [0.3, 1.5, -0.6],
  [0.3, 1.5, 0.5],
  [-0.9, 2, 0.5],
];
const FACES = [
  [0, 1, 2, 3],
  [7, 6, 5, 4],
  [0, 4, 5, 1],
  [1, 5, 6, 2],
  [2, 6, 7, 3],
  [3, 7, 4, 0],
];
/** Faces with no area, which show nothing, and make a mesh too large to be merged. */
const BALLAST = Array.from({ length: 1400 }, () => [8, 9, 10]);

const LOOKS = [null, { res: "tiled" }, { res: "projected" }];
const POSES = [{}, { scale: [-1, 1, 1] }, { scale: [0.6, 1.4, -1.2], rotation: [0, 30, 10] }];

const nodes = LOOKS.flatMap((material, row) =>
  POSES.map((pose, column) => ({
    id: `m${row}${column}`,
    position: [column * 4 - 4, 0, row * 4 - 4],
    ...pose,
    components: {
      EditableMesh: { material, vertices: [...VERTICES, [0, 1, 0], [0, 1, 0], [0, 1, 0]], faces: FACES },
    },
  })),
);
const ids = nodes.map(({ id }) => id);

const textured = (id, tiling) => {
  const slot = { texture: { path: "assets/tile.png" }, tiling };
  return { id, type: "Material", baseMap: slot, normalMap: slot };
};

test("merged meshes look and are boxed as they are with a draw call each", async () => {
  const { page, errors } = await openInBrowser({
    pixels: true,
    nodes,
    resources: [textured("tiled", "repeat"), textured("projected", "triplanar")],
    files: { "assets/tile.png": png(["rg", "by"], 16) },
  });
  const view = viewOf(page);
  const { run, selection } = panelsOf(page);
  const look = async () => {
    // The frame that shows an edit also redraws the shadows, so the one that is counted must be a later one.
    await view.lookAt([3, 13, 15.01]);
    await view.idle();
    await view.lookAt([3, 13, 15]);
    await view.idle();
    const { drawCalls } = await page.evaluate(() => window.plinth.stats());
    return { drawCalls, pixels: await view.pixels([0, 0, 0], 320) };
  };

  await view.lookAt([3, 13, 15]);
  await page.keyboard.press("q");
  const [from, to] = [await view.within(0.1, 0.2), await view.within(0.95, 0.95)];
  await view.drag(from, [to.x - from.x, to.y - from.y]);
  await expect.poll(async () => (await selection()).sort()).toEqual(ids);
  await run("selection.set", { ids: ["m01", "m11"] });
  await run("node.set", { ids: ["m11"], path: "position.y", value: 0.5 });
  const merged = await look();

  await run("node.set", { ids, path: "components.EditableMesh.faces", value: [...FACES, ...BALLAST] });
  const apart = await look();
  const differs = (pixel, at) =>
    pixel.some((value, channel) => Math.abs(value - apart.pixels[at][channel]) > 8);
  expect(merged.pixels.filter(differs).length).toBeLessThan(100);
  expect(apart.drawCalls - merged.drawCalls).toBeGreaterThanOrEqual(ids.length - LOOKS.length);
  expect(errors).toEqual([]);
});
