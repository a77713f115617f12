import { BoxGeometry } from "three";
import { expect, it } from "vitest";
import { box, openEditor } from "../../test/support/editor-driver.ts";
import { gizmoEditor } from "../features/gizmo/editor.tsx";
import { handleEditor } from "../features/handles/editor.tsx";
import { assetLoaders } from "../project/index.ts";
import { defineAssetType, meshSources, PLACEHOLDER_PARTS } from "../scene/index.ts";
import { handleProviders } from "./index.ts";

const adding = (point, value) => ({ id: "outside", activate: (context) => context.add(point, value) });
const fail = () => {
  throw new Error("out of clay");
};

it.each([
  [fail, "out of clay"],
  [() => [{ geometry: null }], "no BufferGeometry"],
])("shows placeholders for a mesh source that fails, and says so once", async (parts, message) => {
  const nodes = ["a", "b"].map((id) => ({ id, components: { Pot: {} } }));
  const driver = await openEditor({ nodes, plugins: [adding(meshSources, { component: "Pot", parts })] });
  await driver.run("node.add", { id: "c", parent: "a", position: [1, 2, 3], components: { Pot: {} } });
  expect([driver.tab.scene.node("c").parts, driver.worldPosition("c")]).toEqual([
    PLACEHOLDER_PARTS,
    [1, 2, 3],
  ]);
  expect(driver.messages).toEqual([expect.stringContaining(message)]);
});

it("keeps the gizmo working beside a handle provider that throws", async () => {
  const plugins = [gizmoEditor, handleEditor, adding(handleProviders, { component: "Shape", handles: fail })];
  const driver = (await openEditor({ nodes: [box("a")], plugins })).lookAt([4, 5, 9]).select(["a"]);
  driver.key("w").dragHandle("move.x", { by: 2 });
  expect([driver.worldPosition("a")[0], driver.messages]).toEqual([expect.closeTo(2), ["out of clay"]]);
});

it("reads a file again when its loader's plugin comes, and lets go of it when that goes", async () => {
  const type = defineAssetType("Size");
  const parts = (_, assets) => {
    const state = assets.stateOf(type, { path: "a.size" });
    return state.status === "ready" ? [{ geometry: new BoxGeometry(state.content), material: null }] : [];
  };
  const driver = await openEditor({
    nodes: [{ id: "a", components: { Pot: {} } }],
    files: { "a.size": "" },
    plugins: [adding(meshSources, { component: "Pot", parts })],
  });
  const partCount = () => driver.api.idle().then(() => driver.tab.scene.node("a").parts.length);
  expect(await partCount()).toBe(0);
  const loader = { id: "size", type, suffixes: [".size"], load: async () => 2 };
  driver.editor.registry.activate({ ...adding(assetLoaders, loader), id: "loader" });
  expect(await partCount()).toBe(1);
  driver.editor.registry.deactivate("loader");
  expect(await partCount()).toBe(0);
});
