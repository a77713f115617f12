import { join } from "node:path";
import { build } from "esbuild";
import { expect } from "vitest";
import { DIST, ROOT } from "../../scripts/processes.mjs";
import { openPage } from "./browser.ts";
import { plinth, temporaryFolder, temporaryProject } from "./cli.ts";
import { serveFiles } from "./file-server.ts";

/** A game with a renderer of its own, bundled with no set-up at all. `look` draws, and gives the colour at a point. */
const GAME = `import * as THREE from "three";
  import { loadLevel } from "./runtime/index.js";
  const renderer = new THREE.WebGLRenderer();
  const scene = Object.assign(new THREE.Scene(), { background: new THREE.Color("#ff00ff") });
  const camera = new THREE.OrthographicCamera(-8, 8, 8, -8, 0, 100).translateZ(20);
  renderer.setSize(64, 64);
  renderer.shadowMap.enabled = true;
  function look(level, x, y) {
    level.update(camera);
    renderer.render(scene, camera);
    const [gl, pixel] = [renderer.getContext(), new Uint8Array(4)];
    gl.readPixels((x + 8) * 4, (y + 8) * 4, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return [...pixel.slice(0, 3)];
  }
  async function load(options) {
    const level = await loadLevel("level", { renderer, ...options });
    scene.add(level.root);
    return level;
  }
  window.game = { THREE, renderer, scene, camera, loadLevel, load, look };`;

export const BACKGROUND = [255, 0, 255];

export async function openGame(project) {
  const site = temporaryFolder({
    "index.html": '<link rel="icon" href="data:,"><script type="module" src="game.js"></script>',
  });
  const folder = temporaryProject(project);
  const cook = () => expect(plinth(["cook", folder, "-o", join(site, "level")])).toMatchObject({ status: 0 });
  cook();
  await build({
    stdin: { contents: GAME, resolveDir: DIST },
    absWorkingDir: ROOT,
    outdir: site,
    entryNames: "game",
    bundle: true,
    splitting: true,
    format: "esm",
  });
  const { url, served } = await serveFiles(site);
  const opened = await openPage(url);
  await opened.page.waitForFunction(() => window.game);
  return { ...opened, served, folder, cook };
}
