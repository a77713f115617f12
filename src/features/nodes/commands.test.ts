import { describe, expect, it } from "vitest";
import {
  box,
  expectClose,
  expectUndoRedoAndReopenToAgree,
  openEditor,
} from "../../../test/support/editor-driver.ts";

const turned = { id: "turned", position: [10, 0, 0], rotation: [0, 90, 0], scale: [2, 2, 2] };

describe("node.add", () => {
  it("takes a node in the file's form and returns its id", async () => {
    const editor = await openEditor();
    const id = await editor.run("node.add", { name: "Lamp", components: { PointLight: { range: 6 } } });
    expect(id).toMatch(/^[0-9a-f]{12}$/);
    expect(editor.node(id)).toMatchObject({
      position: [0, 0, 0],
      scale: [1, 1, 1],
      components: { PointLight: { range: 6, color: "#ffffff" } },
    });
    expect(editor.history).toEqual(["Add Lamp"]);
  });

  it("keeps no link to the caller's objects", async () => {
    const editor = await openEditor();
    const position = [1, 2, 3];
    await editor.run("node.add", { id: "a", position });
    position[0] = 9;
    editor.node("a").position[1] = 9;
    expect(editor.node("a").position).toEqual([1, 2, 3]);
  });

  it.each([
    [{ id: "a" }, /"a" is already taken/],
    [{ id: "b/c" }, /id must be text made of letters/],
    [{ parent: "nobody" }, /no node with the id "nobody"/],
    [{ position: [0, Number.NaN, 0] }, /position\.1 is NaN/],
    [{ position: [1, 2] }, /position must be three numbers/],
    [
      { components: { PointLight: { range: -1 } } },
      /PointLight\.range must be a number from 0 to 4096, not -1/,
    ],
  ])("refuses %j and changes nothing", async (node, message) => {
    const editor = await openEditor({ nodes: [box("a")] });
    const text = editor.text();
    await expect(editor.run("node.add", node)).rejects.toThrow(message);
    expect([editor.text(), editor.history]).toEqual([text, []]);
  });
});

describe("node.set", () => {
  it("sets one axis on several nodes in one step", async () => {
    const editor = await openEditor({ nodes: [box("a", [1, 0, 0]), box("b", [2, 0, 0])] });
    await editor.run("node.set", { ids: ["a", "b"], path: "position.y", value: 5 });
    expect([editor.node("a").position, editor.node("b").position]).toEqual([
      [1, 5, 0],
      [2, 5, 0],
    ]);
    expect(editor.history).toEqual(["Set Position on 2 nodes"]);
  });

  it("leaves no step when the value is already there", async () => {
    const editor = await openEditor({ nodes: [box("a")] });
    await editor.run("node.set", { ids: ["a"], path: "components.Shape.kind", value: "box" });
    expect([editor.history, editor.api.dirty]).toEqual([[], false]);
  });

  it("adds and removes components", async () => {
    const editor = await openEditor({ nodes: [box("a")] });
    await editor.run("node.set", { ids: ["a"], path: "components.Camera", value: {} });
    await editor.run("node.set", { ids: ["a"], path: "components.Shape", value: null });
    expect(Object.keys(editor.node("a").components)).toEqual(["Camera"]);
    expect(editor.tab.scene.node("a").parts).toEqual([]);
  });

  it.each([
    ["positon", [1, 2, 3], /a node has the keys/],
    ["components.Shape.sise", [1, 2, 3], /Shape has the fields kind, size/],
    ["components.PointLight.range", 1, /has no PointLight/],
    ["position.7", 1, /has no item "7"/],
    ["id", "z", /never changes/],
    ["parent", "b", /cycle/],
    ["__proto__.polluted", 1, /a node has the keys/],
  ])("refuses the path %s for all nodes", async (path, value, message) => {
    const editor = await openEditor({ nodes: [box("a"), box("b", [0, 0, 0], { parent: "a" })] });
    const text = editor.text();
    await expect(editor.run("node.set", { ids: ["a", "b"], path, value })).rejects.toThrow(message);
    expect(editor.text()).toBe(text);
  });
});

