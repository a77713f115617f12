import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { componentTypes, defineComponent, field, resourceTypes } from "../src/document/index.ts";
import { commands } from "../src/editor/index.ts";
import { projectScripts } from "../src/features/scripts/commands.ts";
import { Registry } from "../src/plugin/index.ts";
import { openInBrowser, openPage } from "./support/browser.ts";
import { MAIN_SCENE, plinth, temporaryFolder, writeFiles } from "./support/cli.ts";
import { serveFiles } from "./support/file-server.ts";
import { panelsOf } from "./support/panels.ts";
import { openScripted, scriptText } from "./support/runs.ts";
import { webPlugins } from "./support/web-plugins.ts";

const declaring = (id, point, name, fields = {}) => ({
  id,
  fromProject: true,
  activate: (context) => context.add(point, defineComponent({ name, fields })),
});
const inactive = (registry) => webPlugins.map(({ id }) => id).filter((id) => !registry.isActive(id));

/** Its types have fields that the built-ins also have, with other meanings. */
const OLD_PROJECT = {
  nodes: [
    { id: "eye", components: { Camera: {} } },
    { id: "box", components: { Shape: {} } },
    { id: "note", components: { Text: { text: "Hello", size: "large", width: 0 } } },
    {
      id: "door",
      components: {
        RigidBody: { type: "kinematic" },
        Collider: { shape: "box" },
        Animator: { autoplay: true, speed: 1, sound: { path: "creak.sound-effect.json" } },
        Interface: { document: "deed" },
      },
    },
  ],
  files: {
    "creak.sound-effect.json": '{"plinth": 1, "id": "res_creak", "type": "SoundEffect", "volume": 11}',
    "scripts/sound-effect.ts": `import { defineResource, field } from "plinth-editor";
      export default defineResource({ name: "SoundEffect", fields: { volume: field.number() } });`,
    "scripts/text.ts": scriptText(
      "Text",
      "fields: { text: field.string(), size: field.string(), width: field.number() },",
    ),
    "scripts/animator.ts": scriptText(
      "Animator",
      `fields: { autoplay: field.boolean(), speed: field.number(), sound: field.resource({ type: "SoundEffect" }) },`,
      "ready(self) { globalThis.animatorSpeed = self.fields.speed; },",
      "physicsProcess(self, seconds) { self.position.x += self.fields.speed * seconds; },",
    ),
    "plugins/deeds/runtime.ts": `import { componentTypes, defineComponent, definePlugin, field } from "plinth-editor";
      const Interface = defineComponent({ name: "Interface", fields: { document: field.string() } });
      export default definePlugin({ activate: (context) => context.add(componentTypes, Interface) });`,
  },
};

test("a project can have the name of any later type, and the built-in comes back when it lets go", () => {
  const registry = new Registry(webPlugins);
  const ids = () =>
    registry
      .all(commands)
      .map(({ id }) => id)
      .sort();
  const before = ids();
  const later = [componentTypes, resourceTypes].flatMap((point) =>
    registry
      .all(point)
      .flatMap((type) => (registry.isFreeForProject(point, type.name) ? [[point, type]] : [])),
  );
  expect(later.length).toBeGreaterThan(25);
  for (const [point, type] of later) {
    registry.activate(declaring("own", point, type.name));
    expect(registry.find(point, type.name).fieldNames).toEqual([]);
    expect(registry.clashes.value).toMatchObject([{ key: type.name }]);
    const lost = inactive(registry).filter((id) =>
      /^(select|shapes|models|physics|audio|inspector|play)\//.test(id),
    );
    expect(lost, type.name).toEqual([]);
    registry.deactivate("own");
    expect([registry.find(point, type.name), registry.clashes.value, ids()]).toEqual([type, [], before]);
  }
});

test("a built-in stays aside until every clash that it depends on has ended", () => {
  const registry = new Registry(webPlugins);
  registry.activate(declaring("first", componentTypes, "Animator"));
  registry.activate(declaring("second", resourceTypes, "Blackboard"));
  registry.deactivate("first");
  expect(inactive(registry)).toContain("animation/step");
  registry.deactivate("second");
  expect(inactive(registry)).toEqual([]);
});

test("a type with all of a built-in's fields stands in for it, and its feature goes on", () => {
  const registry = new Registry(webPlugins);
  const { fields } = registry.find(componentTypes, "Text");
  registry.activate(declaring("own", componentTypes, "Text", { ...fields, language: field.string() }));
  expect([registry.clashes.value, inactive(registry)]).toEqual([[], []]);
});

test("such a project opens, saves and runs as it did, with a warning for each name", async () => {
  const driver = await openScripted(OLD_PROJECT);
  const { folder, editor } = driver;
  await driver.api.idle();
  expect([driver.messages, driver.tab.scene.requireNode("note").parts]).toEqual([[], []]);
  await driver.run("scene.save");
  const { nodes } = JSON.parse(readFileSync(join(folder, MAIN_SCENE), "utf8"));
  expect(nodes.at(-1).components).toEqual({ Text: { text: "Hello", size: "large", width: 0 } });

  const checked = plinth(["check", folder, "--json"]);
  const findings = JSON.parse(checked.stdout).map(({ severity, message }) => `${severity}: ${message}`);
  expect([checked.status, findings.sort()]).toEqual([
    0,
    ["Animator", "Interface", "SoundEffect", "Text"].map((name) =>
      expect.stringContaining(`warning: The project's own ${name} is used in place of the built-in`),
    ),
  ]);
  const simulated = plinth(["simulate", join(folder, MAIN_SCENE), "--steps", "60", "--json"]);
  expect([JSON.parse(simulated.stdout).door.position[0], simulated.stderr]).toEqual([expect.closeTo(1), ""]);

  writeFiles(folder, { "scripts/text.ts": scriptText("Caption") });
  await editor.service(projectScripts).sync();
  await driver.api.idle();
  expect(driver.tab.scene.requireNode("note").parts).toHaveLength(1);
});

test("it plays in the editor and as a built game", async () => {
  const { page, folder, errors } = await openInBrowser(OLD_PROJECT);
  const { run, field: box } = panelsOf(page);
  await run("selection.set", { ids: ["note"] });
  expect(await box("Size").inputValue()).toBe("large");
  await run("play.start");
  await expect.poll(() => page.evaluate(() => window.plinth.worldMatrix("door")[12])).toBeGreaterThan(0);
  await run("play.stop");

  const site = temporaryFolder();
  expect(plinth(["build", folder, "-o", site]).status).toBe(0);
  const game = await openPage((await serveFiles(site)).url, { pixels: false });
  await game.page.waitForFunction(
    () => window.animatorSpeed === 1 && document.body.dataset.state === "playing",
  );
  expect([errors, game.errors]).toEqual([[], []]);
});
