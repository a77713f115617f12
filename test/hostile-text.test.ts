import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkWholeProject } from "../src/features/problems/commands.ts";
import { SHADER } from "../src/features/shaders/schema.ts";
import { openInBrowser, openPage } from "./support/browser.ts";
import { MAIN_SCENE, plinth, temporaryFolder } from "./support/cli.ts";
import { openEditor } from "./support/editor-driver.ts";
import { serveFiles } from "./support/file-server.ts";
import { expectValidGlb, glbJson } from "./support/gltf-checks.ts";
import { HOSTILE_PROJECT, PARAMETERS, PATHS, shaderWith } from "./support/hostile-project.ts";
import { GLSL, HOSTILE_TEXTS, MARKUP, PROTOTYPE_KEYS } from "./support/hostile-text.ts";
import { panelsOf } from "./support/panels.ts";
import { openScripted } from "./support/runs.ts";

async function open() {
  const driver = await openScripted(HOSTILE_PROJECT);
  await driver.api.idle();
  return driver;
}

test("names, ids and keys are kept through an edit, a save and a run", async () => {
  const prototype = Object.getOwnPropertyDescriptors(Object.prototype);
  const driver = await open();
  expect([driver.messages, await checkWholeProject(driver.editor)]).toEqual([[], []]);
  for (const id of PROTOTYPE_KEYS) {
    expect(driver.worldPosition(`placed/${id}`)).toEqual([0, 5, 0]);
    await driver.run("node.set", { ids: [`placed/${id}`], path: "position.y", value: 6 });
    await driver.run("node.set", { ids: ["reader"], path: `components.Reader.table.${id}`, value: 2 });
    await driver.run("node.set", { ids: ["reader"], path: `components.Reader.table.${id}`, value: 1 });
  }
  const text = driver.text();
  await driver.run("scene.save");
  await driver.run("scene.reload");
  await driver.api.idle();
  expect([driver.text(), driver.worldPosition("placed/__proto__")]).toEqual([text, [0, 6, 0]]);
  expect(Object.keys(driver.node("reader").components.Reader.table).sort()).toEqual(HOSTILE_TEXTS.toSorted());

  await driver.run("simulate.start");
  await driver.step(30);
  // A signal of each name was heard, and each name was found in six places.
  expect(driver.worldPosition("reader")).toEqual([HOSTILE_TEXTS.length, 6 * HOSTILE_TEXTS.length, 0]);
  expect(driver.worldPosition("lift")).toEqual([0, 0, -9]);
  expect(driver.messages).toEqual(expect.arrayContaining(HOSTILE_TEXTS));
  expect(Object.getOwnPropertyDescriptors(Object.prototype)).toEqual(prototype);
});

test("no name or note reaches a shader's program", async () => {
  const files = {
    "plain.shader.json": shaderWith(["a", "b", "c", "d", "e"], "Plain"),
    "named.shader.json": shaderWith(PARAMETERS, GLSL),
  };
  const { assets } = (await openEditor({ files })).editor.project;
  const [plain, named] = await Promise.all(Object.keys(files).map((path) => assets.load(SHADER, path)));
  expect(named.program).toEqual(plain.program);
  expect(named.parameters.map(({ name }) => name).sort()).toEqual(PARAMETERS.toSorted());
});

test("every preset of glTF export carries the names", async () => {
  const driver = await open();
  for (const preset of ["three", "godot", "bevy", "blender"]) {
    await driver.run("scene.export", { path: `${preset}.glb`, preset });
    const bytes = new Uint8Array(readFileSync(join(driver.folder, `${preset}.glb`)));
    await expectValidGlb(bytes);
    const { nodes, animations, meshes, skins } = glbJson(bytes);
    const namesOf = (list) => list.map(({ name }) => name);
    const lists = [
      namesOf(nodes.filter(({ mesh }) => mesh !== undefined)),
      namesOf(skins[0].joints.map((index) => nodes[index])),
      namesOf(animations),
      meshes.flatMap(({ extras }) => extras?.targetNames ?? []),
    ];
    for (const names of lists) expect(names, preset).toEqual(expect.arrayContaining(HOSTILE_TEXTS));
    if (preset === "three")
      expect(JSON.stringify(nodes.find(({ name }) => name === "reader"))).toContain('"__proto__":1');
  }
});

