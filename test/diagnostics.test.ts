import { expect, test } from "vitest";
import { openInBrowser, waitForEditor } from "./support/browser.ts";
import { dockOf } from "./support/dock.ts";
import { panelsOf } from "./support/panels.ts";
import { viewOf } from "./support/view.ts";

const crate = (id, more) => ({ id, name: `Crate ${id}`, components: { Shape: {} }, ...more });
const showTab = (page, name) => page.getByRole("tab", { name }).click();
const badge = (page, name) =>
  page
    .getByRole("tab", { name })
    .locator(".level-badge")
    .evaluateAll((all) => all.map((one) => one.dataset.aside));

const NOISY = `import { commands, defineCommand, definePlugin } from "plinth-editor";
const flood = defineCommand({ id: "noisy.flood", title: "Flood", run({ editor: { log } }) {
  log.error("Rare <b>trouble</b>", { node: "far" });
  for (let turn = 0; turn < 5000; turn++) { log.info("Tick " + turn); log.warn("Again"); }
} });
const fail = defineCommand({ id: "noisy.fail", title: "Fail", run() {
  throw new Error("Boom");
} });
export default definePlugin({ activate: (context) => context.add(commands, flood, fail) });`;

async function openConsole() {
  const opened = await openInBrowser({
    nodes: [crate("near"), crate("far", { position: [300, 0, 0] })],
    files: { "plugins/noisy/commands.ts": NOISY },
  });
  const { page } = opened;
  await showTab(page, "Console");
  const lines = () => page.locator(".console-text").allTextContents();
  const enter = async (line) => {
    await page.getByRole("textbox", { name: "Prompt" }).click();
    await page.keyboard.type(line);
    await page.keyboard.press("Enter");
  };
  return { ...opened, ...panelsOf(page), lines, enter };
}

test("the Console weathers a flood, filters and searches, and its nodes are links", async () => {
  const { page, errors, run, lines, button, selection } = await openConsole();
  await run("noisy.flood");
  await expect.poll(async () => (await lines()).slice(-2)).toEqual(["Tick 4999", "Again"]);
  expect((await lines()).length).toBeLessThan(30);
  expect(await page.locator(".toast").allTextContents()).toEqual(["Rare <b>trouble</b>", "Again×5000"]);
  expect([await badge(page, "Console"), await button("Messages").textContent()]).toEqual([["2"], "2000"]);

  await page.getByRole("searchbox", { name: "Search messages" }).fill("tick 4321");
  await expect.poll(lines).toEqual(["Tick 4321"]);
  await page.keyboard.press("Escape");
  await button("Messages").click();
  await expect.poll(lines).toEqual(["Rare <b>trouble</b>", "Again"]);
  expect(await page.getByRole("log").locator(".level-badge").textContent()).toBe("×5000");

  for (const _ of [1, 2]) await button("Dismiss").first().click();
  await page.getByRole("log").getByRole("button", { name: "Crate far" }).click();
  const view = viewOf(page);
  await view.idle();
  expect(await selection()).toEqual(["far"]);
  const [at, middle] = [await view.at([300, 0.5, 0]), await view.within(0.5, 0.5)];
  expect(Math.hypot(at.x - middle.x, at.y - middle.y)).toBeLessThan(3);
  expect(errors).toEqual([]);
});

test("the prompt runs scripts, links its answers and keeps its history through a reload", async () => {
  const { page, errors, lines, enter, field, selection } = await openConsole();
  const last = async () => (await lines()).at(-1);
  await enter('await plinth.node("far").position');
  await expect.poll(last).toBe("[300, 0, 0]");
  await enter("tree");
  await page.getByRole("log").getByRole("button", { name: "#near" }).click();
  await expect.poll(selection).toEqual(["near"]);
  await enter('plinth.run("noisy.fail")');
  await page.getByRole("log").getByText("Details").click();
  await page.getByRole("log").getByRole("button", { name: "plugins/noisy/commands.ts:7" }).click();
  await expect.poll(() => page.locator(".text-bar").textContent()).toContain("plugins/noisy/commands.ts:7");

  await waitForEditor(page);
  await page.reload();
  await waitForEditor(page);
  await showTab(page, "Console");
  await field("Prompt").fill("half");
  const seen = [];
  for (const key of ["ArrowUp", "ArrowUp", "ArrowDown", "ArrowDown"]) {
    await page.keyboard.press(key);
    seen.push(await field("Prompt").inputValue());
  }
  expect(seen).toEqual(['plinth.run("noisy.fail")', "tree", 'plinth.run("noisy.fail")', "half"]);
  expect(errors).toEqual([]);
});

