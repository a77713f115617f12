import { readFileSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { commands, keyBindings, menuItems } from "../../editor/index.ts";
import { Registry } from "../../plugin/index.ts";

// The Assets panel loads a picture for its drags as soon as it is imported.
vi.stubGlobal("Image", Object);
const { webPlugins } = await import("./plugins.ts");
const registry = new Registry(webPlugins);
const page = (name) => readFileSync(new URL(`../../../docs/${name}.md`, import.meta.url), "utf8");

it("has exactly the keys that the table of keys lists", () => {
  const rows = [...page("keys").matchAll(/^\| (.+?) \| .+ \| `(.+)` \|$/gm)];
  const listed = rows.flatMap(([, chords, command]) =>
    chords
      .split(", ")
      .flatMap((chord) =>
        chord.endsWith("1–9") ? [..."123456789"].map((digit) => chord.replace("1–9", digit)) : chord,
      )
      .map((chord) => `${chord} ${command}`),
  );
  const bound = registry
    .all(keyBindings)
    .map(({ chord, command }) => `${chord.replace("Mod", "Ctrl")} ${command}`);
  expect(new Set(listed)).toEqual(new Set(bound));
});

it("has a command behind every key and menu item, and documents each command", () => {
  const ids = registry.all(commands).map(({ id }) => id);
  const used = [...registry.all(keyBindings), ...registry.all(menuItems)].flatMap(
    ({ command }) => command ?? [],
  );
  expect(used.filter((id) => !ids.includes(id))).toEqual([]);
  expect(ids.filter((id) => !page("scripting").includes(`\`${id}\``))).toEqual([]);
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