/** Runs in the page, before anything is shown. It keeps each element that markup in a name would have made. */
function watchForMarkup() {
  window.planted = [];
  const look = () =>
    window.planted.push(...[...document.querySelectorAll(".planted")].map((one) => one.outerHTML));
  new MutationObserver(look).observe(document, { childList: true, subtree: true });
  look();
}

const damage = (page) => page.evaluate(() => [window.ran, window.planted, Object.keys(Object.prototype)]);

test("panels, tools, the Console and a built page show them as text", async () => {
  const { page, folder, errors } = await openInBrowser(HOSTILE_PROJECT);
  const { run, row, panel, field } = panelsOf(page);
  const idle = () => page.evaluate(() => window.plinth.idle());
  await page.evaluate(watchForMarkup);
  expect(await page.title()).toContain(MARKUP);
  await row(MARKUP).click();
  expect(await field("Name").inputValue()).toBe(MARKUP);
  for (const id of [
    "__proto__",
    "shaded",
    "sign",
    "placed/__proto__",
    "actor/Body",
    "reader",
    "lift",
    "actor",
  ]) {
    await run("selection.set", { ids: [id] });
    await idle();
  }
  await run("animation.edit");
  await run("animation.open", { id: "actor", clip: MARKUP });
  await panel("Animation").getByText(MARKUP).first().waitFor();
  await run("node.add", { name: MARKUP, components: { Shape: { material: { res: "valueOf" } } } });
  for (const id of ["problems", "history"]) await run("panel.show", { id });
  await run("panel.show", { id: "problems" });
  await panel("Problems").getByText(MARKUP).waitFor();
  await run("edit.undo");
  for (const path of Object.values(PATHS)) {
    await run("asset.reveal", { path });
    await panel("Assets").getByRole("option", { selected: true }).waitFor();
    const key = await run("asset.open", { path });
    await idle();
    if (path === PATHS.shader) await page.getByText("#error planted").first().waitFor();
    if (key) await run("tool.close", { key });
  }
  await run("scene.open", { path: MAIN_SCENE });
  await page.keyboard.press("Control+k");
  await page.keyboard.type("planted");
  await page.getByRole("dialog").getByText("planted").first().waitFor();
  await page.keyboard.press("Escape");
  await run("play.start");
  await page.frameLocator("iframe").getByText(MARKUP).waitFor();
  await run("play.stop");
  await run("panel.show", { id: "console" });
  await panel("Console").getByText(MARKUP).first().waitFor();
  expect(await page.getByRole("button", { name: "Try Again" }).count()).toBe(0);
  expect([await damage(page), errors]).toEqual([[undefined, [], []], []]);

  const site = temporaryFolder();
  expect(plinth(["build", folder, "-o", site])).toMatchObject({ status: 0 });
  const game = await openPage((await serveFiles(site)).url, {
    viewport: { width: 320, height: 200 },
    pixels: false,
  });
  await game.page.evaluate(watchForMarkup);
  await game.page.locator("body[data-state=playing]").waitFor({ state: "attached", timeout: 90_000 });
  await game.page.frameLocator("iframe").getByText(MARKUP).waitFor();
  expect([await game.page.title(), game.errors]).toEqual([MARKUP, []]);
  // The key of the actions that are named like an object's members, at which the script throws.
  await game.page.keyboard.press("j");
  await game.page.getByRole("alert").getByText(MARKUP).waitFor();
  expect(await damage(game.page)).toEqual([undefined, [], []]);
});