test("Problems follows edits, goes to a node, and fixes one or all", async () => {
  const flat = Array.from({ length: 300 }, (_, index) => crate(`f${index}`, { scale: [1, 0, 1] }));
  const nodes = [...flat, { id: "lost", name: "Lost", components: { Shape: { material: { res: "gone" } } } }];
  const { page, errors } = await openInBrowser({ nodes });
  const { button, selection, history, run } = panelsOf(page);
  await expect.poll(() => badge(page, "Problems")).toEqual(["301"]);
  await showTab(page, "Problems");
  const rows = page.getByRole("listbox", { name: "Findings" }).getByRole("option");
  await rows.filter({ hasText: "Lost" }).click();
  await expect.poll(selection).toEqual(["lost"]);
  expect(await rows.count()).toBeLessThan(30);
  await page.keyboard.press("End");
  await expect.poll(selection).toEqual(["f299"]);
  await button("Set the zeros to 1").click();
  await expect.poll(() => badge(page, "Problems")).toEqual(["300"]);
  await page.getByRole("searchbox", { name: "Search problems" }).fill("scale");
  await button("Fix all 299").click();
  await page.getByText("No problem matches").waitFor();
  expect((await history()).slice(-2)).toEqual(["Set the zeros to 1", "Set the zeros to 1 (299 problems)"]);
  await run("edit.undo");
  await expect.poll(() => badge(page, "Problems")).toEqual(["300"]);
  await run("scene.new");
  await page.getByText("No problems").waitFor();
  expect(errors).toEqual([]);
});

test("History jumps by pointer and keys, marks the saved step and follows the tab", async () => {
  const { page, errors } = await openInBrowser({ nodes: [crate("a")] });
  const { run, node } = panelsOf(page);
  await page.evaluate(async () => {
    for (let value = 1; value <= 200; value++) {
      await window.plinth.run("node.set", { ids: ["a"], path: "position.x", value });
      if (value === 198) await window.plinth.run("scene.save");
    }
  });
  await showTab(page, "History");
  const rows = page.getByRole("listbox", { name: "Steps" }).getByRole("option");
  const x = async () => (await node("a")).position[0];
  await rows.filter({ hasText: "saved" }).click();
  await expect.poll(x).toBe(198);
  expect(await page.evaluate(() => window.plinth.dirty)).toBe(false);
  expect(await page.locator("[data-undone]").count()).toBe(2);
  expect(await rows.count()).toBeLessThan(30);
  for (const [key, expected] of [
    ["ArrowUp", 197],
    ["Home", 0],
    ["ArrowDown", 1],
    ["End", 200],
  ]) {
    await page.keyboard.press(key);
    await expect.poll(x).toBe(expected);
  }
  await run("scene.new");
  await page.getByText("No steps yet").waitFor();
  expect(errors).toEqual([]);
});

test("the Console works in a window of its own", async () => {
  const { page, errors, selection } = await openConsole();
  const opened = page.waitForEvent("popup");
  await dockOf(page).fromTabMenu("Console", "Pop Out");
  const view = await opened;
  await view
    .getByRole("textbox", { name: "Prompt" })
    .fill('for (let n = 0; n < 3; n++) await plinth.run("noisy.flood"); "far"');
  await view.keyboard.press("Enter");
  const answer = view.locator('[data-prompt="output"]').getByRole("button", { name: "far" });
  await answer.click();
  await expect.poll(selection).toEqual(["far"]);
  expect(errors).toEqual([]);
});
