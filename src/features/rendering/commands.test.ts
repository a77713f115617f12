import { expect, it } from "vitest";
import { openEditor } from "../../../test/support/editor-driver.ts";
import { activeCameraOf } from "../play/draw.ts";

it("adds one Rendering node, and from then on selects it", async () => {
  const driver = await openEditor();
  const id = await driver.editor.invoke("rendering.edit");
  await driver.run("selection.clear");
  expect(await driver.editor.invoke("rendering.edit")).toBe(id);
  expect(driver.tab.selection.nodes.map((node) => node.record.components)).toEqual([{ Rendering: {} }]);
  expect(driver.tab.scene.nodes.size).toBe(1);
});

it("warns of a screen with no camera, and keeps the game from looking through one that feeds a screen", async () => {
  const driver = await openEditor({
    nodes: ["spy", "eye"].map((id) => ({ id, components: { Camera: {} } })),
    resources: [{ id: "screen", type: "Material", cameraTexture: "yard" }],
  });
  const problems = async () => (await driver.editor.invoke("problems.list")).map(({ message }) => message);
  expect(await problems()).toContainEqual(expect.stringContaining('No camera renders to the texture "yard"'));
  expect(activeCameraOf(driver.tab.scene).id).toBe("spy");
  await driver.run("node.set", { ids: ["spy"], path: "components.Camera.texture", value: "yard" });
  expect(await problems()).not.toContainEqual(expect.stringContaining("yard"));
  expect(activeCameraOf(driver.tab.scene).id).toBe("eye");
});
