import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openInBrowser, openPage, waitForEditor } from "./support/browser.ts";
import {
  filesIn,
  MAIN_SCENE,
  startPlinth,
  temporaryFolder,
  temporaryProject,
  writeFiles,
} from "./support/cli.ts";
import { faultyDisk } from "./support/faults.ts";
import { CRATE, panelsOf } from "./support/panels.ts";
import { differenceOf, pictureOf } from "./support/pictures.ts";
import { viewOf } from "./support/view.ts";

const nodes = [{ id: "a", name: "Crate", components: { Shape: {} } }];
const rename = (page, value) => panelsOf(page).run("node.set", { ids: ["a"], path: "name", value });
const banner = (page, text) => page.locator(".banner").filter({ hasText: text });

function journalled(folder) {
  const journals = join(folder, ".plinth/journal");
  try {
    const names = existsSync(journals) ? filesIn(journals).filter((name) => name.endsWith(".journal")) : [];
    return names.map((name) => readFileSync(join(journals, name), "utf8")).join("");
  } catch {
    // One went while they were being read.
    return journalled(folder);
  }
}

async function restore(page, file = MAIN_SCENE) {
  await banner(page, `${file} has unsaved work`).getByRole("button", { name: "Restore" }).click();
  await banner(page, file).waitFor({ state: "detached" });
  await viewOf(page).idle();
}

test("a reload straight after an edit, and a killed tab, both offer the work of scenes and tools", async () => {
  const files = { "notes.md": "Dig", "red.material.json": '{"plinth":1,"type":"Material"}' };
  const { page, folder, url, errors } = await openInBrowser({ nodes, files });
  const [view, { run, button }] = [viewOf(page), panelsOf(page)];
  page.on("dialog", (dialog) => dialog.accept());
  await run("terrain.create", { size: 128 });
  await run("selection.set", { ids: ["a"] });
  await view.lookAt([6, 6, 6]);
  await view.drag("move.x", [60, 20]);
  const reloaded = page.waitForEvent("load");
  const wanted = await page.evaluate(async () => {
    await window.plinth.run("terrain.stroke", {
      tool: "sculpt",
      points: [[64, 0, 64]],
      brush: { radius: 30 },
    });
    location.reload();
    return window.plinth.sceneText();
  });
  await reloaded;
  await waitForEditor(page);
  expect(await view.text()).not.toBe(wanted);
  await restore(page);
  expect(await view.text()).toBe(wanted);

  await run("asset.open", { path: "notes.md" });
  await page.locator(".cm-content").click();
  await page.keyboard.type(" deep");
  await run("asset.open", { path: "red.material.json" });
  await page.getByRole("textbox", { name: "Roughness", exact: true }).fill("0.125");
  await page.keyboard.press("Enter");
  await expect.poll(() => journalled(folder)).toMatch(/Dig deep.*0\.125|0\.125.*Dig deep/s);
  expect(await button("Restore").count()).toBe(0);

  // Another browser: it is offered nothing while the first is alive.
  const other = (await openPage(url, { pixels: false })).page;
  await waitForEditor(other);
  expect(await panelsOf(other).run("recovery.list")).toEqual([]);
  expect(errors).toEqual([]);
  const crashed = page.waitForEvent("crash");
  (await page.context().newCDPSession(page)).send("Page.crash").catch(() => undefined);
  await crashed;
  await expect.poll(async () => (await panelsOf(other).run("recovery.list")).length).toBe(3);
  rmSync(join(folder, "notes.md"));
  await restore(other);
  expect(await viewOf(other).text()).toBe(wanted);
  await restore(other, "red.material.json");
  await restore(other, "notes.md");
  await other.locator(".cm-content").getByText("Dig deep").waitFor();
  await other.locator(".save-chip").click();
  // The text's file is not the one that the work began from.
  await panelsOf(other).button("Overwrite").click();
  await expect.poll(() => journalled(folder)).toBe("");
  const saved = (path) => readFileSync(join(folder, path), "utf8");
  expect([saved(MAIN_SCENE), saved("notes.md")]).toEqual([wanted, "Dig deep"]);
  expect(JSON.parse(saved("red.material.json")).roughness).toBe(0.125);
  expect(filesIn(join(folder, "scene-data"))).toHaveLength(4);
});

