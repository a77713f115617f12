import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../scripts/processes.mjs";
import { openInBrowser, openPage } from "./support/browser.ts";
import { filesIn, MAIN_SCENE, plinth, temporaryFolder, temporaryProject } from "./support/cli.ts";
import { expectClose } from "./support/editor-driver.ts";
import { serveFiles } from "./support/file-server.ts";
import { floor, WALL } from "./support/navmesh.ts";
import { panelsOf } from "./support/panels.ts";
import { scriptText } from "./support/runs.ts";
import { viewOf } from "./support/view.ts";

const [, PATROL] = /```ts\n(.+?)```/s.exec(readFileSync(join(ROOT, "docs/navmesh.md"), "utf8"));

test("a navmesh is baked in a Worker, shown, tested, made stale and walked, by pointer and keys", async () => {
  const { page, errors } = await openInBrowser({
    nodes: [floor(), WALL],
    pixels: true,
    viewport: { width: 1100, height: 600 },
  });
  const view = viewOf(page);
  const { panel, button, run, nodes, history } = panelsOf(page);
  const status = panel("Navmesh").first().getByRole("status").first();
  const isTinted = async (place) => (await view.pixels(place, 3)).every(([red, , blue]) => blue > red + 50);
  const workers = [];
  page.on("worker", (worker) => workers.push(worker.url()));
  await view.lookAt([0, 24, 16]);
  await view.moveTo([0, 0, 8]);
  await page.keyboard.press("Shift+6");
  await page.keyboard.press("Shift+N");
  await status.getByText("Not baked").waitFor();
  expect(
    await page.evaluate(() =>
      performance.getEntriesByType("resource").some(({ name }) => name.includes("recast")),
    ),
  ).toBe(false);

  await page.keyboard.press("b");
  await status.getByText("Up to date").waitFor();
  expect([workers, await isTinted([6, 0, -4.5])]).toEqual([[expect.stringContaining("bake-worker")], true]);
  await view.click([-5, 0, 7]);
  await view.click([5, 0, 7]);
  await page.getByText("Path: 10.0 m").waitFor();
  expect(await view.shows("#ffbb38", [0, 0, 7])).toBe(true);

  // An exclusion in the gap, widened by its handle, closes the way.
  await page.keyboard.press("3");
  await view.click([-2, 0, 4]);
  await view.click([2, 0, 8]);
  await view.drag("size.z", [0, 10], { before: () => page.keyboard.type("7") });
  await status.getByText("Stale").waitFor();
  await button("Bake").click();
  await page.getByText("Path: Blocked").waitFor();

  await page.keyboard.press("4");
  await view.click([-3, 0, -6]);
  await view.click([3, 0, -6]);
  await page.keyboard.press("b");
  await page.getByText("m, 1 link").waitFor();
  await page.keyboard.press("5");
  await view.click([-7, 0, -2]);
  await view.click([7, 0, -2]);
  await status.getByText("Up to date").waitFor();

  // A digit that is no tool's still recalls its bookmark.
  const before = await view.at([0, 0, 0]);
  await view.lookAt([9, 20, 9], [4, 0, 0]);
  await page.keyboard.press("6");
  await expect.poll(async () => Math.round((await view.at([0, 0, 0])).x - before.x) + 0).toBe(0);

  await run("mode.select");
  expect(await isTinted([6, 0, -4.5])).toBe(false);
  await run("navmesh.show");
  expect(await isTinted([6, 0, -4.5])).toBe(true);

  const agent = (await nodes()).find(({ name }) => name === "Nav Agent");
  await run("simulate.start");
  await run("simulate.step", { steps: 400 });
  expectClose(await view.worldPosition(agent.id), agent.components.NavAgent.point, 1);
  await run("simulate.stop");

  await run("mode.navmesh");
  await run("node.set", { ids: ["floor"], path: "components.Shape.size", value: [2000, 1, 2000] });
  const steps = await history();
  await button("Bake").click();
  await expect
    .poll(() => page.getByRole("progressbar", { name: "Bake", exact: true }).evaluate(({ value }) => value))
    .toBeGreaterThan(0);
  await panel("Navmesh").first().getByRole("button", { name: "Cancel" }).click();
  await button("Bake").waitFor();
  expect([await history(), errors]).toEqual([steps, []]);
});

test("the command line bakes and checks it, and the documented patrol walks its round in a built game", async () => {
  const post = (id, position) => ({ id, position, groups: ["post"] });
  const folder = temporaryProject({
    nodes: [
      floor(),
      WALL,
      post("a", [5, 0, 0]),
      post("b", [0, 3, 0]),
      post("c", [-5, 0, -8]),
      {
        id: "guard",
        position: [-5, 0, 0],
        components: { NavAgent: { speed: 30 }, Patrol: {}, Reporter: {} },
      },
    ],
    files: {
      "scripts/patrol.ts": PATROL,
      "scripts/reporter.ts": scriptText(
        "Reporter",
        'ready: (self) => self.world.on("arrived", () => console.log("at", Math.round(self.position.x))),',
      ),
      "bake.mjs":
        'export default async ({ run }) => { await run("navmesh.bake"); await run("scene.save"); };',
    },
  });
  expect(plinth(["run", folder, join(folder, "bake.mjs")]).status).toBe(0);
  expect(JSON.parse(plinth(["check", folder, "--json"]).stdout)).toEqual([]);
  expect(readFileSync(join(folder, MAIN_SCENE), "utf8")).toContain("block:");
  const out = temporaryFolder();
  expect(plinth(["build", folder, "-o", out]).status).toBe(0);
  expect(filesIn(out).filter((path) => /recast|rapier/.test(path))).toEqual([
    expect.stringContaining("recast"),
  ]);

  const { page, errors } = await openPage("about:blank", {
    viewport: { width: 240, height: 160 },
    pixels: false,
  });
  const said = [];
  page.on("console", (message) => message.text().includes("at ") && said.push(message.text()));
  await page.goto((await serveFiles(out)).url);
  await expect.poll(() => said.slice(0, 3)).toEqual(["at 5", "at -5", "at 5"]);
  expect(errors).toEqual([]);
});

test("a navmesh that takes several frames to show comes in whole, with nothing else asking for a frame", async () => {
  const { page, errors } = await openInBrowser({
    nodes: [floor()],
    pixels: true,
    viewport: { width: 1100, height: 600 },
  });
  const [view, { run }] = [viewOf(page), panelsOf(page)];
  await view.lookAt([0, 24, 16]);
  await run("navmesh.bake");
  await view.idle();
  // Each reading of the clock now uses up a frame's time for making tiles.
  await page.evaluate(() => {
    let now = performance.now();
    performance.now = () => (now += 100);
  });
  await run("navmesh.show");
  const tinted = [];
  for (const x of [-5.5, 5.5])
    for (const z of [-4.5, 4.5])
      tinted.push((await view.pixels([x, 0, z], 5)).some(([red, , blue]) => blue > red + 50));
  expect([tinted, errors]).toEqual([Array(4).fill(true), []]);
});
