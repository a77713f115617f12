import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openInBrowser, waitForEditor } from "./support/browser.ts";
import { filesIn, MAIN_SCENE, writeFiles } from "./support/cli.ts";
import { panelsOf } from "./support/panels.ts";

const nodes = [{ id: "crate", name: "Crate" }];
const namesIn = (folder, path) =>
  JSON.parse(readFileSync(join(folder, path), "utf8")).nodes.map(({ name }) => name);

test("the chip shows and makes saves, failed saves and conflicts", async () => {
  const { page, folder, stopServer } = await openInBrowser({ nodes });
  const { row, field, button, run } = panelsOf(page);
  const chip = page.locator(".save-chip");
  const rename = (value) => run("node.set", { ids: ["crate"], path: "name", value });
  expect(await chip.textContent()).toBe("saved");

  await rename("One");
  expect(await chip.textContent()).toBe("unsaved");
  expect(await page.title()).toBe("• main – Test – Plinth");
  await chip.click();
  await page.locator(".save-glow").waitFor({ state: "attached" });
  expect(await chip.textContent()).toBe("saved");
  expect(namesIn(folder, MAIN_SCENE)).toEqual(["One"]);

  await row("One").click();
  await field("Name").fill("Two");
  await page.keyboard.press("ControlOrMeta+s");
  await expect.poll(() => namesIn(folder, MAIN_SCENE)).toEqual(["Two"]);
  await waitForEditor(page);

  // The edit comes first, because a scene with no unsaved work would simply follow the file.
  await rename("Three");
  writeFiles(folder, { [MAIN_SCENE]: JSON.stringify({ plinth: 1, nodes: [{ id: "x", name: "Theirs" }] }) });
  const question = page.getByRole("dialog", { name: "The file has changed on disk" });
  await question.getByRole("button", { name: "Cancel" }).click();
  await chip.click();
  await question.waitFor();
  await page.keyboard.press("Delete");
  await page.keyboard.press("Escape");
  expect(namesIn(folder, MAIN_SCENE)).toEqual(["Theirs"]);
  expect(await page.locator(".save-error").textContent()).toContain("has changed on disk");
  await chip.click();
  await button("Keep Mine").click();
  await expect.poll(() => chip.textContent()).toBe("saved");
  expect(namesIn(folder, MAIN_SCENE)).toEqual(["Three"]);
  expect(await page.locator(".save-error").count()).toBe(0);

  await stopServer();
  await rename("Four");
  await chip.click();
  await page.locator(".save-error").waitFor();
  expect(await chip.textContent()).toBe("unsaved");
  expect(await page.locator(".toast[data-level=error]").textContent()).toContain("main was not saved");

  const warning = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await warning).type()).toBe("beforeunload");
  await (await warning).accept();
});

test("scenes are made, saved as, switched, pasted between and closed", async () => {
  const { page, folder, url, errors } = await openInBrowser({ nodes });
  const { row, rowNames, field, button } = panelsOf(page);
  const titles = () =>
    page.locator(".scene-tab-title [data-aside]").evaluateAll((all) => all.map((one) => one.dataset.aside));
  await row("Crate").click();
  await page.keyboard.press("ControlOrMeta+c");
  await button("New Scene").click();
  expect(await titles()).toEqual(["main", "Untitled"]);
  await page.keyboard.press("ControlOrMeta+v");
  await expect.poll(rowNames).toEqual(["Crate"]);

  await page.keyboard.press("ControlOrMeta+s");
  await field("Path in the project").fill("../outside");
  expect(await page.getByRole("dialog").getByRole("alert").textContent()).toContain("outside the project");
  await field("Path in the project").fill("scenes/cave");
  await page.keyboard.press("Enter");
  await expect.poll(titles).toEqual(["main", "cave"]);
  expect(namesIn(folder, "scenes/cave.scene.json")).toEqual(["Crate"]);

  await page.getByRole("menuitem", { name: "Edit" }).click();
  await page.getByRole("menuitem", { name: "Duplicate" }).click();
  await expect.poll(rowNames).toEqual(["Crate", "Crate 2"]);
  expect(await page.locator(".last-action").textContent()).toBe("Last action: Duplicate Crate");
  await button("main").click();
  expect(await rowNames()).toEqual(["Crate"]);
  await page.getByRole("tab", { name: "Scene" }).press("ArrowRight");
  await expect.poll(rowNames).toEqual(["Crate", "Crate 2"]);
  await page.keyboard.press("ArrowLeft");
  await expect.poll(rowNames).toEqual(["Crate"]);
  await button("Close cave").click();
  await button("Cancel").click();
  expect(await titles()).toEqual(["main", "cave"]);
  await page.locator(".scene-tab").last().click({ button: "middle" });
  await button("Discard Changes").click();
  await expect.poll(titles).toEqual(["main"]);

  await page.keyboard.press("ControlOrMeta+o");
  await page.getByRole("dialog").getByRole("searchbox").fill("cav");
  await page.keyboard.press("Enter");
  await expect.poll(titles).toEqual(["main", "cave"]);

  // Opened after the copy, so only the system's clipboard can have the nodes.
  const second = await page.context().newPage();
  await second.goto(url);
  await waitForEditor(second);
  await second.keyboard.press("ControlOrMeta+v");
  await expect.poll(panelsOf(second).rowNames).toEqual(["Crate", "Crate 2"]);
  expect(errors).toEqual([]);
});

