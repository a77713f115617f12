import { describe, expect, it } from "vitest";
import { box, openEditor } from "../../test/support/editor-driver.ts";
import { selectEditor } from "../features/select/editor.tsx";

const undo = (editor) => editor.key("z", { mod: true });
const redo = (editor) => editor.key("y", { mod: true });

async function open(more = []) {
  const editor = await openEditor({
    nodes: [box("a", [-2, 0, 0]), box("b", [2, 0, 0]), ...more],
    plugins: [selectEditor],
  });
  return editor.lookAt([0, 0.5, 10], [0, 0.5, 0]);
}

describe("the selection", () => {
  it("is a step of its own that leaves the scene saved", async () => {
    const editor = (await open()).click([-2, 0.5, 0]).click([2, 0.5, 0]);
    expect([editor.history, editor.api.dirty]).toEqual([["Select a", "Select b"], false]);
    expect([undo(editor).selection, undo(editor).selection, redo(editor).selection]).toEqual([
      ["a"],
      [],
      ["a"],
    ]);
  });

  it("does not clear redo, and a redone edit is undone to the selection that it found", async () => {
    const editor = (await open()).click([-2, 0.5, 0]).key("Delete");
    redo(undo(editor).click([2, 0.5, 0]));
    expect([editor.node("a"), editor.history]).toEqual([undefined, ["Select a", "Select b", "Delete a"]]);
    expect([undo(editor).selection, editor.api.dirty]).toEqual([["b"], false]);
  });

  it("that was undone is not replayed once another has been made", async () => {
    const editor = undo(undo((await open()).select(["a"]).key("Delete")).select(["b"]));
    expect(redo(editor.select([])).node("a")).toBeUndefined();
  });

  it("comes back with an undone delete, and so does the target of every reference", async () => {
    const watcher = { id: "watcher", components: { Watch: { target: { node: "hinge" } } } };
    const editor = (await open([{ id: "hinge", parent: "a" }, watcher])).select(["b", "a"]);
    const text = editor.text();
    expect(editor.key("Delete").history).toEqual(["Select 2 nodes", "Delete 2 nodes"]);
    expect([undo(editor).selection, editor.text()]).toEqual([["b", "a"], text]);
    expect(editor.node(editor.node("watcher").components.Watch.target.node).parent).toBe("a");
  });

  it("and a lock are undone apart, and only the lock is saved", async () => {
    const editor = (await open()).select(["a"]).key("l");
    await editor.api.idle();
    expect([editor.history, editor.text()]).toEqual([
      ["Select a", "Lock a"],
      expect.stringContaining('"locked":true'),
    ]);
    expect([undo(editor).node("a").locked, editor.selection]).toEqual([false, ["a"]]);
  });
});
