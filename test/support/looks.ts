import { expect } from "vitest";
import { openInBrowser, openPage } from "./browser.ts";
import { plinth, temporaryFolder } from "./cli.ts";
import { dockOf } from "./dock.ts";
import { serveFiles } from "./file-server.ts";
import { differenceOf, pictureOf } from "./pictures.ts";
import { viewOf } from "./view.ts";

/** The game's camera, with the scene view's lens. A game's focus is 12 m ahead, and so is this target. */
const EYE = [0, 6, 6 * Math.sqrt(3)];
const CAMERA = {
  id: "eye",
  position: EYE,
  rotation: [-30, 0, 0],
  components: { Camera: { fov: 46, active: true } },
};

export const shape = (id, position, Shape, more = {}) => ({ id, position, components: { Shape }, ...more });

/** It fills every view, so that the editor's ground grid shows nowhere. */
export const GROUND = shape("ground", [0, -1, -20], { size: [400, 1, 100], material: { res: "clay" } });
export const CLAY = { id: "clay", type: "Material", color: "#b0a898" };

/** The editor on a scene of meshes, seen from the game's camera. */
export async function openLook({ nodes = [], resources = [], ...project }) {
  const opened = await openInBrowser({
    pixels: true,
    viewport: { width: 1100, height: 520 },
    nodes: [CAMERA, GROUND, ...nodes],
    resources: [CLAY, ...resources],
    ...project,
  });
  const { page } = opened;
  const view = viewOf(page);
  const canvasOf = (name) => page.getByRole("application", { name }).locator("canvas").first();
  async function picture(name = "Scene view") {
    await view.idle();
    return pictureOf(canvasOf(name));
  }
  await view.lookAt(EYE);
  return {
    ...opened,
    view,
    picture,
    canvasOf,
    run: (id, args) => page.evaluate(([command, given]) => window.plinth.run(command, given), [id, args]),
    /** The scene view's colour at a point of the world. */
    async colorsAt(...points) {
      const [shown, box] = [await picture(), await canvasOf("Scene view").boundingBox()];
      const places = await Promise.all(points.map((point) => view.at(point)));
      return places.map(({ x, y }) => shown.at(x - box.x, y - box.y));
    },
  };
}

async function dockGameBeside({ page, canvasOf }) {
  const dock = dockOf(page);
  const tab = await dock.tab("Game").boundingBox();
  const room = await canvasOf("Scene view").boundingBox();
  await page.mouse.move(tab.x + tab.width / 2, tab.y + tab.height / 2);
  await page.mouse.down();
  for (const across of [0.5, 0.9, 0.91])
    await page.mouse.move(room.x + room.width * across, room.y + room.height / 2);
  await page.mouse.up();
  await canvasOf("Scene view").waitFor();
  // A letterbox gives the two views different sizes and shapes.
  await page.getByRole("application", { name: "Game view" }).hover();
  await page.getByRole("button", { name: "Fill" }).click();
  await dock.choose("4:3");
}

async function openPlayer(folder) {
  const out = temporaryFolder();
  expect(plinth(["build", folder, "-o", out])).toMatchObject({ status: 0 });
  const { page, errors } = await openPage((await serveFiles(out)).url, {
    viewport: { width: 64, height: 48 },
  });
  await page.locator("body[data-state=playing]").waitFor({ state: "attached", timeout: 60_000 });
  const canvas = page.locator("#game canvas");
  async function pictureLike({ width, height }) {
    await page.setViewportSize({ width, height });
    await page.waitForFunction((wanted) => document.querySelector("#game canvas").width === wanted, width);
    return pictureOf(canvas);
  }
  return { pictureLike, errors, close: () => page.close() };
}

/**
 * Turns a feature on with two views of different sizes open. It must change both, and the built game must show what
 * the scene view, the docked Game panel and the maximised one do, each at its own size. Without `inPlayer`, it stops
 * before the build.
 */
export async function expectFeatureEverywhere(look, turnOn, { inPlayer = true } = {}) {
  const { run, picture, canvasOf, folder, errors } = look;
  await dockGameBeside(look);
  const off = { scene: await picture(), docked: await picture("Game view") };
  await turnOn();
  const on = { scene: await picture(), docked: await picture("Game view") };
  expect(on.scene.height).not.toBe(on.docked.height);
  const change = Math.min(differenceOf(off.scene, on.scene), differenceOf(off.docked, on.docked));
  expect(change, "the share of the picture that the feature changes").toBeGreaterThan(0.002);
  expect(errors).toEqual([]);
  if (!inPlayer) return;

  await run("panel.maximise", { id: "game" });
  await expect
    .poll(async () => (await canvasOf("Game view").boundingBox()).width)
    .toBeGreaterThan(on.docked.width);
  on.maximised = await picture("Game view");
  await run("scene.save");
  await look.close();
  const player = await openPlayer(folder);
  const apart = {};
  for (const [name, shown] of Object.entries(on))
    apart[name] = differenceOf(shown, await player.pictureLike(shown));
  await player.close();
  // Where two surfaces meet, a sample at equal depth goes to whichever is drawn last. That is a pixel or two.
  expect(apart.docked).toBeLessThan(1e-4);
  expect(apart.maximised).toBeLessThan(1e-4);
  // The scene view's near and far planes are its own, which moves a few pixels on edges.
  expect(apart.scene).toBeLessThan(change / 10);
  expect([errors, player.errors]).toEqual([[], []]);
}
