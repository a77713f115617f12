import { expect, test } from "vitest";
import { openInBrowser } from "./support/browser.ts";
import { panelsOf } from "./support/panels.ts";
import { FLAT, png, sprite } from "./support/sprites.ts";
import { viewOf } from "./support/view.ts";

const slab = (id, position, size, more) => ({ id, position, components: { Shape: { size } }, ...more });

/** Stands in for the GPU's timer, which says 2 ms for all, and counts what only the Profiler would call. */
function instrument(offered) {
  const calls = { clock: 0, extension: 0, begun: 0, deleted: 0 };
  const gl = WebGL2RenderingContext.prototype;
  const { getExtension, getParameter } = gl;
  const now = performance.now.bind(performance);
  const counting = (name, act) => () => {
    calls[name]++;
    return act?.();
  };
  const extension = counting("extension", () => (offered ? { GPU_DISJOINT_EXT: -1 } : null));
  performance.now = counting("clock", now);
  Object.assign(gl, {
    getExtension(name) {
      return name.includes("timer_query") ? extension() : getExtension.call(this, name);
    },
    getParameter(name) {
      return name === -1 ? false : getParameter.call(this, name);
    },
    beginQuery: counting("begun"),
    endQuery() {},
    deleteQuery: counting("deleted"),
    getQueryParameter: () => 2e6,
  });
  window.calls = calls;
  window.callsInFrame = async () => {
    const before = calls.clock;
    // Only what happens inside the frame's own callback counts, so that other timers can't blur it.
    const request = window.requestAnimationFrame;
    let clock = before;
    window.requestAnimationFrame = (draw) =>
      request((time) => {
        const start = calls.clock;
        draw(time);
        clock = calls.clock - start;
      });
    window.plinth.view.lookAt([5 + Math.random(), 5, 5], [0, 0, 0]);
    window.requestAnimationFrame = request;
    await window.plinth.idle();
    return clock;
  };
}

const table = (page) =>
  page
    .getByRole("table", { name: "Passes" })
    .locator("tbody tr")
    .evaluateAll((rows) =>
      Object.fromEntries(
        rows.map(({ cells: [name, ...rest] }) => [name.textContent, rest.map((cell) => cell.textContent)]),
      ),
    );

test("it shows each pass, does nothing when closed, and leaves an idle editor idle", async () => {
  const { page, errors } = await openInBrowser({ nodes: [slab("a", [0, 0, 0], [1, 1, 1])] });
  const { run, choose } = panelsOf(page);
  const stats = () => page.evaluate(() => window.plinth.stats());
  const calls = () => page.evaluate(() => window.calls);
  const clockReads = () => page.evaluate(() => window.callsInFrame());
  await page.evaluate(instrument, true);
  await run("selection.set", { ids: ["a"] });
  await viewOf(page).idle();
  const closed = await clockReads();
  expect(await calls()).toMatchObject({ extension: 0, begun: 0 });
  const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  expect(fetched.filter((name) => name.includes("profiler"))).toEqual([]);

  await choose("Window", "Profiler");
  await expect.poll(async () => (await table(page))["Selection mask"]?.slice(1)).toEqual(["2.00", "1", "12"]);
  const passes = await table(page);
  expect(Object.keys(passes)).toEqual([
    "Frame",
    "Prepare",
    "Selection mask",
    "Scene",
    "Shadows",
    "Selection outline",
    "Gizmos",
  ]);
  const { frames, drawCalls, triangles } = await stats();
  // The scene's pass is timed on both sides of the shadows, which makes seven stretches.
  expect(passes.Frame.slice(1)).toEqual(["14.00", String(drawCalls), String(triangles)]);
  expect(await page.locator(".profiler-memory").textContent()).toMatch(
    /JS heap[\d.]+ MBGeometries \(\d+\)[\d.]+ kB/,
  );
  await page.evaluate(async () => {
    for (let turn = 0; turn < 40; turn++) await new Promise(requestAnimationFrame);
  });
  expect((await stats()).frames).toBe(frames);
  expect(await clockReads()).toBe(closed + 14);

  await run("panel.hide", { id: "profiler" });
  await expect.poll(clockReads).toBe(closed);
  const { begun } = await calls();
  await clockReads();
  expect(await calls()).toMatchObject({ extension: 1, begun, deleted: begun });
  expect(errors).toEqual([]);
});

test("it says so where the browser has no GPU timer", async () => {
  const { page } = await openInBrowser();
  await page.evaluate(instrument, false);
  await panelsOf(page).run("panel.show", { id: "profiler" });
  await page.getByText("This browser does not offer GPU timers.").waitFor();
  expect((await table(page)).Scene.slice(0, 2)).toEqual([expect.stringMatching(/^\d+\.\d\d$/), "–"]);
});

/** Reads the heat map at world points by its legend. */
async function layersAt(page, points) {
  const view = viewOf(page);
  const legend = await page
    .locator(".profiler-legend span")
    .evaluateAll((all) => all.map(({ style }) => style.backgroundColor));
  await view.idle();
  const layers = [];
  for (const point of points)
    layers.push(legend.indexOf(`rgb(${(await view.pixels(point))[0].slice(0, 3).join(", ")})`));
  return layers;
}

test("the heat map counts the surfaces on each pixel, seen or not", async () => {
  // Seen from the front, the slabs span x from −3 to 0, −2 to 1 and −1 to 2. Each shows one face.
  const stairs = [-1.5, -0.5, 0.5].map((x, index) => slab(`s${index}`, [x, 0, -index / 50], [3, 2, 0.01]));
  const pile = Array.from({ length: 11 }, (_, index) => slab(`p${index}`, [3, 0, -index / 50], [1, 2, 0.01]));
  stairs[1].scale = [-1, 1, 1];
  const { page, errors } = await openInBrowser({
    pixels: true,
    nodes: [...stairs, ...pile, slab("h", [0, 0, 0], [9, 2, 1], { hidden: true })],
  });
  const { run, button } = panelsOf(page);
  const view = viewOf(page);
  await view.lookAt([0, 1, 9], [0, 1, 0]);
  await view.idle();
  const plain = await view.pixels([-0.5, 0.6, 0]);
  await run("panel.show", { id: "profiler" });
  await button("Overdraw").click();
  await page.locator(".profiler-legend").waitFor();
  const points = [-3.5, -2.5, -1.5, -0.5, 0.5, 1.5, 3].map((x) => [x, 0.6, 0]);
  expect(await layersAt(page, points)).toEqual([0, 1, 2, 3, 2, 1, 8]);

  await run("panel.hide", { id: "profiler" });
  await expect.poll(() => view.pixels([-0.5, 0.6, 0])).toEqual(plain);
  expect(errors).toEqual([]);
});

test("in a 2D scene it counts whole sprites, since their clear pixels are drawn too", async () => {
  const nodes = [sprite("a", "a.png", [-16, 0]), sprite("b", "a.png", [16, 0])];
  const { page, errors } = await openInBrowser({
    pixels: true,
    settings: FLAT,
    nodes,
    files: { "a.png": png(["r.", "r."], 32) },
  });
  await panelsOf(page).run("profiler.overdraw");
  await page.locator(".profiler-legend").waitFor();
  expect(
    await layersAt(
      page,
      [-56, -32, -8, 8, 32].map((x) => [x, 10, 0]),
    ),
  ).toEqual([0, 1, 2, 2, 1]);
  expect(errors).toEqual([]);
});
