import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openInBrowser, waitForEditor } from "./support/browser.ts";
import { writeFiles } from "./support/cli.ts";
import { dockOf } from "./support/dock.ts";
import { panelsOf } from "./support/panels.ts";

const LAYOUT = ".plinth/layout.json";
const nodes = [{ id: "crate", name: "Crate" }];

test("panels stack, split and float by dragging, and the project keeps the layout", async () => {
  const { page, folder, errors } = await openInBrowser({ nodes });
  const { panel, pointAt, row, selection } = panelsOf(page);
  const { tab, stacks, reload, fromTabMenu, choose } = dockOf(page);
  const initial = await stacks();
  expect(existsSync(join(folder, ".plinth"))).toBe(false);
  const drag = async (name, target, across, down) => {
    await pointAt(tab(name));
    await page.mouse.down();
    await pointAt(target, 0.5, 0.7);
    await pointAt(target, across, down);
    await pointAt(target, across, down + 0.01);
    await page.mouse.up();
  };

  await drag("Console", panel("Inspector"), 0.5, 0.5);
  await expect.poll(stacks).toHaveProperty(["Inspector + Console"]);
  await drag("Assets", panel("Scene"), 0.9, 0.5);
  await expect.poll(async () => (await stacks()).Assets[0]).toBeGreaterThan(500);

  const docked = (await stacks()).Hierarchy;
  await fromTabMenu("Hierarchy", "Float");
  await page.locator(".dv-resize-container").waitFor();
  const [x, y, width, height] = (await stacks()).Hierarchy;
  const grip = await pointAt(panel("Hierarchy").locator(".dv-void-container"));
  await page.mouse.down();
  await page.mouse.move(grip.x + 1, grip.y);
  await page.mouse.move(grip.x - 199, grip.y + 50, { steps: 3 });
  await page.mouse.up();
  const moved = (await stacks()).Hierarchy;
  expect(moved).toEqual([expect.closeTo(x - 200, -1), expect.closeTo(y + 50, -1), width, height]);
  await row("Crate").click();
  expect(await selection()).toEqual(["crate"]);
  await page.keyboard.press("ControlOrMeta+z");
  await expect.poll(selection).toEqual([]);

  const arranged = await stacks();
  for (let time = 0; time < 2; time++) {
    await reload();
    expect(await stacks()).toEqual(arranged);
  }
  expect(readFileSync(join(folder, ".plinth/.gitignore"), "utf8")).toBe("*\n");

  await fromTabMenu("Hierarchy", "Dock");
  await expect.poll(async () => (await stacks()).Hierarchy).toEqual(docked);
  await choose("Window", "Layout", "Reset Layout");
  await expect.poll(stacks).toEqual(initial);
  expect(errors).toEqual([]);
});

test("a hidden panel comes back to its place, and a double click maximises", async () => {
  const { page, errors } = await openInBrowser({ nodes });
  const { button, run, panel } = panelsOf(page);
  const { tab, stacks, reload, fromTabMenu, choose } = dockOf(page);
  const initial = await stacks();

  await fromTabMenu("Hierarchy", "Hide");
  await panel("Assets").getByRole("button", { name: "Panel options" }).click();
  await choose("Hide");
  await expect
    .poll(async () => Object.keys(await stacks()).sort())
    .toEqual(["Console + Problems + History", "Inspector", "Scene + Game"]);
  await reload();
  expect((await stacks())["Scene + Game"][0]).toBe(initial.Hierarchy[0]);
  await choose("Window", "Hierarchy");
  await choose("Window", "Assets");
  await expect.poll(stacks).toEqual(initial);
  await choose("Window", "Console");
  await panel("Console").waitFor();
  expect(await stacks()).toEqual(initial);
  await tab("Assets").click();

  await tab("Inspector").dblclick();
  await expect.poll(stacks).toEqual({ Inspector: [4, initial.Inspector[1], 1272, initial.Inspector[3]] });
  await tab("Inspector").dblclick();
  await expect.poll(stacks).toEqual(initial);
  await page.getByRole("application", { name: "Scene view" }).click();
  await page.keyboard.press("Shift+Space");
  await expect.poll(async () => Object.keys(await stacks())).toEqual(["Scene + Game"]);
  await button("Restore").click();
  await expect.poll(stacks).toEqual(initial);

  await run("panel.float", { id: "console" });
  const floating = await stacks();
  await run("panel.hide", { id: "console" });
  await run("panel.show", { id: "console" });
  expect(await stacks()).toEqual(floating);
  await expect(run("panel.show", { id: "nope" })).rejects.toThrow('There is no panel "nope"');

  for (const id of ["scene", "game", "hierarchy", "inspector", "assets", "console", "problems", "history"])
    await run("panel.hide", { id });
  await page.getByText("No panel is docked").waitFor();
  await reload();
  expect(Object.keys(await stacks())).toEqual(["Scene"]);
  expect(errors).toEqual([]);
});

test("layouts are named, preset and deleted", async () => {
  const { page, errors } = await openInBrowser({ nodes });
  const { field, run } = panelsOf(page);
  const { stacks, reload, choose } = dockOf(page);
  const menu = page.getByRole("banner").getByRole("button", { name: "Layout" });
  const fromMenu = (label) => menu.click().then(() => choose(label));

  await fromMenu("Wide View");
  await expect.poll(async () => Object.keys(await stacks())).toEqual(["Scene", "Hierarchy", "Inspector"]);
  await run("panel.float", { id: "console" });
  const mine = await stacks();
  await fromMenu("Save Layout As…");
  await field("Name").fill("<b>Mine</b>");
  await page.keyboard.press("Enter");
  await page.getByText("Saved the layout").waitFor();
  await fromMenu("Set Dressing");
  await expect.poll(async () => (await stacks())["Assets + Console"]?.[2]).toBe(480);

  await reload();
  await fromMenu("<b>Mine</b>");
  await expect.poll(stacks).toEqual(mine);
  await fromMenu("Delete Layout…");
  await page.getByRole("option", { name: "<b>Mine</b>" }).click();
  await waitForEditor(page);
  await expect(run("layout.load", { name: "<b>Mine</b>" })).rejects.toThrow("There are: none");
  expect(errors).toEqual([]);
});