describe("node.reparent", () => {
  it("keeps the world transform, there and back", async () => {
    const editor = await openEditor({ nodes: [turned, box("a", [10, 2, -4])] });
    const text = editor.text();
    await editor.run("node.reparent", { ids: ["a"], parent: "turned" });
    // Four metres along the world's −Z is two of the parent's units along its +X.
    expect(editor.node("a")).toMatchObject({
      position: [2, 1, 0],
      rotation: [0, -90, 0],
      scale: [0.5, 0.5, 0.5],
    });
    await editor.run("node.reparent", { ids: ["a"], parent: null });
    expect(editor.text()).toBe(text);
  });

  it("keeps the mirrored axis, and warns of shear", async () => {
    const nodes = [
      turned,
      box("mirrored", [0, 0, 0], { scale: [1, 1, -1] }),
      { id: "uneven", scale: [3, 1, 1] },
      box("tilted", [0, 0, 0], { rotation: [0, 45, 0] }),
    ];
    const editor = await openEditor({ nodes });
    const before = editor.api.worldMatrix("mirrored");
    await editor.run("node.reparent", { ids: ["mirrored"], parent: "turned" });
    expect(editor.node("mirrored").scale).toEqual([0.5, 0.5, -0.5]);
    expectClose(editor.api.worldMatrix("mirrored"), before);
    expect(editor.messages).toEqual([]);
    await editor.run("node.reparent", { ids: ["tilted"], parent: "uneven" });
    expect(editor.messages).toEqual([expect.stringMatching(/tilted.*shear/)]);
  });

  it("reorders, even between siblings whose keys tie or are not ours", async () => {
    const nodes = [{ id: "a", order: "!" }, { id: "b", order: "!" }, { id: "c", order: "é" }, { id: "d" }];
    const editor = await openEditor({ nodes });
    await editor.run("node.reparent", { ids: ["d"], parent: null, before: "b" });
    expect(editor.childIds()).toEqual(["a", "d", "b", "c"]);
    await editor.run("node.reparent", { ids: ["c"], parent: null, before: "a" });
    expect(editor.childIds()).toEqual(["c", "a", "d", "b"]);
    expectUndoRedoAndReopenToAgree(editor);
  });

  it("refuses a cycle", async () => {
    const editor = await openEditor({ nodes: [{ id: "a" }, { id: "b", parent: "a" }] });
    await expect(editor.run("node.reparent", { ids: ["a"], parent: "b" })).rejects.toThrow(/inside itself/);
  });
});

describe("delete, duplicate, group, copy and paste", () => {
  const door = () => [
    {
      id: "door",
      name: "Door 09",
      parent: "turned",
      components: { Opener: { hinge: { node: "hinge" }, key: { node: "turned" } } },
    },
    { id: "hinge", parent: "door", position: [1, 0, 0], components: { Shape: { material: { res: "red" } } } },
    turned,
  ];
  const red = { id: "red", type: "Material", color: "#cc4d33" };

  it("undoing a delete restores the subtree and selects it again", async () => {
    const editor = await openEditor({ nodes: door(), resources: [red] });
    const text = editor.text();
    editor.select(["door"]).key("Delete");
    expect([editor.node("hinge"), editor.selection]).toEqual([undefined, []]);
    editor.key("z", { mod: true });
    expect([editor.text(), editor.selection]).toEqual([text, ["door"]]);
  });

  it("a duplicate's references follow it within the copy and stay outside it", async () => {
    const editor = await openEditor({ nodes: door(), resources: [red] });
    const text = editor.text();
    editor.select(["door", "hinge"]).key("d", { mod: true });
    const [copy] = editor.selection;
    const [hinge] = editor.childIds(copy);
    expect(editor.childIds("turned")).toEqual(["door", copy]);
    expect(editor.node(copy)).toMatchObject({
      name: "Door 10",
      components: { Opener: { hinge: { node: hinge }, key: { node: "turned" } } },
    });
    expect(hinge).not.toBe("hinge");
    expectUndoRedoAndReopenToAgree(editor, text);
  });

  it("groups at the middle without moving anything", async () => {
    const editor = await openEditor({
      nodes: [box("first"), box("a", [2, 0, 0]), box("last"), box("b", [4, 0, 2])],
    });
    editor.select(["b", "a"]).key("g", { mod: true });
    const [group] = editor.selection;
    expect(editor.childIds()).toEqual(["first", group, "last"]);
    expect(editor.childIds(group)).toEqual(["a", "b"]);
    expect([editor.node(group).position, editor.worldPosition("b")]).toEqual([
      [3, 0, 1],
      [4, 0, 2],
    ]);
    expect(editor.history.at(-1)).toBe("Group 2 nodes");
  });

  it("pastes into another scene in the same place, with its own copy of a clashing material", async () => {
    const other = JSON.stringify({ plinth: 1, id: "scn_other", resources: [{ ...red, color: "#0000ff" }] });
    const editor = await openEditor({
      nodes: door(),
      resources: [red],
      files: { "other.scene.json": other },
    });
    const world = editor.api.worldMatrix("hinge");
    await editor.run("edit.copy", { ids: ["door"] });
    await editor.run("scene.open", { path: "other.scene.json" });
    const [pasted] = await editor.run("edit.paste");
    const [hinge] = editor.childIds(pasted);
    expectClose(editor.api.worldMatrix(hinge), world);
    const { res } = editor.node(hinge).components.Shape.material;
    const { resources } = JSON.parse(editor.text());
    expect(resources).toHaveLength(2);
    expect(resources.find(({ id }) => id === res).color).toBe("#cc4d33");
  });

  it("cuts and pastes back under the same parent", async () => {
    const editor = await openEditor({ nodes: door(), resources: [red] });
    await editor.run("edit.cut", { ids: ["door"] });
    const pasted = await editor.run("edit.paste");
    expect(editor.childIds("turned")).toEqual(pasted);
    expect([pasted, editor.node("door").name]).toEqual([["door"], "Door 09"]);
    expect(await editor.run("edit.paste")).not.toEqual(["door"]);
  });

  it("says so when the clipboard holds something else", async () => {
    const editor = await openEditor();
    await expect(editor.run("edit.paste", { text: "hello" })).rejects.toThrow(/nothing to paste/);
  });
});
