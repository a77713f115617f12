import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { openEditor } from "../../../test/support/editor-driver.ts";
import { themeCommands, themes } from "./commands.ts";
import { contrast, hardestToRead } from "./contrast.ts";
import { currentTheme } from "./current-theme.ts";

async function open({ files, theme } = {}) {
  const settings = { values: { theme }, save: async () => undefined };
  const driver = await openEditor({ files, plugins: [themeCommands], host: { settings } });
  return { driver, shown: () => driver.editor.service(currentTheme).values.value };
}

it("measures contrast as WCAG's own examples do", () => {
  expect([contrast("#000", "#fff"), contrast("#767676", "#fff")]).toEqual([
    expect.closeTo(21),
    expect.closeTo(4.54),
  ]);
});

it.each(["dark", "light"])("ships %s with readable text on every ground", async (base) => {
  expect(hardestToRead((await open({ theme: { base } })).shown())).toBeUndefined();
});

it("starts with the colours that the style sheet has before any theme is applied", async () => {
  const sheet = readFileSync(new URL("../../ui/styles/theme.css", import.meta.url), "utf8");
  const colors = Object.values((await open()).shown()).filter((value) => /^#/.test(value));
  expect(colors.sort()).toEqual(sheet.match(/#\w{6}/g).sort());
});

it("saves a file that gives someone else the same theme, and undoes its own steps", async () => {
  const { driver, shown } = await open();
  await driver.run("theme.set", { scale: 125, accent: "#123456" });
  await driver.run("theme.use", { id: "light" });
  expect(shown()).toMatchObject({ scale: 125, accent: "#00666f" });
  await driver.run("theme.save", { path: "a.theme.json" });
  await expect(driver.run("theme.save", { path: "a.theme.json" })).rejects.toThrow("already exists");

  const other = await open({ files: { "a.theme.json": driver.disk.text("a.theme.json") } });
  await other.driver.run("theme.load", { path: "a.theme.json" });
  expect(other.shown()).toEqual(shown());
  await driver.run("theme.undo");
  expect([shown().accent, driver.history]).toEqual(["#123456", []]);
});

it.each([
  ['{"plinth": 1, "radius": 4, "panel": "red; background: url(x)"}', "panel"],
  ['{"plinth": 1, "scale": 5000}', "scale"],
  ['{"plinth": 1, "base": "dusk"}', "one of dark, light"],
  ['{"plinth": 1, "nodes": []}', "is not a theme"],
  ['{"plinth": 9, "radius": 4}', "newer"],
  ['{"plinth": 1,\n"radius" 4}', "bad.theme.json:2"],
])("refuses %s and changes nothing", async (text, cause) => {
  const { driver, shown } = await open({ files: { "bad.theme.json": text } });
  const before = shown();
  await expect(driver.run("theme.load", { path: "bad.theme.json" })).rejects.toThrow(cause);
  expect(shown()).toBe(before);
});

it("uses a plugin's preset while it is there, and passes over a bad value in the settings", async () => {
  const { driver, shown } = await open({ theme: { base: "dusk", scale: 0 } });
  const dusk = { id: "dusk", title: "Dusk", values: { panel: "#221a2e" } };
  expect([shown().scale, driver.messages]).toEqual([100, [expect.stringContaining("scale")]]);
  driver.editor.registry.activate({ id: "dusk", activate: (context) => context.add(themes, dusk) });
  expect(shown().panel).toBe("#221a2e");
  driver.editor.registry.deactivate("dusk");
  expect(shown().panel).toBe("#171a22");
});
