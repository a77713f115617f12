import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DIST, ROOT, toolScript } from "../scripts/processes.mjs";
import { openInBrowser } from "./support/browser.ts";
import { MAIN_SCENE, temporaryFolder, writeFiles } from "./support/cli.ts";
import { dockOf } from "./support/dock.ts";
import { panelsOf } from "./support/panels.ts";
import { outcome } from "./support/plugins.ts";
import { distance, viewOf } from "./support/view.ts";

const EXAMPLE = join(ROOT, "examples/plugins/playtest");
const CHECKLIST = "assets/Monday.ToDo";
const BOOKMARKS = { 1: [8, 6, 8], 2: [-9, 4, 3] };

const linesOf = async (locator) => (await locator.ariaSnapshot()).split("\n").map((line) => line.trim());

/** The steps of a designer's day with the example, each with real pointer and key events. */
function designerAt(page) {
  const panels = panelsOf(page);
  const view = viewOf(page);
  const dock = dockOf(page);
  const landmark = () => view.at([2, 1, -1]);
  const landmarks = {};

  async function pressInView(key) {
    await page.getByRole("application", { name: "Scene view" }).focus();
    await page.keyboard.press(key);
    await view.idle();
  }

  async function menuEntries() {
    const entries = [];
    for (const name of ["Tools", "Window"]) {
      await panels.choose(name);
      entries.push(...(await page.getByRole("menu").locator(".menu-item").allInnerTexts()));
      await page.keyboard.press("Escape");
    }
    return entries;
  }

  async function paletteEntries() {
    const entries = [];
    for (const query of [">flag", ">checklist"]) {
      await page.keyboard.press("Control+k");
      await page.getByRole("combobox").fill(query);
      entries.push(...(await page.getByRole("dialog").getByRole("option").allInnerTexts()));
      await page.keyboard.press("Escape");
    }
    return entries;
  }

  async function keymapRows() {
    await panels.choose("Edit", "Keymap");
    await panels.panel("Keymap").getByRole("rowheader").first().waitFor();
    const rows = await panels.panel("Keymap").getByRole("row").allInnerTexts();
    await panels.button("Close Keymap").click();
    return rows;
  }

  return {
    pressInView,
    async storeBookmarks() {
      for (const [slot, eye] of Object.entries(BOOKMARKS)) {
        await view.lookAt(eye);
        await pressInView(`Shift+Digit${slot}`);
        landmarks[slot] = await landmark();
      }
    },
    expectViewAt: (slot) =>
      expect.poll(async () => distance(await landmark(), landmarks[slot])).toBeLessThan(0.5),
    async openChecklist() {
      await dock.tab("Assets").click();
      await panels.panel("Assets").getByRole("treeitem", { name: "assets" }).click();
      await panels.card("Monday.ToDo").dblclick();
    },
    async importFile(name, text) {
      await dock.tab("Assets").click();
      const chooser = page.waitForEvent("filechooser");
      await panels.button("Import").click();
      await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    },
    /** Every place in the interface that the example adds to. */
    snapshot: async () => ({
      toolbar: await linesOf(page.getByRole("toolbar", { name: "Modes and tools" })),
      tabs: await page.getByRole("tab").evaluateAll((tabs) => tabs.map((tab) => tab.ariaLabel)),
      menus: await menuEntries(),
      palette: await paletteEntries(),
      keymap: await keymapRows(),
      styles: await page.evaluate(() =>
        [...document.styleSheets, ...document.adoptedStyleSheets]
          .flatMap((sheet) => Array.from(sheet.cssRules, (rule) => rule.selectorText ?? ""))
          .filter((selector) => selector.includes("playtest")),
      ),
    }),
  };
}

