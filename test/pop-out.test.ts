import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openInBrowser, waitForEditor } from "./support/browser.ts";
import { dockOf } from "./support/dock.ts";
import { NOTES_PLUGIN } from "./support/notes-plugin.ts";
import { panelsOf } from "./support/panels.ts";

const nodes = [
  { id: "crate", name: "Crate", components: { Shape: { size: [4, 4, 4] } } },
  { id: "props", name: "Props" },
];

async function popOut(page, errors, name) {
  const opened = page.waitForEvent("popup");
  await dockOf(page).fromTabMenu(name, "Pop Out");
  const view = await opened;
  view.setDefaultTimeout(15_000);
  view.on("pageerror", (error) => errors.push(error.message));
  view.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await view.locator(".panel").waitFor();
  await view.waitForFunction(() => getComputedStyle(document.body).userSelect === "none");
  return view;
}

test("a popped-out panel has its own menus, tooltips, drags, keys and theme, and comes home", async () => {
  const { page, errors } = await openInBrowser({ nodes });
  const { node, history } = panelsOf(page);
  const { stacks, reload } = dockOf(page);
  const initial = await stacks();
  const view = await popOut(page, errors, "Hierarchy");
  const { row, rowNames, pointAt, field, button } = panelsOf(view);
  expect(await stacks()).not.toHaveProperty("Hierarchy");

  await row("Crate").click({ button: "right" });
  await view.getByRole("menu").waitFor();
  expect(await page.getByRole("menu").count()).toBe(0);
  await view.keyboard.press("ArrowDown");
  await view.keyboard.press("ArrowDown");
  const highlighted = view.locator("[role=menuitem][data-highlighted]");
  await expect
    .poll(() => highlighted.textContent())
    .toBe(await view.locator("[role=menuitem]:not([data-disabled])").nth(1).textContent());
  await view.getByRole("menuitem", { name: "Duplicate" }).click();
  await expect.poll(rowNames).toContain("Crate 2");
  await view.keyboard.press("ControlOrMeta+z");
  await expect.poll(rowNames).toEqual(["Crate", "Props"]);

  await row("Props").click();
  await view.keyboard.press("F2");
  await field("New name").waitFor();
  await view.keyboard.type("Well");
  await view.keyboard.press("Enter");
  await expect.poll(async () => (await history()).at(-1)).toMatch(/name|Rename/);
  expect(await node("props")).toMatchObject({ name: "Well", locked: false });

  await pointAt(row("Crate"));
  await view.mouse.down();
  await pointAt(row("Well"));
  await view.locator(".tree-caption").waitFor();
  await view.mouse.up();
  await expect.poll(async () => (await node("crate")).parent).toBe("props");

  await button("Panel options").hover();
  expect(await view.getByRole("tooltip").textContent()).toBe("Panel options");

  await page.evaluate(() => {
    document.documentElement.dataset.sample = "on";
    document.documentElement.style.setProperty("--void", "rgb(1, 2, 3)");
  });
  await expect
    .poll(() =>
      view.evaluate(() => [
        document.documentElement.dataset.sample,
        getComputedStyle(document.body).backgroundColor,
      ]),
    )
    .toEqual(["on", "rgb(1, 2, 3)"]);

  await view.close();
  await expect.poll(stacks).toEqual(initial);
  await popOut(page, errors, "Inspector");
  // A page that is leaving may not get another write through, so the layout as it stands must do.
  await page.evaluate(async () => {
    await window.plinth.idle();
    addEventListener(
      "beforeunload",
      () => Object.assign(window, { fetch: () => new Promise(() => undefined) }),
      true,
    );
  });
  await reload();
  await page.getByRole("button", { name: "Discard" }).click();
  await expect.poll(stacks).toEqual(initial);
  expect(errors).toEqual([]);
});

test("the scene view draws, picks and asks in a window of its own, and goes on when that closes", async () => {
  const { page, errors } = await openInBrowser({ nodes });
  const { run, selection } = panelsOf(page);
  const { stacks } = dockOf(page);
  const initial = await stacks();
  const frames = () => waitForEditor(page).then(() => page.evaluate(() => window.plinth.stats().frames));
  const expectToDraw = async (x) => {
    const before = await frames();
    await run("node.set", { ids: ["crate"], path: "position.x", value: x });
    expect(await frames()).toBeGreaterThan(before);
  };
  const view = await popOut(page, errors, "Scene");
  await view.locator("canvas").first().waitFor();
  await expectToDraw(0.5);
  const point = await page.evaluate(() => window.plinth.view.toScreen([0.5, 2, 0]));
  await view.mouse.click(point.x, point.y);
  await expect.poll(selection).toEqual(["crate"]);

  await view.keyboard.press("Alt+w");
  await view.getByRole("dialog", { name: "Unsaved changes" }).waitFor();
  await view.keyboard.press("Escape");
  await view.getByRole("dialog").waitFor({ state: "detached" });

  await view.getByRole("button", { name: "Panel options" }).click();
  const closed = view.waitForEvent("close");
  await view.getByRole("menuitem", { name: "Dock" }).click({ noWaitAfter: true });
  await closed;
  await expect.poll(stacks).toEqual(initial);
  await expectToDraw(1);
  expect(errors).toEqual([]);
});

test("a blocked pop-up leaves the panel where it was, and says why", async () => {
  const { page } = await openInBrowser({ nodes });
  const { stacks, fromTabMenu } = dockOf(page);
  const initial = await stacks();
  await page.evaluate(() => {
    window.open = () => null;
  });
  await fromTabMenu("Console", "Pop Out");
  expect(await page.locator(".toast").textContent()).toContain("Allow pop-ups");
  expect(await stacks()).toEqual(initial);
});

test("a popped-out tool saves by its key, outlasts a reload of its plugin, and comes home on a reset", async () => {
  const files = { "plugins/notes/editor.tsx": NOTES_PLUGIN, "a.note": "" };
  const { page, folder, errors } = await openInBrowser({ nodes, files });
  const { run, field } = panelsOf(page);
  await run("asset.open", { path: "a.note" });
  const view = await popOut(page, errors, "a.note");
  const note = panelsOf(view).field("Note");
  await note.fill("From afar");
  await view.keyboard.press("ControlOrMeta+s");
  await expect.poll(() => readFileSync(join(folder, "a.note"), "utf8")).toBe("From afar");
  await waitForEditor(page);

  await note.fill("Not saved");
  await run("plugin.load", { name: "notes" });
  await waitForEditor(page);
  expect(await note.inputValue()).toBe("Not saved");

  await run("layout.save", { name: "Apart" });
  for (const [command, args] of [["layout.reset"], ["layout.load", { name: "Apart" }]]) {
    await run(command, args);
    await expect.poll(() => page.context().pages().length).toBe(1);
    await dockOf(page).tab("a.note").click();
    expect(await field("Note").inputValue()).toBe("Not saved");
    await popOut(page, errors, "a.note");
  }
  expect(errors).toEqual([]);
});