test("the Shading, VFX and Scene presets open their panels, and close the others", async () => {
  const { page, errors } = await openInBrowser({ nodes });
  const { stacks, choose } = dockOf(page);
  const presets = {
    Shading: ["Hierarchy", "Inspector", "Scene", "Shaders + Assets + Problems"],
    VFX: ["Hierarchy", "Particle Timeline + Assets + Console", "Particles + Inspector", "Scene + Game"],
    Scene: ["Assets + Console + Problems + History", "Hierarchy", "Inspector", "Scene + Game"],
  };
  for (const [title, shown] of Object.entries(presets)) {
    await page.getByRole("banner").getByRole("button", { name: "Layout" }).click();
    await choose(title);
    await expect.poll(async () => Object.keys(await stacks()).sort()).toEqual(shown);
  }
  expect(errors).toEqual([]);
});

test("a damaged layout falls back to the default, says so, and spares the named ones", async () => {
  const { page, folder, errors } = await openInBrowser({ nodes });
  const { run } = panelsOf(page);
  const { stacks, reload } = dockOf(page);
  const initial = await stacks();
  await run("layout.preset", { id: "wide" });
  await run("layout.save", { name: "Kept" });
  const wide = await stacks();
  await waitForEditor(page);
  const good = readFileSync(join(folder, LAYOUT), "utf8");

  const damaged = [
    good.slice(0, 90),
    good.replaceAll(/"size":[\d.]+,/g, ""),
    good.replace('["inspector"]', '["inspector","scene"]'),
  ];
  for (const text of damaged) {
    writeFiles(folder, { [LAYOUT]: text });
    await reload();
    expect(await stacks()).toEqual(initial);
    expect(await page.locator(".toast").textContent()).toContain(`${LAYOUT} is damaged`);
    expect(readFileSync(join(folder, `${LAYOUT}.damaged`), "utf8")).toBe(text);
  }
  await reload();
  expect(await page.locator(".toast").count()).toBe(0);
  await run("layout.load", { name: "Kept" });
  expect(await stacks()).toEqual(wide);
  expect(errors).toEqual([]);
});

/** The share of the dock that docked stacks cover. All but the gutters should be. */
function coveredShare(page) {
  return page.locator(".dock").evaluate((dock) => {
    const areaOf = (element) =>
      element.getBoundingClientRect().width * element.getBoundingClientRect().height;
    const docked = [...dock.querySelectorAll(".dv-groupview:has(.dv-tab)")].filter(
      (group) => !group.closest(".dv-resize-container"),
    );
    return docked.length === 0 ? 1 : docked.reduce((sum, group) => sum + areaOf(group), 0) / areaOf(dock);
  });
}

test("no run of panel commands leaves a hole in the dock or loses a panel", async () => {
  const { page, errors } = await openInBrowser({ nodes });
  const { run } = panelsOf(page);
  const ids = ["scene", "game", "hierarchy", "inspector", "assets", "console", "problems", "history"];
  const verbs = ["hide", "hide", "show", "float", "dock", "dock", "maximise", "save"];
  let seed = 7;
  const pick = (list) => {
    seed = (seed * 48271) % 2147483647;
    return list[seed % list.length];
  };
  const hidden = new Set();
  const steps = [];
  for (let step = 0; step < 80; step++) {
    const [verb, id] = [pick(verbs), pick(ids)];
    steps.push(`${verb} ${id}`);
    if (verb === "save") {
      for (const command of ["layout.save", "layout.load"]) await run(command, { name: "Run" });
    } else {
      if (verb === "maximise") await run("panel.dock", { id });
      await run(`panel.${verb}`, { id });
      hidden[verb === "hide" ? "add" : "delete"](id);
    }
    expect(await page.locator(".dv-tab").count(), steps.join(", ")).toBe(ids.length - hidden.size);
    expect(await coveredShare(page), steps.join(", ")).toBeCloseTo(0.98, 1);
  }
  expect(errors).toEqual([]);
});

test("a layout with senseless sizes or stray names still shows every panel", async () => {
  const { page, folder, errors } = await openInBrowser({ nodes });
  const { run } = panelsOf(page);
  await run("layout.save", { name: "Odd" });
  const path = ".plinth/named-layouts.json";
  const good = readFileSync(join(folder, path), "utf8");
  const odd = [
    good.replaceAll(/"(size|width|height)":[\d.]+/g, '"$1":0'),
    good.replaceAll(/"(activeView|activeGroup)":"\w+"/g, '"$1":"gone"'),
    good.replaceAll(/"views":\["\w+"/g, (views) => `${views.slice(0, -1)}-gone"`),
    good.replace(
      '"floatingGroups":[]',
      '"floatingGroups":[{"data":{"id":"f","views":[]},"position":{"width":0,"height":0}}]',
    ),
  ];
  for (const text of odd) {
    expect(text).not.toBe(good);
    writeFiles(folder, { [path]: text });
    await run("layout.load", { name: "Odd" });
    expect(await page.locator(".dv-tab").count(), text).toBe(8);
    expect(await page.locator(".panel").count(), text).toBe(4);
    expect(await coveredShare(page), text).toBeCloseTo(0.98, 1);
  }
  expect(errors).toEqual([]);
});
