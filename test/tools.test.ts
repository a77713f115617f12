import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openInBrowser, waitForEditor } from "./support/browser.ts";
import { dockOf } from "./support/dock.ts";
import { NOTES_PLUGIN } from "./support/notes-plugin.ts";
import { CRATE, panelsOf } from "./support/panels.ts";

const project = {
  nodes: [{ id: "crate", name: "Crate" }],
  files: { "plugins/notes/editor.tsx": NOTES_PLUGIN, "Plan.NOTE": "Dig" },
};

test("a plugin's tool opens a file, saves by its own key, and guards unsaved work", async () => {
  const { page, folder, errors } = await openInBrowser(project);
  const { card, field, button, run, panel } = panelsOf(page);
  const { stacks, tab, reload } = dockOf(page);
  const initial = await stacks();
  const onDisk = () => readFileSync(join(folder, "Plan.NOTE"), "utf8");
  const unsaved = tab("Plan.NOTE").getByRole("img", { name: "not saved" });

  await card("Plan.NOTE").dblclick();
  await field("Note").waitFor();
  expect(await stacks()).toMatchObject({
    "Scene + Game + Plan.NOTE": expect.anything(),
    Count: [272, 433, 680, 130],
  });
  await page.keyboard.press("End");
  await page.keyboard.type(" deep");
  await unsaved.waitFor();
  await page.keyboard.press("ControlOrMeta+s");
  await unsaved.waitFor({ state: "detached" });
  expect(onDisk()).toBe("Dig deep");
  expect(await field("Note").evaluate((element) => element.matches(":focus"))).toBe(true);

  await run("asset.open", { path: "scenes/main.scene.json" });
  await page.getByRole("application", { name: "Scene view" }).waitFor();
  const key = await run("asset.open", { path: "Plan.NOTE", line: 4 });
  expect(await panel("Count").textContent()).toContain("8 letters, line 4");
  const arranged = await stacks();
  await reload();
  expect(await stacks()).toEqual(arranged);

  await tab("Plan.NOTE").click();
  await field("Note").fill("Fill in");
  await expect(run("tool.close", { key })).rejects.toThrow("has unsaved changes");
  const warning = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  await (await warning).dismiss();
  await button("Close Plan.NOTE").click();
  await button("Cancel").click();
  await tab("Plan.NOTE").click({ button: "middle" });
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await expect.poll(stacks).toEqual(initial);
  expect(onDisk()).toBe("Fill in");

  // Closing straight after a save waits for that, and has nothing to ask.
  await run("asset.open", { path: "Plan.NOTE" });
  await field("Note").fill("Done");
  await page.evaluate(
    (args) => Promise.all(["tool.save", "tool.close"].map((id) => window.plinth.run(id, args))),
    { key },
  );
  expect(onDisk()).toBe("Done");
  expect(errors).toEqual([]);
});

test("all that a plugin docked goes with it, and comes back to the same place", async () => {
  const { page, errors } = await openInBrowser(project);
  const { field, run, button } = panelsOf(page);
  const { stacks, choose, tab, reload } = dockOf(page);
  const names = async () => Object.keys(await stacks()).sort();
  expect(await tab("Board").count()).toBe(0);
  await choose("Window", "Layout", "Writing");
  await expect.poll(names).toEqual(["Assets", "Board", "Hierarchy", "Scene"]);
  expect(await tab("Board").textContent()).toBe("Board7");
  await button("Annotate").click();
  await page.getByText("Red pen").waitFor();
  await button("Select").first().click();
  await expect.poll(names).toContain("Hierarchy");

  await run("asset.open", { path: "Plan.NOTE" });
  await field("Note").fill("Unsaved");
  await choose("Tools", "Clock");
  await choose("Tools", "Clock");
  await page.locator(".dv-resize-container").getByText("Noon").waitFor();
  await waitForEditor(page);
  expect(await tab("Clock").count()).toBe(1);
  const arranged = await stacks();

  await run("plugin.unload", { name: "notes" });
  await expect.poll(names).toEqual(["Assets", "Hierarchy", "Scene"]);
  await expect(run("layout.preset", { id: "writing" })).rejects.toThrow("no layout preset");
  await choose("Tools");
  await page.getByRole("menu").waitFor();
  expect(await page.getByRole("menuitem", { name: "Clock" }).count()).toBe(0);
  await page.keyboard.press("Escape");
  for (let time = 0; time < 2; time++) {
    await run("plugin.load", { name: "notes" });
    await waitForEditor(page);
    await expect.poll(stacks).toEqual(arranged);
    expect(await field("Note").inputValue()).toBe("Unsaved");
  }
  await run("tool.save", { key: "note:Plan.NOTE" });
  await reload();
  expect(await stacks()).toEqual(arranged);
  expect(errors).toEqual([]);
});

