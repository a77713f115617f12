import { describe, expect, it } from "vitest";
import { box, expectUndoRedoAndReopenToAgree, openEditor } from "../../test/support/editor-driver.ts";
import { CHEST, toyModels } from "../../test/support/toy-models.ts";
import { PLACEHOLDER_PARTS } from "./mesh-part.ts";

const chest = (more) => ({ id: "chest", position: [5, 0, 0], instance: { path: "chest.toy" }, ...more });
const open = (nodes, files = { "chest.toy": CHEST }) => openEditor({ nodes, files, plugins: [toyModels] });

describe("instances", () => {
  it("place their source's nodes, with overrides, and take children inside", async () => {
    const overrides = { lid: { position: [0, 2, 0] } };
    const editor = await open([box("key", [0, 0, 1], { parent: "chest/lid" }), chest({ overrides })]);
    expect(editor.node("chest/lid")).toMatchObject({ parent: "chest/body", position: [0, 2, 0] });
    expect(editor.worldPosition("key")).toEqual([5, 2, 1]);
  });

  it("store an edit of an inner node as an override", async () => {
    const editor = await open([chest()]);
    const text = editor.text();
    await editor.run("node.set", { ids: ["chest/lid", "chest/body"], path: "hidden", value: true });
    await editor.run("node.set", { ids: ["chest/lid"], path: "position.x", value: 3 });
    expect(editor.node("chest").overrides).toEqual({
      body: { hidden: true },
      lid: { hidden: true, position: [3, 1, 0] },
    });
    expectUndoRedoAndReopenToAgree(editor, text);
  });

  it("refuse to lose or move an inner node, and say why", async () => {
    const editor = await open([chest()]);
    await expect(editor.run("node.delete", { ids: ["chest/lid"] })).rejects.toThrow(
      /part of the instance "chest"/,
    );
    await expect(editor.run("node.reparent", { ids: ["chest/lid"], parent: null })).rejects.toThrow(
      /part of/,
    );
  });

  it.each([
    [{}, "chest.toy is missing"],
    [{ "chest.toy": "7" }, "chest.toy is not a list"],
  ])("show a placeholder and a message, keep their data, and recover", async (files, message) => {
    const nodes = [
      chest({ overrides: { lid: { hidden: true } } }),
      box("key", [0, 0, 1], { parent: "chest/lid" }),
    ];
    const editor = await open(nodes, files);
    expect(editor.tab.scene.node("chest").parts).toBe(PLACEHOLDER_PARTS);
    expect(editor.messages).toEqual([expect.stringContaining(message)]);
    expect(JSON.parse(editor.text()).nodes).toMatchObject(nodes);

    editor.disk.put("chest.toy", CHEST);
    await editor.editor.project.refresh();
    await editor.api.idle();
    expect(editor.tab.scene.node("chest").parts).toEqual([]);
    expect([editor.worldPosition("key"), editor.api.dirty]).toEqual([[5, 1, 1], false]);
  });

  it("follow the id when the path leads to another file", async () => {
    const files = { "chest.toy": "[]", "moved/box.toy": CHEST, "moved/box.toy.meta.json": '{"id":"ast_1"}' };
    const editor = await open([chest({ instance: { asset: "ast_1", path: "chest.toy" } })], files);
    expect(editor.childIds("chest")).toEqual(["chest/body"]);
  });
});
