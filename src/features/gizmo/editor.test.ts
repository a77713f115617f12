import { describe, expect, it } from "vitest";
import {
  box,
  expectClose,
  expectUndoRedoAndReopenToAgree,
  openEditor,
} from "../../../test/support/editor-driver.ts";
import { navigationEditor } from "../navigation/editor.tsx";
import { selectEditor } from "../select/editor.tsx";
import { gizmoEditor } from "./editor.tsx";

const crates = () => [box("a", [-2, 0, 0]), box("b", [0, 0, 0]), box("c", [2, 0, 0])];

async function open(nodes = crates(), selected = nodes.map(({ id }) => id)) {
  const editor = await openEditor({ nodes, plugins: [gizmoEditor, selectEditor, navigationEditor] });
  return editor.lookAt([6, 8, 10]).select(selected);
}

const positions = (editor, ids = ["a", "b", "c"]) => ids.map((id) => editor.node(id).position);
const handleIds = (editor) =>
  editor.api.view
    .handles()
    .map(({ id }) => id)
    .sort();

describe("the tools", () => {
  it("are chosen with Q, W, E and R", async () => {
    const editor = await open();
    expect(handleIds(editor.key("q"))).toEqual([]);
    expect(handleIds(editor.key("w"))).toEqual([
      "move.view",
      "move.x",
      "move.xy",
      "move.xz",
      "move.y",
      "move.yz",
      "move.z",
    ]);
    expect(handleIds(editor.key("e"))).toEqual(["rotate.view", "rotate.x", "rotate.y", "rotate.z"]);
    expect(handleIds(editor.key("r"))).toEqual([
      "scale.uniform",
      "scale.x",
      "scale.xy",
      "scale.xz",
      "scale.y",
      "scale.yz",
      "scale.z",
    ]);
  });

  it("keep their size on screen, and light up under the pointer", async () => {
    const editor = await open();
    const near = editor.handle("move.x");
    const far = editor.lookAt([600, 800, 1000]).handle("move.x");
    expectClose([far.x, far.y], [near.x, near.y]);
    expect(editor.moveTo(far).editor.input.hovering.value).toBe(true);
    expect(editor.moveBy(0, 100).editor.input.hovering.value).toBe(false);
  });
});

describe("a click on a handle", () => {
  it("keeps the selection, unless Shift or Ctrl asks to toggle what is behind it", async () => {
    const editor = await open(crates(), ["b"]);
    expect(editor.grab("move.z").moveBy(2, 1).release().history).toEqual(["Select b"]);
    expect(editor.hold({ mod: true }).click(editor.handle("move.view")).selection).toEqual([]);
  });
});

describe("dragging", () => {
  it("moves the whole selection along an axis as one step, and leaves the camera alone", async () => {
    const editor = await open();
    const [text, { pose }] = [editor.text(), editor.tab.camera];
    editor.dragHandle("move.z", { by: 3 });
    expect(positions(editor)).toEqual([
      [-2, 0, 3],
      [0, 0, 3],
      [2, 0, 3],
    ]);
    expect(editor.history).toEqual(["Select 3 nodes", "Move 3 nodes"]);
    expect([editor.tab.camera.pose, editor.selection]).toEqual([pose, ["a", "b", "c"]]);
    expectUndoRedoAndReopenToAgree(editor, text);
  });

  it("moves in a plane", async () => {
    const editor = await open();
    editor
      .grab("move.xz")
      .carry({ normal: [0, 1, 0], by: [1.5, 0, -2] })
      .release();
    expect(editor.node("b").position).toEqual([1.5, 0, -2]);
  });

  it("turns the selection about its middle", async () => {
    const editor = (await open()).key("e").dragHandle("rotate.y", { degrees: 90 });
    expect(positions(editor)).toEqual([
      [0, 0, 2],
      [0, 0, 0],
      [0, 0, -2],
    ]);
    expect([editor.node("a").rotation, editor.history.at(-1)]).toEqual([[0, 90, 0], "Rotate 3 nodes"]);
  });

  it("rolls a ring that is seen edge on", async () => {
    const editor = (await open([box("a")])).key("e").lookAt([0, 0, 10]);
    editor.grab("rotate.y").moveBy(50, 0).release();
    expect(editor.node("a").rotation).toEqual([0, expect.closeTo(29.7, 0), 0]);
  });

  it("scales sizes and spacing along an axis", async () => {
    const editor = (await open()).key("r").lookAt([0, 0, 10]);
    const reach = editor.handle("scale.x").x - editor.api.view.toScreen([0, 0, 0]).x;
    editor.grab("scale.x").moveBy(reach, 0).release();
    expect(editor.node("c")).toMatchObject({ position: [4, 0, 0], scale: [2, 1, 1] });
  });

  it.each([
    ["Escape", (editor) => editor.key("Escape")],
    ["a right click", (editor) => editor.press("right").release("right")],
    ["coming back", (editor, start) => editor.moveTo(start).release()],
  ])("leaves nothing behind after %s", async (_name, cancel) => {
    const editor = await open();
    const menus = [];
    editor.editor.input.contextMenuRequested.subscribe((point) => menus.push(point));
    const [text, start] = [editor.text(), editor.handle("move.x")];
    editor.grab("move.x").moveBy(60, 0);
    expect(editor.text()).not.toBe(text);
    cancel(editor, start).moveBy(30, 0).release();
    expect([editor.text(), editor.history, menus, editor.api.dirty]).toEqual([
      text,
      ["Select 3 nodes"],
      [],
      false,
    ]);
  });
});
