import { expect, it, vi } from "vitest";
import { openEditor } from "../../../test/support/editor-driver.ts";
import { defineResource, resourceTypes } from "../../document/index.ts";
import { commands } from "../../editor/index.ts";
import { assetEditors, assetKinds, findAssetEditor } from "./commands.ts";

async function setUp(files = {}) {
  const driver = await openEditor({ files });
  const { registry } = driver.editor;
  const add = (id, point, ...values) =>
    registry.activate({ id, activate: (context) => context.add(point, ...values) });
  const toolFor = (path) => findAssetEditor(registry, path)?.tool;
  return { driver, registry, add, toolFor };
}

it("finds an editor by type, most derived first, whatever the order of registration", async () => {
  const { registry, add, toolFor } = await setUp();
  add("types", resourceTypes, defineResource({ name: "ToonMaterial", fields: {} }));
  add("kinds", assetKinds, { name: "ToonMaterial", base: "Material" });
  expect(toolFor("a.toon-material.json")).toBeUndefined();
  add("toon", assetEditors, { type: "ToonMaterial", tool: "toon" });
  add("material", assetEditors, { type: "Material", tool: "material" });
  add("resource", assetEditors, { type: "Resource", tool: "resource" });
  expect(toolFor("a.toon-material.json")).toBe("toon");
  expect(toolFor("a.material.json")).toBe("material");
  registry.deactivate("toon");
  expect(toolFor("a.toon-material.json")).toBe("material");
  registry.deactivate("material");
  expect(toolFor("a.toon-material.json")).toBe("resource");
  expect(toolFor("a.json")).toBeUndefined();
});

it("ends on bases that form a ring", async () => {
  const { add, toolFor } = await setUp();
  add("kinds", assetKinds, { name: "A", base: "B", extensions: [".a"] }, { name: "B", base: "A" });
  expect(toolFor("file.a")).toBeUndefined();
});

it("matches extensions in any letter case, and prefers the longer", async () => {
  const { add, toolFor } = await setUp();
  add("talk", assetEditors, { extensions: [".Talk.JSON", "dlg"], tool: "talk" });
  add("material", assetEditors, { type: "Material", tool: "material" });
  add("json", assetEditors, { extensions: [".json"], tool: "json" });
  const paths = ["a.TALK.json", "A.DLG", "a.JSON", "a.Material.json", "adlg"];
  expect(paths.map(toolFor)).toEqual(["talk", "talk", "json", "material", undefined]);
});

it("lets a later registration override, and brings the earlier one back", async () => {
  const { registry, add, toolFor } = await setUp();
  add("first", assetEditors, { type: "Material", tool: "first" });
  add("second", assetEditors, { extensions: [".material.json"], tool: "second" });
  add("third", assetEditors, { type: "Material", tool: "third" });
  expect(toolFor("a.material.json")).toBe("third");
  registry.deactivate("third");
  expect(toolFor("a.material.json")).toBe("second");
  registry.deactivate("second");
  expect(toolFor("a.material.json")).toBe("first");
});

it("opens scenes as tabs, other text with the fallback, and says what it can't open", async () => {
  const { driver, add } = await setUp({
    "scenes/B.SCENE.json": JSON.stringify({ plinth: 1, nodes: [] }),
    LICENSE: "Free",
    "a.dlg": "Hello",
    "blob.bin": new Uint8Array([1, 0, 2]),
  });
  const opened = [];
  add("open", commands, { id: "tool.open", title: "Open", run: (_, args) => opened.push(args) });
  add("talk", assetEditors, { extensions: [".dlg"], tool: "talk" });
  add("text", assetEditors, { anyText: true, tool: "text" });
  for (const path of ["scenes/B.SCENE.json", "./LICENSE", "a.dlg"])
    await driver.run("asset.open", { path, line: 3 });
  expect(driver.tab.path).toBe("scenes/B.SCENE.json");
  expect(opened).toEqual([
    { id: "text", path: "LICENSE", line: 3 },
    { id: "talk", path: "a.dlg", line: 3 },
  ]);
  await expect(driver.run("asset.open", { path: "blob.bin" })).rejects.toThrow("Nothing here opens blob.bin");
  await expect(driver.run("asset.open", { path: "gone.dlg" })).rejects.toThrow("gone.dlg does not exist");
  await expect(driver.run("asset.open", { path: "../x" })).rejects.toThrow("outside the project");
});

it("offers no sidecar and no side file to open", async () => {
  const dialogs = { pick: vi.fn() };
  const files = { "a.txt": "", "a.txt.meta.json": "{}", [`scene-data/${"0".repeat(32)}.block`]: "" };
  await (await openEditor({ files, dialogs })).editor.invoke("asset.open");
  expect(dialogs.pick.mock.calls[0][0].items).toEqual(["a.txt", "plinth.json", "scenes/main.scene.json"]);
});
