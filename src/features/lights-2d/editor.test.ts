import { expect, it } from "vitest";
import { openEditor } from "../../../test/support/editor-driver.ts";
import { FLAT, png } from "../../../test/support/sprites.ts";
import { handleEditor } from "../handles/editor.tsx";
import { light2dEditor } from "./editor.tsx";

async function open(fields, more) {
  const nodes = [{ id: "lamp", components: { PointLight2D: fields }, ...more }];
  const files = { "beam.png": png(["hh"], 40) };
  return (await openEditor({ nodes, files, settings: FLAT, plugins: [handleEditor, light2dEditor] })).select([
    "lamp",
  ]);
}

const scaleOf = (editor) => editor.node("lamp").components.PointLight2D.textureScale;

it("has a handle on the right edge of its disc, which sets the scale in one step", async () => {
  const editor = await open({});
  expect(editor.handle("textureScale")).toMatchObject(editor.api.view.toScreen([128, 0, 0]));
  editor.grab("textureScale").moveBy(30, 9).moveBy(34, 0).release();
  expect([scaleOf(editor), editor.history.slice(1)]).toEqual([1.5, ["Set Texture Scale on lamp"]]);
  editor.grab("textureScale").moveBy(-400, 0).release();
  expect(scaleOf(editor)).toBe(0.01);
});

it("measures by its own texture, along its own X", async () => {
  const editor = await open({ texture: { path: "beam.png" }, textureScale: 2 }, { rotation: [0, 0, 90] });
  editor.handle("textureScale");
  await editor.api.idle();
  const { x, y } = editor.api.view.toScreen([0, 80, 0]);
  expect(editor.handle("textureScale")).toMatchObject({ x: expect.closeTo(x), y: expect.closeTo(y) });
  editor.grab("textureScale").moveBy(0, -40).release();
  expect(scaleOf(editor)).toBe(3);
});
