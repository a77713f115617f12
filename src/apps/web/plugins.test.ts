import { readdirSync, readFileSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { REFERENCE_PAGES } from "../../../test/support/reference-pages.ts";
import { componentTypes, resourceTypes } from "../../document/index.ts";
import { commands, Editor, keyBindings, menuItems } from "../../editor/index.ts";
import { Registry } from "../../plugin/index.ts";
import { MemoryFileSystem, Project } from "../../project/index.ts";

// The Assets panel loads a picture for its drags as soon as it is imported.
vi.stubGlobal("Image", Object);
const { webPlugins } = await import("./plugins.ts");
const { panels } = await import("../../ui/index.ts");
const registry = new Registry(webPlugins);
const page = (name) => readFileSync(new URL(`../../../docs/${name}.md`, import.meta.url), "utf8");
const CORE = ["plugin", "document", "scene", "project", "simulation", "render", "editor", "ui"];

/** Comments, labels and a message's examples are left out, as no behaviour hangs on them. */
function sourceLinesOf(folder) {
  const root = new URL(`../../${folder}/`, import.meta.url);
  return readdirSync(root)
    .filter((name) => /(?<!\.test)\.tsx?$/.test(name))
    .flatMap((name) =>
      readFileSync(new URL(name, root), "utf8")
        .split("\n")
        .map((line) => `${name}: ${line.replace(/(such as |label=)"[^"]*"/g, "")}`),
    )
    .filter((line) => !/^\S+ +(\/\/|\/?\*)/.test(line));
}

it.each(Object.keys(REFERENCE_PAGES))(
  "has the %s that the reference lists, or `npm run docs` is due",
  async (name) => {
    const own = new Registry(webPlugins);
    // The work that plugins do while there is an editor needs a page.
    vi.spyOn(own, "observe").mockReturnValue(() => undefined);
    const editor = new Editor(
      own,
      await Project.open(own, new MemoryFileSystem({ "plinth.json": '{"plinth": 1}' })),
    );
    await expect(REFERENCE_PAGES[name](editor)).toMatchFileSnapshot(`../../../docs/reference/${name}.md`);
  },
);

it("has a command behind every key and menu item, and documents each command", () => {
  const ids = registry.all(commands).map(({ id }) => id);
  const used = [...registry.all(keyBindings), ...registry.all(menuItems)].flatMap(
    ({ command }) => command ?? [],
  );
  expect(used.filter((id) => !ids.includes(id))).toEqual([]);
  expect(ids.filter((id) => !page("scripting").includes(`\`${id}\``))).toEqual([]);
});

it("has no plugin that replaces a menu item of its own", () => {
  const keys = [];
  for (const plugin of webPlugins) {
    const keyOf = (item) => `${plugin.id}: ${menuItems.keyOf(item)}`;
    const add = (point, ...values) => point === menuItems && keys.push(...values.map(keyOf));
    plugin.activate({ add, onDispose() {} });
  }
  expect(keys.length).toBeGreaterThan(100);
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
});

it("has no core folder that names a feature's command, panel or type", () => {
  const names = [
    ...registry.all(commands).map(({ id }) => id),
    ...[...registry.all(componentTypes), ...registry.all(resourceTypes)].map(({ name }) => name),
    ...registry.all(panels).map(({ title }) => title),
  ];
  const found = CORE.flatMap(sourceLinesOf).filter((line) =>
    names.some((name) => line.includes(`"${name}"`)),
  );
  expect(found).toEqual([]);
});

it("still starts without any one feature, less those that say that they need it", () => {
  for (const feature of new Set(webPlugins.map(({ id }) => id.split("/")[0]))) {
    const kept = [];
    for (const plugin of webPlugins) {
      const isMet = (needed) => kept.some(({ id }) => id === needed);
      if (!plugin.id.startsWith(`${feature}/`) && (plugin.requires ?? []).every(isMet)) kept.push(plugin);
    }
    expect(new Registry(kept).all(commands).length).toBeGreaterThan(10);
  }
});