test("drags are typed, modals wait their turn, and a panel that throws says so in place", async () => {
  const { page } = await openInBrowser(project);
  const { run, card, row, pointAt, button, panel } = panelsOf(page);
  const target = (name) => page.getByRole("status", { name, exact: true });
  const received = () => panel("Board").getByRole("status").allTextContents();
  const drag = async (source, name) => {
    await pointAt(source);
    await page.mouse.down();
    await pointAt(target(name), 0.3);
    await pointAt(target(name));
    await page.mouse.up();
  };
  await run("panel.show", { id: "board" });
  await drag(page.getByText("A word"), "Files");
  await drag(card("Plan.NOTE"), "Words");
  await drag(row("Crate"), "Words");
  expect(await received()).toEqual(["nothing", "nothing", "nothing"]);
  await drag(page.getByText("A word"), "Words");
  await drag(card("Plan.NOTE"), "Files");
  await drag(row("Crate"), "Rows");
  await expect.poll(received).toEqual(["hello", "Plan.NOTE", "crate"]);

  await button("Ask Twice").click();
  await page.getByRole("dialog", { name: "First" }).waitFor();
  expect(await page.locator(".modal").count()).toBe(1);
  await page.keyboard.press("Escape");
  await page.getByRole("dialog", { name: "Second" }).getByRole("button").click();

  await run("panel.hide", { id: "board" });
  await page.evaluate(() => Object.assign(window, { broken: true }) && undefined);
  await run("panel.show", { id: "board" });
  expect(await panel("Board").getByRole("alert").textContent()).toContain("The board fell");
  await page.evaluate(() => Object.assign(window, { broken: false }) && undefined);
  await button("Try Again").click();
  await page.getByText("A word").waitFor();
});

test("the model viewer has a world and a camera of its own, and draws only on demand", async () => {
  const files = { "assets/Crate.GLB": CRATE, "assets/cracked.glb": "not a model" };
  const { page, errors } = await openInBrowser({ pixels: true, files });
  const { card, button, run, pointAt, history, nodes, panel } = panelsOf(page);
  const { choose, stacks } = dockOf(page);
  const preview = page.getByRole("application", { name: "Preview" });
  const picture = async () => (await preview.screenshot()).toString("base64");
  const sceneCamera = () => page.evaluate(() => window.plinth.view.toScreen([1, 0, 0]));
  const cameraBefore = await sceneCamera();
  await expect(run("asset.open", { path: "assets/cracked.glb" })).rejects.toThrow("cracked.glb");

  await card("Crate").click({ button: "right" });
  await choose("Open");
  await preview.waitFor();
  await expect.poll(async () => (await stacks()).Details[2]).toBe(300);
  expect(await panel("Details").textContent()).toMatch(/Triangles540/);
  await waitForEditor(page);
  const seen = [await picture()];
  const expectNewPicture = async () => {
    await expect.poll(async () => seen.includes(await picture())).toBe(false);
    seen.push(await picture());
  };

  const { x, y } = await pointAt(preview);
  await page.mouse.down();
  await page.mouse.move(x + 80, y + 10);
  await page.mouse.up();
  await expectNewPicture();
  await button("Floor").click();
  await expectNewPicture();
  await button("Free").click();
  await page.keyboard.down("s");
  await expectNewPicture();
  await page.keyboard.up("s");

  const clearsOverFrames = await preview.locator("canvas").evaluate(async (canvas) => {
    const frames = async (count) => {
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
    };
    await frames(2);
    const context = canvas.getContext("webgl2");
    let clears = 0;
    context.clear = () => clears++;
    await frames(5);
    delete context.clear;
    return clears;
  });
  expect(clearsOverFrames).toBe(0);
  expect([await sceneCamera(), await history()]).toEqual([cameraBefore, []]);

  await button("Place in Scene").click();
  await expect.poll(nodes).toMatchObject([{ instance: { path: "assets/Crate.GLB" } }]);
  await preview.click();
  await page.keyboard.press("Alt+w");
  await preview.waitFor({ state: "detached" });
  expect(await page.locator(".dv-resize-container").count()).toBe(0);
  expect(errors).toEqual([]);
});