test("without its server the editor says so and keeps the work, and it rejoins only its own project", async () => {
  const env = { PLINTH_CONFIG_DIR: temporaryFolder() };
  const { page, folder, url, stopServer } = await openInBrowser({ nodes, env });
  const { run, card, button } = panelsOf(page);
  const serve = (project) => startPlinth(project, ["--port", new URL(url).port], { env });
  // The model is still loading, for its card and for a node, when the server goes.
  let [requests, endRequests] = [0, undefined];
  const gone = new Promise((resolve) => {
    endRequests = resolve;
  });
  const isModel = ({ searchParams }) => searchParams.get("path") === "crate.glb";
  await page.route(isModel, async (route) => {
    requests++;
    await gone;
    await route.continue();
  });
  writeFiles(folder, { "crate.glb": CRATE });
  await card("crate").waitFor();
  await page.evaluate(() => void window.plinth.run("node.add", { instance: { path: "crate.glb" } }));
  await expect.poll(() => requests).toBeGreaterThan(1);
  await stopServer();
  endRequests();
  await banner(page, "The Plinth server has stopped").waitFor();
  const broken = async () => (await run("problems.list")).filter(({ check }) => check === "broken-instance");
  await expect.poll(broken).toHaveLength(1);
  expect(await card("crate").getAttribute("data-tip-note")).not.toContain("server");
  await rename(page, "While away");
  await run("panel.show", { id: "particle-properties" });
  await page.getByText("Particles stopped working").waitFor();

  const elsewhere = temporaryProject();
  const stranger = await serve(elsewhere);
  await banner(page, "no longer this project's").waitFor();
  await stranger.stop();
  expect(journalled(elsewhere)).toBe("");

  const second = await serve(folder);
  await page.locator(".banner").waitFor({ state: "detached" });
  await expect.poll(() => journalled(folder)).toContain("While away");
  await card("crate").locator("img").waitFor();
  await expect.poll(broken).toEqual([]);
  await button("Try Again").click();
  await page.getByText("No effect is selected").waitFor();
  await run("particles.add", { preset: "basic" });
  await expect
    .poll(() => page.locator(".vfx-panel").evaluate((panel) => getComputedStyle(panel).display))
    .toBe("flex");
  // Its code is fetched on first use, which needs the new server's cookie.
  await panelsOf(page).run("asset.open", { path: "plinth.json" });
  await panelsOf(page).run("scene.save");
  expect(readFileSync(join(folder, MAIN_SCENE), "utf8")).toContain("While away");

  // The page closes before the server is back, so only the browser has this edit.
  await second.stop();
  await rename(page, "Only in the browser");
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto("about:blank");
  await page.goto((await serve(folder)).url);
  await waitForEditor(page);
  await restore(page);
  expect((await panelsOf(page).node("a")).name).toBe("Only in the browser");
});

test("a full disk shows in the save and the journal, which both mend, as does a journal that is deleted", async () => {
  const disk = faultyDisk();
  const { page, folder } = await openInBrowser({ nodes, env: disk.env });
  await rename(page, "First");
  await expect.poll(() => journalled(folder)).toContain("First");
  disk.set("ENOSPC");
  await rename(page, "Second");
  await banner(page, "the disk is full").waitFor();
  await page.locator(".save-chip").click();
  await page.locator(".save-error").filter({ hasText: "the disk is full" }).waitFor();
  expect(await page.locator(".save-chip").textContent()).toBe("unsaved");
  disk.set();
  await page.locator(".banner").waitFor({ state: "detached" });
  rmSync(join(folder, ".plinth/journal"), { recursive: true });
  await rename(page, "Third");
  await expect.poll(() => journalled(folder)).toContain("Third");

  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await banner(page, MAIN_SCENE).getByRole("button", { name: "Discard" }).click();
  await expect.poll(() => journalled(folder)).toBe("");
  expect(filesIn(join(folder, ".plinth/trash/journal"))).toHaveLength(1);
});

