import { expect, it } from "vitest";
import { expectUndoRedoAndReopenToAgree, openEditor } from "../../../test/support/editor-driver.ts";
import { FLAT } from "../../../test/support/sprites.ts";
import { visibleIcons } from "../../editor/index.ts";
import { assetEditorBase } from "../asset-editor/editor.tsx";
import { handleEditor } from "../handles/editor.tsx";
import { inspectorEditor } from "../inspector/editor.tsx";
import { sceneFileEditor } from "../scene-files/editor.tsx";
import { toolEditor } from "../tools/editor.tsx";
import { physicsEditor } from "./editor.tsx";

const open = (nodes, settings) =>
  openEditor({
    nodes,
    settings,
    plugins: [handleEditor, toolEditor, inspectorEditor, sceneFileEditor, assetEditorBase, physicsEditor],
  });
const problemsOf = async (editor) =>
  (await editor.run("problems.list")).map(({ check, node }) => `${check} ${node}`);

it("drags one side of a scaled collider, and leaves the other where it is", async () => {
  const zone = {
    id: "zone",
    scale: [2, 1, 1],
    components: { Collider2D: { shape: "rectangle", size: [100, 100] } },
  };
  const editor = (await open([zone], FLAT)).select(["zone"]);
  expect(editor.handle("collider.size.x")).toMatchObject(editor.api.view.toScreen([100, 0, 0]));
  editor.grab("collider.size.x").moveBy(40, 0).release();
  expect(editor.node("zone").components.Collider2D).toMatchObject({ size: [120, 100], offset: [10, 0] });
  await expectUndoRedoAndReopenToAgree(editor);
});

it("has handles on a capsule that stands on its origin, and an icon only for a bare trigger", async () => {
  const editor = await open([
    { id: "zone", components: { Collider: { shape: "capsule", trigger: true } } },
    { id: "crate", components: { Shape: {}, Collider: { trigger: true } } },
  ]);
  const { x, y } = editor.api.view.toScreen([0, 2, 0]);
  expect(editor.select(["zone"]).handle("collider.height")).toMatchObject({
    x: expect.closeTo(x),
    y: expect.closeTo(y),
  });
  expect(visibleIcons(editor.editor).map(({ node }) => node.id)).toEqual(["zone"]);
});

it("warns of a body with no collider and a joint with no body, until they have one", async () => {
  const editor = await open([
    { id: "bare", components: { RigidBody: {} } },
    { id: "hinge", components: { Shape: {}, Joint: {} } },
  ]);
  expect((await problemsOf(editor)).sort()).toEqual(["physics.collider bare", "physics.joint hinge"]);
  await editor.run("node.reparent", { ids: ["hinge"], parent: "bare" });
  expect(await problemsOf(editor)).toEqual([]);
});

it("makes a physics material as a file", async () => {
  const editor = await open([]);
  const path = await editor.run("asset.create", {
    type: "PhysicsMaterial",
    path: "ice.physics-material.json",
  });
  expect(path).toBe("ice.physics-material.json");
});
