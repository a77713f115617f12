import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../scripts/processes.mjs";
import { openInBrowser, openPage } from "./support/browser.ts";
import { MAIN_SCENE, plinth, temporaryFolder } from "./support/cli.ts";
import { serveFiles } from "./support/file-server.ts";
import { viewOf } from "./support/view.ts";

const manual = readFileSync(join(ROOT, "docs/plugins.md"), "utf8");
const [, PAD] = /## Drawing and colliding.+?```ts\n(.+?)```/s.exec(manual);
const PLUGIN = `
  import { colliderSources, componentTypes, defineComponent, definePlugin, nodeDrawers, partStylers } from "plinth-editor";
  import { BoxGeometry, Mesh, MeshBasicMaterial } from "three";
  export default definePlugin({ activate(context) {
    ${PAD}
    context.add(componentTypes, defineComponent({ name: "Blush" }));
    const restyle = (parts) => parts.map((part) => ({ ...part, material: { res: "red" } }));
    context.add(partStylers, { component: "Blush", create: () => ({ restyle, dispose() {} }) });
  } });`;
const NODES = [
  { id: "pad", components: { Pad: {} } },
  { id: "crate", position: [1.2, 2, 0], components: { Shape: {}, RigidBody: {}, Blush: {} } },
  { id: "eye", position: [0, 0, 9], components: { Camera: {} } },
];
const isGreen = ([red, green, blue]) => green > red + 100 && green > blue + 100;

test("a project's plugin draws, restyles and collides, in the editor, the command line and a built game", async () => {
  const resources = [{ id: "red", type: "Material", color: "#ff0000" }];
  const { page, folder, errors } = await openInBrowser({
    pixels: true,
    viewport: { width: 1100, height: 600 },
    files: {
      "plugins/pad/runtime.ts": PLUGIN,
      [MAIN_SCENE]: JSON.stringify({ plinth: 1, id: "scn_pad", nodes: NODES, resources }),
    },
  });
  const view = viewOf(page);
  await view.lookAt([0, 4, 8], [0, 1, 0]);
  expect(isGreen((await view.pixels([-1, 0.5, 1]))[0])).toBe(true);
  const [[red, green]] = await view.pixels([1.2, 2.5, 0.5]);
  expect(red).toBeGreaterThan(green + 80);

  const { stdout } = plinth(["simulate", join(folder, MAIN_SCENE), "--steps", "120", "--json"]);
  expect(JSON.parse(stdout).crate.position[1]).toBeCloseTo(0.5, 1);

  const out = temporaryFolder();
  expect(plinth(["build", folder, "-o", out]).status).toBe(0);
  const game = await openPage((await serveFiles(out)).url, { viewport: { width: 240, height: 160 } });
  const middle = async () => (await viewOf(game.page).screenPixels({ x: 120, y: 80 }))[0];
  await expect.poll(async () => isGreen(await middle())).toBe(true);
  expect([errors, game.errors]).toEqual([[], []]);
});
