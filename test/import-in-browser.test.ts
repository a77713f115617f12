import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openInBrowser } from "./support/browser.ts";
import { MAIN_SCENE, plinth } from "./support/cli.ts";
import { corpusExpectations, corpusPath, corpusTest } from "./support/corpus.ts";
import { floats, model, PNG, toGlb } from "./support/models.ts";
import { png } from "./support/sprites.ts";
import { binaryStl, SQUARE_OBJ, squareMtl, triangleFbx } from "./support/text-models.ts";
import { viewOf } from "./support/view.ts";

const viewport = { width: 1000, height: 700 };

function importInPage(page, files) {
  const given = Object.entries(files).map(([path, content]) => [
    path,
    Buffer.from(content).toString("base64"),
  ]);
  return page.evaluate((entries) => {
    const decode = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
    return window.plinth.run("asset.import", {
      files: entries.map(([path, text]) => ({ path, bytes: decode(text) })),
    });
  }, given);
}

/** Notes the jobs that the page gives to Workers, and holds each result back until `releaseResults` is called. */
function watchWorkers() {
  window.jobs = [];
  const released = new Promise((resolve) => Object.assign(window, { releaseResults: resolve }));
  window.Worker = class extends Worker {
    postMessage(message) {
      // Thumbnails may give jobs too, for the files that are in the project by then.
      if (message.job && !message.job.path.startsWith("assets/")) window.jobs.push(message.job.path);
      super.postMessage(message);
    }
    set onmessage(listener) {
      super.onmessage = (event) =>
        "value" in event.data ? released.then(() => listener(event)) : listener(event);
    }
  };
}

test("heavy files are decoded in a Worker, with progress, while the editor goes on working", async () => {
  const { page, folder, errors } = await openInBrowser({ viewport });
  expect(page.workers()).toEqual([]);
  await page.evaluate(watchWorkers);
  const importing = importInPage(page, {
    "a.obj": SQUARE_OBJ,
    "square.mtl": squareMtl("wood.png"),
    "wood.png": PNG,
    "cut.stl": binaryStl(9).slice(0, 300),
    "b.stl": binaryStl(),
    "c.fbx": triangleFbx(),
    "large.png": png(["r"], 600),
  });
  // The first model is held at nine tenths, and is one of seven files.
  await page.waitForFunction(() => {
    const bar = document.querySelector("progress, [role=progressbar]");
    return Number(bar?.getAttribute("aria-valuenow") ?? bar?.value) > 0;
  });
  await page.evaluate(() => window.plinth.run("node.add", { id: "meanwhile" }));
  await page.evaluate(() => window.releaseResults());
  const imported = (await importing).map(({ path }) => path);
  expect(imported).toEqual(["assets/a.obj", "assets/b.stl", "assets/c.fbx", "assets/large.png"]);
  expect(await page.evaluate(() => window.jobs)).toEqual(["a.obj", "cut.stl", "b.stl", "c.fbx", "large.png"]);
  const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  expect(fetched.filter((name) => /decode-(obj|stl|fbx)/.test(name))).toEqual([]);

  for (const path of imported.slice(0, 3))
    await page.evaluate((given) => window.plinth.run("asset.place", { path: given }), path);
  await page.evaluate(() => window.plinth.run("scene.save"));
  await page.evaluate(() => window.plinth.run("scene.export", { path: "page.glb" }));
  plinth(["export", MAIN_SCENE, "-o", "cli.glb"], { cwd: folder });
  expect(readFileSync(join(folder, "page.glb"))).toEqual(readFileSync(join(folder, "cli.glb")));
  expect(errors.filter((error) => !error.includes("cut.stl is truncated"))).toEqual([]);
});