test("an unreadable scene leaves a working editor and is logged, and an unreadable project gets a page", async () => {
  const { page, folder } = await openInBrowser({ files: { [MAIN_SCENE]: '{"plinth": 1, "nodes": [' } });
  const { panel, button, run, rowNames } = panelsOf(page);
  expect(await page.locator(".banner").textContent()).toContain(MAIN_SCENE);
  await run("node.add", { name: "Still works" });
  expect(await rowNames()).toEqual(["Still works"]);
  await run("edit.undo");

  await page.evaluate(() => reportError(new Error("Unforeseen")));
  await page.locator(".toast", { hasText: "Unforeseen" }).getByRole("button", { name: "Dismiss" }).click();
  expect(
    await page.getByRole("tab", { name: "Console" }).locator(".level-badge").getAttribute("data-aside"),
  ).toBe("2");
  await page.getByRole("tab", { name: "Console" }).click();
  await page.keyboard.press("Delete");
  await panel("Console").getByText("Details").waitFor();
  expect(await panel("Console").getByRole("log").textContent()).toMatch(
    /main\.scene\.json.*Unforeseen.*Details/s,
  );
  await button("Clear").click();
  expect(await panel("Console").textContent()).toContain("No messages");

  await button("New Scene").hover();
  expect(await page.getByRole("tooltip").textContent()).toMatch(/^New Scene(Alt|Option)\+N$/);
  const pinchZooms = await panel("Inspector").evaluate((element) =>
    element.dispatchEvent(new WheelEvent("wheel", { ctrlKey: true, bubbles: true, cancelable: true })),
  );
  expect(pinchZooms).toBe(false);

  rmSync(join(folder, "plinth.json"));
  await page.reload();
  expect(await page.getByRole("alert").textContent()).toContain("has no plinth.json");
});

test("slow work shows in the status bar and can be cancelled", async () => {
  const { page, folder } = await openInBrowser();
  const { button } = panelsOf(page);
  await page.evaluate(() => {
    const data = new DataTransfer();
    for (const name of ["one.glb", "two.glb"]) data.items.add(new File([], name));
    File.prototype.arrayBuffer = () =>
      new Promise((resolve) => {
        window.finishReading = () => resolve(new ArrayBuffer(0));
      });
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer: data, bubbles: true }));
  });
  await page.getByRole("progressbar", { name: "Reading files" }).waitFor();
  await button("Cancel").click();
  await page.evaluate(() => window.finishReading());
  await page.getByText("The import was cancelled").waitFor();
  expect(filesIn(folder)).toEqual(["plinth.json", MAIN_SCENE]);
});

test("panels are docked by their tabs, and a scrolled list keeps its place", async () => {
  const many = Array.from({ length: 200 }, (_, index) => ({ id: `n${index}` }));
  const { page, errors } = await openInBrowser({ nodes: many });
  const { panel, row, rowNames, run, pointAt } = panelsOf(page);
  await run("selection.set", { ids: ["n150"] });
  const [top] = await rowNames();
  await pointAt(page.getByRole("tab", { name: "Hierarchy" }));
  await page.mouse.down();
  await pointAt(panel("Inspector"), 0.5, 0.7);
  await pointAt(panel("Inspector"), 0.5, 0.04);
  await pointAt(panel("Inspector"), 0.5, 0.1);
  await page.mouse.up();
  await expect.poll(async () => (await panel("Hierarchy").boundingBox()).x).toBeGreaterThan(600);
  const tree = page.getByRole("tree", { name: "Nodes" });
  await expect.poll(() => tree.evaluate((element) => element.scrollTop)).toBeGreaterThan(2000);
  await row(top).click();
  expect(await row(top).getAttribute("aria-selected")).toBe("true");
  expect(errors).toEqual([]);
});

/** Runs in the page. The names of modes that don't show, and the hints that have dropped out of the status bar. */
function unseenWords() {
  const names = [...document.querySelectorAll(".modes .button-label")];
  const hints = [...document.querySelectorAll(".hint")];
  return [
    ...names.filter((name) => !name.checkVisibility({ opacityProperty: true })),
    ...hints.filter((hint) => hint.offsetTop !== hints[0].offsetTop),
  ].map((element) => element.textContent);
}

test("no mode wraps the bar, loses its name or drops a hint, on either side of the widths where icons go", async () => {
  const { page } = await openInBrowser();
  const bar = page.getByRole("toolbar", { name: "Modes and tools" });
  const { height } = await bar.boundingBox();
  for (const mode of ["select", "blockout", "terrain", "foliage", "paint", "navmesh"]) {
    await page.evaluate((id) => window.plinth.run(id), `mode.${mode}`);
    for (const width of [1280, 1556, 1756]) {
      await page.setViewportSize({ width, height: 720 });
      expect((await bar.boundingBox()).height, `${mode} at ${width}`).toBe(height);
      expect(await page.evaluate(unseenWords), `${mode} at ${width}`).toEqual([]);
    }
  }
});
