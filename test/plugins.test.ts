import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { openInBrowser, waitForEditor } from "./support/browser.ts";
import { MAIN_SCENE, writeFiles } from "./support/cli.ts";
import { panelsOf } from "./support/panels.ts";
import { answering, outcome, pluginFiles } from "./support/plugins.ts";

const modeOf = (page) => page.evaluate(() => window.plinth.mode);
const toScreen = (page, point) => page.evaluate((at) => window.plinth.view.toScreen(at), point);
const lookDown = (page) => page.evaluate(() => window.plinth.view.lookAt([0, 12, 8], [0, 0, 0]));

it("scaffolds a plugin from the menu, whose component, handle, mode, panel and command all work", async () => {
  const { page, folder, errors } = await openInBrowser();
  const { choose, field, button, nodes, panel, node, history } = panelsOf(page);
  await choose("Tools", "New Plugin…");
  await field("Name").fill("spawn points");
  await page.getByText("A plugin's name starts with a letter").waitFor();
  await field("Name").fill("spawn-points");
  await page.keyboard.press("Enter");

  await button("Spawn Points").click();
  await page.getByRole("group", { name: "Spawn Points tools" }).getByRole("button", { name: "2 m" }).click();
  await lookDown(page);
  const ground = await toScreen(page, [-3, 0, 1]);
  await page.mouse.click(ground.x, ground.y);
  const [{ id, position, components }] = await nodes();
  expect(components).toEqual({ SpawnPointsMarker: { radius: 2 } });
  expect(position).toEqual([-3, 0, 1].map((value) => expect.closeTo(value, 1)));

  await page.getByRole("tab", { name: "Spawn Points Markers" }).click();
  await panel("Spawn Points Markers").getByRole("button", { name: "Marker" }).click();
  const handle = await page.evaluate(() => window.plinth.view.handles().find((one) => one.id === "radius"));
  const goal = await toScreen(page, [position[0] + 4, 0, position[2]]);
  await page.mouse.move(handle.x, handle.y);
  await page.mouse.down();
  await page.mouse.move(goal.x, goal.y, { steps: 3 });
  await page.mouse.up();
  expect((await node(id)).components.SpawnPointsMarker.radius).toBeCloseTo(4, 1);
  await choose("Tools", "Add Spawn Points Marker");
  await expect.poll(async () => (await nodes()).length).toBe(2);

  await panelsOf(page).run("plugin.load", { name: "spawn-points" });
  await page.getByText("Loaded the plugin spawn-points").waitFor();

  // Saving its source reloads it, with its mode, its panel and the history as they were.
  const steps = await history();
  const source = join(folder, "plugins/spawn-points/editor.tsx");
  writeFileSync(source, readFileSync(source, "utf8").replace("[1, 2, 4]", "[1, 2, 9]"));
  await button("9 m").waitFor();
  expect([await modeOf(page), await history()]).toEqual(["spawn-points", steps]);
  expect(
    await panel("Spawn Points Markers").getByRole("button", { name: "Marker", exact: true }).count(),
  ).toBe(2);

  await choose("Tools", "Plugins…");
  await button("Unload").click();
  await expect.poll(() => modeOf(page)).toBe("select");
  expect(await page.getByText("Spawn Points", { exact: true }).count()).toBe(0);
  await button("Load").click();
  await page.getByRole("tab", { name: "Spawn Points Markers" }).waitFor();
  expect(errors).toEqual([]);
});

it("keeps the last good version through a syntax error and a throw, and names the line of each", async () => {
  const version = (body) => pluginFiles("quiz", { "commands.ts": body });
  const { page, folder } = await openInBrowser({ files: version(answering("quiz.ask", 1)) });
  const toast = (text) => page.locator(".toast").getByText(text).waitFor();

  writeFiles(folder, version("let = = 2;"));
  await toast('The plugin "quiz" failed to load. plugins/quiz/commands.ts:4: Unexpected "="');
  expect(await outcome(page, "quiz.ask")).toBe(1);

  writeFiles(
    folder,
    version(`${answering("quiz.ask", 2)}${answering("quiz.more", 2)}\nthrow new Error("no luck");`),
  );
  await toast("plugins/quiz/commands.ts:5: no luck");
  expect(await outcome(page, "quiz.ask")).toBe(1);
  expect(await outcome(page, "quiz.more")).toBe('There is no command "quiz.more".');

  writeFiles(folder, version(answering("quiz.ask", 3)));
  await expect.poll(() => outcome(page, "quiz.ask")).toBe(3);
  rmSync(join(folder, "plugins"), { recursive: true });
  await expect.poll(() => outcome(page, "quiz.ask")).toBe('There is no command "quiz.ask".');
});