test("points and lines are drawn, for each instance", async () => {
  const colored = (...baseColorFactor) => ({ pbrMetallicRoughness: { baseColorFactor } });
  const strokes = model({
    accessors: [
      ["VEC3", floats(0, 1, 0, 2, 1, 0, 2, 3, 0)],
      ["VEC3", floats(0, 3, 0)],
    ],
    materials: [colored(1, 0, 0, 1), colored(0, 1, 0, 1)],
    meshes: [
      {
        primitives: [
          { attributes: { POSITION: 0 }, mode: 2, material: 0 },
          { attributes: { POSITION: 1 }, mode: 0, material: 1 },
        ],
      },
    ],
    nodes: [{ mesh: 0 }],
  });
  const nodes = [0, -3].map((x) => ({ id: `at${x}`, position: [x, 0, 0], instance: { path: "a.glb" } }));
  const { page, errors } = await openInBrowser({
    pixels: true,
    viewport,
    nodes,
    files: { "a.glb": toGlb(strokes) },
  });
  const view = viewOf(page);
  await view.lookAt([0, 2, 9], [0, 2, 0]);
  const shows = async (channel, place) =>
    (await view.pixels(place, 6)).some((pixel) =>
      pixel.every((value, other) => other === channel || pixel[channel] > value + 50),
    );
  for (const x of [0, -3]) {
    expect(await shows(0, [x + 1, 2, 0]), "the line that closes the loop").toBe(true);
    expect(await shows(0, [x + 1.5, 1.5, 0]), "inside the loop").toBe(false);
    expect(await shows(1, [x, 3, 0]), "the point").toBe(true);
  }
  expect(errors).toEqual([]);
});

test("JPEG and WebP sprites show their pixels", async () => {
  const { page, errors } = await openInBrowser({ pixels: true, viewport, settings: { space: "2d" } });
  await page.evaluate(async () => {
    for (const [type, color, x] of [
      ["jpeg", "#ff0000", -40],
      ["webp", "#00ff00", 40],
    ]) {
      const context = Object.assign(new OffscreenCanvas(64, 64).getContext("2d"), { fillStyle: color });
      context.fillRect(0, 0, 64, 64);
      const bytes = await (await context.canvas.convertToBlob({ type: `image/${type}` })).bytes();
      const [{ path }] = await window.plinth.run("asset.import", { files: [{ path: `a.${type}`, bytes }] });
      await window.plinth.run("asset.place", { path, at: [x, 0, 0] });
    }
  });
  const view = viewOf(page);
  expect([await view.shows("#ff0000", [-50, -15, 0]), await view.shows("#00ff00", [30, -15, 0])]).toEqual([
    true,
    true,
  ]);
  expect(errors).toEqual([]);
});

corpusTest("the page draws the triangles of every model in the corpus", async () => {
  const { page, folder, errors } = await openInBrowser({ viewport });
  // Drawing in software would take minutes, and the counts are taken before the draw.
  await page.evaluate(() =>
    Object.assign(WebGL2RenderingContext.prototype, { drawElementsInstanced() {}, drawArraysInstanced() {} }),
  );
  const models = Object.entries(corpusExpectations());
  const imported = JSON.parse(
    plinth(["import", folder, "--json", ...models.map(([path]) => corpusPath(path))]).stdout,
  );
  expect(imported).toHaveLength(models.length);
  const drawn = await page.evaluate(
    async (paths) => {
      const { plinth } = window;
      await plinth.run("asset.import", { files: [] });
      for (const path of paths) await plinth.run("node.add", { instance: { path } });
      await plinth.run("selection.set", { ids: [] });
      // The second frame has no shadows to draw.
      for (const height of [3000, 3001]) {
        plinth.view.lookAt([0, height, 3000], [0, 0, 0]);
        await plinth.idle();
      }
      return plinth.stats().triangles;
    },
    imported.map(({ path }) => path),
  );
  const expected = models.reduce((sum, [, { triangles }]) => sum + triangles, 0);
  // The sky and the ground are three more.
  expect(drawn).toBe(expected + 3);
  expect(errors).toEqual([]);
});
