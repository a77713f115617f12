import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { openInBrowser, waitForEditor } from "./support/browser.ts";
import { temporaryFolder } from "./support/cli.ts";
import { CRATE, panelsOf } from "./support/panels.ts";
import { answering, outcome, pluginFiles } from "./support/plugins.ts";

const box = (id, x) => ({ id, name: id, position: [x, 0, 0], components: { Shape: {} } });
const idle = (page) => page.evaluate(() => window.plinth.idle());
const lookFrom = (page, eye) => page.evaluate((from) => window.plinth.view.lookAt(from, [0, 0, 0]), eye);
const probe = async (page) => {
  await idle(page);
  const { x, y } = await page.evaluate(() => window.plinth.view.toScreen([2, 1, 3]));
  return [Math.round(x), Math.round(y)];
};

/** A key as another layout sends it. */
async function pressAs(page, key, code, modifiers = 0) {
  const session = await page.context().newCDPSession(page);
  for (const type of ["rawKeyDown", "keyUp"])
    await session.send("Input.dispatchKeyEvent", { type, key, code, modifiers });
  await session.detach();
}
const CTRL = 2;
const SHIFT = 8;

const BRUSHES = pluginFiles("brushes", {
  "editor.tsx": `
    let count = 0;
    ${answering("brush.two", "++count")}${answering("brush.count", "count")}
    const Panel = () => <button type="button">Palette of brushes</button>;
    ui.addMode(context, { id: "brush", title: "Brush", icon: "box", Panel, keys: [{ chord: "2", command: "brush.two" }] });`,
});

it("stores and recalls views by digit, except the digit that a focused mode claims", async () => {
  const { page, errors } = await openInBrowser({ nodes: [box("a", 0)], files: BRUSHES });
  const { button, row } = panelsOf(page);
  const views = [];
  for (const [digit, eye] of [
    ["1", [9, 4, 0]],
    ["2", [0, 5, 9]],
  ]) {
    await lookFrom(page, eye);
    views.push(await probe(page));
    await page.keyboard.press(`Shift+Digit${digit}`);
  }
  await idle(page);
  await page.reload();
  await waitForEditor(page);

  await row("a").click();
  await button("Brush").click();
  await page.keyboard.press("1");
  await page.keyboard.press("2");
  expect([await probe(page), await outcome(page, "brush.count")]).toEqual([views[0], 1]);
  await button("Palette of brushes").click();
  await page.keyboard.press("2");
  expect([await probe(page), await outcome(page, "brush.count")]).toEqual([views[0], 2]);

  await row("a").click();
  await page.keyboard.press("2");
  expect([await probe(page), await outcome(page, "brush.count")]).toEqual([views[1], 2]);
  await button("Select").first().click();
  expect(await button("Palette of brushes").count()).toBe(0);
  await pressAs(page, "&", "Digit1");
  expect(await probe(page)).toEqual(views[0]);
  await pressAs(page, "3", "Digit3", SHIFT);
  await page.getByText("Stored view 3").waitFor();
  expect(errors).toEqual([]);
});

it("undoes on AZERTY, QWERTZ and Cyrillic, and takes no shortcut from a field", async () => {
  const { page } = await openInBrowser({ nodes: [box("a", 0)] });
  const { run, nodes, row, history } = panelsOf(page);
  for (const [key, code] of [
    ["z", "KeyW"],
    ["z", "KeyY"],
    ["я", "KeyZ"],
  ]) {
    await run("node.add", { id: "extra" });
    await pressAs(page, key, code, CTRL);
    expect((await nodes()).length).toBe(1);
  }
  await row("a").click();
  const before = [await history(), await probe(page)];
  await page.getByRole("searchbox", { name: "Search assets" }).click();
  for (const key of [
    "f",
    "l",
    "Shift+Digit1",
    "1",
    "Backspace",
    "Delete",
    "End",
    "Control+a",
    "Control+d",
    "Control+z",
  ]) {
    await page.keyboard.press(key);
  }
  expect([await history(), await probe(page)]).toEqual(before);
});

it("gives the Hierarchy and Assets each their own Delete", async () => {
  const { page, folder } = await openInBrowser({
    nodes: [box("a", 0), { id: "crate", instance: { path: "assets/crate.glb" } }],
    files: { "assets/crate.glb": CRATE },
  });
  const { row, card, button, nodes } = panelsOf(page);
  await row("a").click();
  await card("crate").click();
  await page.keyboard.press("Delete");
  await page.getByRole("dialog").getByText("Used by scenes/main.scene.json.").waitFor();
  await button("Cancel").click();
  expect((await nodes()).length).toBe(2);

  await row("a").click();
  await page.keyboard.press("Delete");
  expect([(await nodes()).length, existsSync(join(folder, "assets/crate.glb"))]).toEqual([1, true]);

  await card("crate").click();
  await page.keyboard.press("Delete");
  await button("Move to Trash").click();
  await card("crate").waitFor({ state: "detached" });
  expect([(await nodes()).length, existsSync(join(folder, "assets/crate.glb"))]).toEqual([1, false]);
});