test("an effect that a panel could not save is saved when the server is back, and outlives a reload on a full disk", async () => {
  const [disk, path] = [faultyDisk(), "fire.particle-effect.json"];
  const env = { ...disk.env, PLINTH_CONFIG_DIR: temporaryFolder() };
  const { page, folder, url, stopServer } = await openInBrowser({
    nodes: [{ id: "fire", components: { Particles: { effect: { path } } } }],
    files: { [path]: '{"plinth":1,"id":"res_0123456789ab","type":"ParticleEffect"}' },
    env,
  });
  const { run, button } = panelsOf(page);
  const saved = () => JSON.parse(readFileSync(join(folder, path), "utf8")).duration;
  const setDuration = async (value) => {
    await page.getByRole("textbox", { name: "Duration", exact: true }).fill(value);
    await page.keyboard.press("Enter");
  };
  await run("selection.set", { ids: ["fire"] });
  await run("particles.edit");
  await page.getByRole("textbox", { name: "Duration", exact: true }).waitFor();
  await viewOf(page).idle();
  await stopServer();
  await setDuration("6");
  await button("unsaved").waitFor();
  expect(await button("unsaved").getAttribute("data-tip-note")).toContain(path);
  await startPlinth(folder, ["--port", new URL(url).port], { env });
  await expect.poll(saved).toBe(6);
  await button("saved").waitFor();
  await viewOf(page).idle();

  disk.set("EACCES");
  await setDuration("5");
  await button("unsaved").waitFor();
  disk.set();
  await button("unsaved").click();
  await button("saved").waitFor();
  expect(saved()).toBe(5);
  await viewOf(page).idle();

  disk.set("ENOSPC");
  await setDuration("7");
  await banner(page, "the disk is full").waitFor();
  await page.reload();
  await waitForEditor(page);
  await restore(page, path);
  disk.set();
  await page.locator(".save-chip").click();
  await expect.poll(saved).toBe(7);
  await page.locator(".banner").waitFor({ state: "detached" });
  await expect.poll(() => journalled(folder)).toBe("");
});

test("a lost context comes back by itself with the same picture, and with the edits made meanwhile", async () => {
  const mirror = { id: "mirror", type: "Material", metalness: 1, roughness: 0.1 };
  const { page, errors } = await openInBrowser({
    nodes: [
      { id: "a", position: [2, 0, 0], components: { Shape: {} } },
      { id: "ball", components: { Shape: { kind: "sphere", size: [2, 2, 2], material: { res: "mirror" } } } },
      { id: "probe", position: [0, 3, 0], components: { ReflectionProbe: {} } },
      { id: "lamp", position: [3, 2, 2], components: { PointLight: { shadows: true } } },
    ],
    resources: [mirror],
    pixels: true,
    viewport: { width: 900, height: 600 },
  });
  const [view, { run }] = [viewOf(page), panelsOf(page)];
  const canvas = page.getByRole("application", { name: "Scene view" }).locator("canvas").first();
  const picture = () => view.idle().then(() => pictureOf(canvas));
  await view.lookAt([2, 3, 4], [1, 1, 0]);
  const before = await picture();
  await run("node.set", { ids: ["a"], path: "hidden", value: true });
  expect(differenceOf(before, await picture())).toBeGreaterThan(0.01);
  await canvas.evaluate(async (element) => {
    const back = new Promise((resolve) => element.addEventListener("webglcontextrestored", resolve));
    element.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
    await window.plinth.run("edit.undo");
    await window.plinth.idle();
    await back;
  });
  expect(differenceOf(before, await picture())).toBe(0);
  await view.drag(await view.within(0.25, 0.5), [120, 40]);
  expect(await panelsOf(page).selection()).toContain("ball");
  expect(errors).toEqual([]);
});

test("a browser without WebGL2 gets a page that says so", async () => {
  const { url } = await startPlinth(temporaryProject({ nodes }));
  const { page } = await openPage("about:blank");
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind === "webgl2" ? null : getContext.call(this, kind, options);
    };
  });
  await page.goto(url);
  await page.getByRole("heading", { name: "Plinth needs WebGL2" }).waitFor();
  expect(await page.getByRole("alert").textContent()).toContain("hardware acceleration");
});