test("a plugin from outside loads live, works, and leaves nothing behind", async () => {
  const { page, folder, errors } = await openInBrowser({
    files: { [CHECKLIST]: "Monday\n[ ] Widen the door\n[ ] Light the stairs\n" },
  });
  const { button, choose, nodes, panel, selection } = panelsOf(page);
  const view = viewOf(page);
  const { tab } = dockOf(page);
  const designer = designerAt(page);
  const onDisk = (path) => existsSync(join(folder, path)) && readFileSync(join(folder, path), "utf8");
  const mode = () => page.evaluate(() => window.plinth.mode);
  const textEditor = page.getByRole("textbox", { name: "Monday.ToDo" });

  // Before it is loaded, the file is plain text.
  await designer.storeBookmarks();
  await designer.openChecklist();
  expect(await textEditor.innerText()).toContain("[ ] Widen the door");
  await button("Close Monday.ToDo").click();
  const before = await designer.snapshot();

  cpSync(EXAMPLE, join(folder, "plugins/playtest"), { recursive: true });
  await button("Flag").waitFor();
  const loaded = await designer.snapshot();
  for (const place of Object.keys(before)) expect(loaded[place], place).not.toEqual(before[place]);

  // The mode takes 2, and leaves 1 to its bookmark.
  await button("Flag").click();
  await designer.pressInView("1");
  await designer.expectViewAt(1);
  await view.click([2, 0, 0]);
  await page.keyboard.press("2");
  await button("Planting ideas").waitFor();
  await view.click([-2, 0, 0]);
  await designer.expectViewAt(1);
  const flags = (await nodes()).sort((a, b) => b.position[0] - a.position[0]);
  expect(flags.map((flag) => [Math.round(flag.position[0]), flag.components.Flag.kind])).toEqual([
    [2, "bug"],
    [-2, "idea"],
  ]);

  // The panel selects a flag.
  await tab("Flags").click();
  await button("bug: no note").click();
  await expect.poll(selection).toEqual([flags[0].id]);

  // The importer converts a file.
  await designer.importFile("tuesday.txt", "Too dark\n\nFell off the bridge\n");
  await expect.poll(() => onDisk("assets/tuesday.todo")).toBe("[ ] Too dark\n[ ] Fell off the bridge\n");

  // The checklist opens in place of the text editor, and saves.
  await designer.openChecklist();
  await page.getByRole("checkbox", { name: "Widen the door" }).click();
  expect(await textEditor.count()).toBe(0);
  await page.keyboard.press("Control+s");
  await expect.poll(() => onDisk(CHECKLIST)).toBe("Monday\n[x] Widen the door\n[ ] Light the stairs\n");

  // It is unloaded with its mode active, its panel in front and its editor open.
  await tab("Flags").click();
  const scene = await view.text();
  expect(await mode()).toBe("flag");
  await choose("Tools", "Plugins");
  await panel("Plugins").getByRole("button", { name: "Unload" }).click();
  await expect.poll(mode).toBe("select");
  await button("Close Plugins").click();

  expect(await designer.snapshot()).toEqual(before);
  expect(await page.locator(".playtest-list").count()).toBe(0);
  for (const command of ["mode.flag", "playtest.switchKind"])
    expect(await outcome(page, command)).toMatch(/no command/i);

  await designer.pressInView("2");
  await designer.expectViewAt(2);
  await page.keyboard.press("Control+s");
  await expect.poll(() => onDisk(MAIN_SCENE)).toBe(scene);

  await designer.importFile("wednesday.txt", "Stuck in a wall\n");
  await page.locator(".toast").filter({ hasText: "wednesday.txt" }).waitFor();
  expect(onDisk("assets/wednesday.todo")).toBe(false);

  await designer.openChecklist();
  expect(await textEditor.innerText()).toContain("[x] Widen the door");
  expect(errors).toEqual([]);
});

test("the example passes a strict type check against the built declarations", () => {
  const paths = { "*": [join(ROOT, "node_modules/@types/*"), join(ROOT, "node_modules/*")] };
  const compilerOptions = { module: "preserve", jsx: "react-jsx", strict: true, skipLibCheck: true, paths };
  const cwd = temporaryFolder({
    "tsconfig.json": JSON.stringify({ compilerOptions, include: ["playtest"] }),
  });
  const installed = join(cwd, "node_modules/plinth-editor");
  writeFiles(installed, { "package.json": readFileSync(join(ROOT, "package.json")) });
  cpSync(join(DIST, "types"), join(installed, "dist/types"), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(installed, "node_modules"), "junction");
  cpSync(EXAMPLE, join(cwd, "playtest"), { recursive: true });
  const check = [toolScript("typescript", "tsc"), "--noEmit"];
  expect(spawnSync(process.execPath, check, { cwd, encoding: "utf8" })).toMatchObject({
    status: 0,
    stdout: "",
  });
});