it("searches, rebinds, shows conflicts and refuses the browser's chords in the keymap editor", async () => {
  const settings = temporaryFolder({ "settings.json": '{\n  // Mine\n  "other": 1\n}\n' });
  const { page, errors } = await openInBrowser({
    nodes: [box("a", 0)],
    files: BRUSHES,
    env: { PLINTH_CONFIG_DIR: settings },
  });
  const { choose, button, field, row, node } = panelsOf(page);
  const search = page.getByRole("searchbox", { name: "Search by name or key" });
  const keyRow = (text) => page.getByRole("row").filter({ has: page.getByText(text, { exact: true }) });
  await choose("Edit", "Keymap…");

  // The mode has never been entered.
  await search.fill("brush mode");
  await keyRow("brush.two").getByRole("button", { name: "2", exact: true }).click();
  await field("Chord as text").fill("ctrl+w");
  await page.getByText("Ctrl+W can't be bound. The browser keeps it to close the tab.").waitFor();
  expect(await button("Bind").isDisabled()).toBe(true);
  await field("Press the keys").click();
  await page.keyboard.press("Control+3");
  await page.getByText("The browser keeps it to switch tabs.").waitFor();
  await page.keyboard.press("j");
  await page.keyboard.press("Enter");

  await keyRow("mode.brush").getByRole("button", { name: "Add a key" }).click();
  await page.keyboard.press("l");
  await page.getByText("Conflict: it already runs Lock").waitFor();
  await button("Keep Both").click();
  await search.fill("");
  await button("Conflicts (2)").click();
  await keyRow("node.lock").getByText("It runs Brush Mode.").waitFor();
  await idle(page);
  expect(readFileSync(join(settings, "settings.json"), "utf8")).toContain("// Mine");

  await page.reload();
  await waitForEditor(page);
  await page.evaluate(() => document.activeElement.blur());
  for (const key of ["l", "j", "2"]) await page.keyboard.press(key);
  expect([await page.evaluate(() => window.plinth.mode), await outcome(page, "brush.count")]).toEqual([
    "brush",
    1,
  ]);

  await choose("Help", "Keys");
  await button("Reset All").click();
  await page
    .getByRole("dialog", { name: "Reset all keys?" })
    .getByRole("button", { name: "Reset All" })
    .click();
  await page.getByRole("tab", { name: "Keymap" }).click({ button: "middle" });
  await row("a").click();
  await page.keyboard.press("l");
  expect([(await node("a")).locked, errors]).toEqual([true, []]);
});

it("opens the palette over commands, nodes and assets with Ctrl+K", async () => {
  const { page, errors } = await openInBrowser({
    nodes: [box("a", 0), { ...box("b", 3), name: "<b>North</b> gate" }],
    files: { ...BRUSHES, "notes/gate ideas.txt": "portcullis" },
  });
  const { selection, nodes } = panelsOf(page);
  const run = async (text) => {
    await page.keyboard.press("Control+k");
    await page.keyboard.type(text);
    await page.keyboard.press("Enter");
    await idle(page);
  };
  await page.keyboard.press("Control+k");
  await page.keyboard.type("gate");
  const options = page.getByRole("dialog").getByRole("option");
  expect(await options.allTextContents()).toEqual(["gate ideas.txtnotes", "<b>North</b> gate"]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect.poll(selection).toEqual(["b"]);

  await panelsOf(page).row("a").click();
  await run("brush mode");
  await page.keyboard.press("2");
  expect([await page.evaluate(() => window.plinth.mode), await outcome(page, "brush.count")]).toEqual([
    "brush",
    1,
  ]);
  await run("create sphere");
  expect((await nodes()).map(({ name }) => name)).toContain("Sphere");
  await run("/ideas");
  await page.getByRole("textbox", { name: "notes/gate ideas.txt" }).getByText("portcullis").waitFor();
  expect(errors).toEqual([]);
});

it("keeps the scene from keys that are pressed in a tool, and counts the tool's work as unsaved", async () => {
  const { page, folder } = await openInBrowser({ nodes: [box("a", 0)], files: { "notes.txt": "" } });
  const { run, row, history, field, button } = panelsOf(page);
  await row("a").click();
  const steps = await history();
  await run("asset.open", { path: "notes.txt" });
  await field("notes.txt").pressSequentially("abc");
  await page.getByRole("tab", { name: "notes.txt" }).click();
  for (const key of ["Control+z", "l", "Control+d", "Control+x", "Delete"]) await page.keyboard.press(key);
  expect([await history(), await field("notes.txt").textContent()]).toEqual([steps, ""]);
  await page.keyboard.press("Control+Shift+z");
  await button("unsaved").click();
  await button("saved").waitFor();
  expect(readFileSync(join(folder, "notes.txt"), "utf8")).toBe("abc");
});

it("searches from the palette in a pop-out, and opens a file beside the scenes there", async () => {
  const { page } = await openInBrowser({ nodes: [box("a", 0)], files: { "notes.txt": "portcullis" } });
  const opened = page.waitForEvent("popup");
  await panelsOf(page).run("panel.popOut", { id: "scene" });
  const popup = await opened;
  await popup.getByRole("application", { name: "Scene view" }).click({ position: { x: 20, y: 200 } });
  await popup.keyboard.press("Control+k");
  await popup.keyboard.type("notes.txt");
  expect(await popup.getByRole("combobox").inputValue()).toBe("notes.txt");
  await popup.keyboard.press("Enter");
  await popup.getByRole("textbox", { name: "notes.txt" }).getByText("portcullis").waitFor();
});