it("rolls back both halves of a plugin that throws, and shows a panel's error in its place", async () => {
  const { page } = await openInBrowser({
    files: {
      ...pluginFiles("broken", {
        "runtime.ts": answering("broken.ask", 1),
        "editor.tsx":
          'ui.addMode(context, { id: "b", title: "Broken", icon: "box" }); throw new Error("halfway");',
      }),
      ...pluginFiles("shaky", {
        "editor.tsx":
          'context.add(ui.panels, { id: "s", title: "Shaky", area: "bottom", Body() { throw new Error("no legs"); } });',
      }),
    },
  });
  const { panel, button } = panelsOf(page);
  await page.locator(".toast").getByText("plugins/broken/editor.tsx:4: halfway").waitFor();
  expect(await outcome(page, "broken.ask")).toBe('There is no command "broken.ask".');
  expect(await button("Broken").count()).toBe(0);
  await page.getByRole("tab", { name: "Shaky" }).click();
  await panel("Shaky").getByRole("alert").getByText("no legs").waitFor();
  expect(await outcome(page, "node.add", { id: "still" })).toBe("still");
});

it("runs none of the project's code with --safe, and saves an absent plugin's data", async () => {
  const components = { Trap: { damage: 3, notes: [{ by: "north door" }] } };
  const { page, folder, errors } = await openInBrowser({
    flags: ["--safe"],
    nodes: [{ id: "trap", components }],
    files: pluginFiles("traps", { "runtime.ts": "globalThis.trapsRan = true;" }),
  });
  const { run, button } = panelsOf(page);
  await run("node.set", { ids: ["trap"], path: "name", value: "Pit" });
  await run("scene.save");
  expect(JSON.parse(readFileSync(join(folder, MAIN_SCENE), "utf8")).nodes).toMatchObject([
    { name: "Pit", components },
  ]);
  expect(await outcome(page, "plugin.load", { name: "traps" })).toContain("--safe");
  await button("Safe mode").click();
  await page.getByText("None of the project's code runs").waitFor();
  expect([await page.evaluate(() => globalThis.trapsRan), errors]).toEqual([undefined, []]);
});

it("loads an npm package that plinth.json names, with its style, and gives its panel its place again", async () => {
  const { page, folder } = await openInBrowser({
    files: {
      "node_modules/@kit/notes/package.json": JSON.stringify({ exports: { "./editor": "./editor.js" } }),
      "node_modules/@kit/notes/notes.css": ".kit-note { letter-spacing: 3px }",
      "node_modules/@kit/notes/editor.js": `
        import "./notes.css";
        import { panels } from "plinth-editor/editor";
        import { createElement, useState } from "react";
        const Body = () => createElement("p", { className: "kit-note" }, useState("Remember the torch")[0]);
        export default { activate: (context) => context.add(panels, { id: "notes", title: "Notes", area: "bottom", Body }) };`,
    },
  });
  const { run } = panelsOf(page);
  writeFiles(folder, {
    "plinth.json": JSON.stringify({ plinth: 1, entry: MAIN_SCENE, plugins: ["@kit/notes"] }),
  });
  await page.getByRole("tab", { name: "Notes" }).click();
  const note = page.getByText("Remember the torch");
  expect(await note.evaluate((element) => getComputedStyle(element).letterSpacing)).toBe("3px");

  await run("panel.float", { id: "notes" });
  await expect
    .poll(() => JSON.parse(readFileSync(join(folder, ".plinth/layout.json"), "utf8")).layout.floatingGroups)
    .toMatchObject([{ data: { views: ["notes"] } }]);
  await page.reload();
  await waitForEditor(page);
  await page.locator(".dv-resize-container").getByText("Remember the torch").waitFor();

  await run("plugin.unload", { name: "@kit/notes" });
  expect(await page.evaluate(() => document.head.innerHTML.includes("kit-note"))).toBe(false);
});
