import { describe, expect, it } from "vitest";
import {
  box,
  expectClose,
  expectUndoRedoAndReopenToAgree,
  openEditor,
} from "../../../test/support/editor-driver.ts";
import { selectEditor } from "../select/editor.tsx";
import { gizmoEditor } from "./editor.tsx";

async function open(nodes, selected = nodes.map(({ id }) => id), more = {}) {
  const editor = await openEditor({ nodes, plugins: [gizmoEditor, selectEditor], ...more });
  return editor.lookAt([6, 8, 10]).select(selected);
}

const positions = (editor, ...ids) => ids.map((id) => editor.node(id).position);

describe("pivots", () => {
  const nodes = () => [box("a", [0, 0, 0]), box("b", [1, 0, 0]), box("c", [5, 0, 0])];
  it.each([
    [
      "median",
      [2, 0, 0],
      [
        [2, 0, 2],
        [2, 0, 1],
        [2, 0, -3],
      ],
    ],
    [
      "active",
      [5, 0, 0],
      [
        [5, 0, 5],
        [5, 0, 4],
        [5, 0, 0],
      ],
    ],
    [
      "individual",
      [2, 0, 0],
      [
        [0, 0, 0],
        [1, 0, 0],
        [5, 0, 0],
      ],
    ],
    [
      "bounds",
      [2.5, 0.5, 0],
      [
        [2.5, 0, 2.5],
        [2.5, 0, 1.5],
        [2.5, 0, -2.5],
      ],
    ],
  ])("%s turns about %j", async (mode, origin, expected) => {
    const editor = await open(nodes());
    await editor.run("gizmo.pivot", { mode });
    editor.key("e").dragHandle("rotate.y", { degrees: 90, origin });
    expect(positions(editor, "a", "b", "c")).toEqual(expected);
    expect(editor.node("b").rotation).toEqual([0, 90, 0]);
  });

  it("marks individual origins with a cross each", async () => {
    const editor = await open(nodes());
    const lines = () => editor.painted().filter(([kind]) => kind === "line").length;
    const before = lines();
    await editor.run("gizmo.pivot", { mode: "individual" });
    expect(lines() - before).toBe(3);
  });
});

describe("many nodes", () => {
  it("each move along their own axis after T", async () => {
    const editor = await open([box("turned", [0, 0, -2], { rotation: [0, 90, 0] }), box("plain", [0, 0, 2])]);
    editor.key("t").dragHandle("move.x", { by: 3 });
    expect(positions(editor, "turned", "plain")).toEqual([
      [0, 0, -5],
      [3, 0, 2],
    ]);
  });

  it("move once, and hidden and locked ones stay", async () => {
    const nodes = [
      box("parent"),
      box("child", [0, 1, 0], { parent: "parent" }),
      box("hidden", [4, 0, 0], { hidden: true }),
      box("locked", [9, 0, 0], { locked: true }),
    ];
    const editor = (await open(nodes)).dragHandle("move.x", { by: 2 });
    expect(nodes.map(({ id }) => editor.worldPosition(id)[0])).toEqual([2, 2, 4, 9]);
    expect(editor.history.at(-1)).toBe("Move parent");
    expect(editor.select(["locked"]).api.view.handles()).toEqual([]);
  });

  it("turn about the line of sight, and grow evenly", async () => {
    const editor = (await open([box("a", [-1, 0, 0]), box("b", [1, 0, 0])])).lookAt([0, 0, 10]);
    editor
      .key("e")
      .grab("rotate.view")
      .carry({ normal: [0, 0, 1], degrees: 90 })
      .release();
    editor.key("r").grab("scale.uniform").moveBy(112, 0).release();
    expect(editor.node("b")).toMatchObject({ position: [0, 2, 0], rotation: [0, 0, 90], scale: [2, 2, 2] });
  });

  it("are copied by a Shift drag, as one step, and not by one that comes back or is cancelled", async () => {
    const editor = await open([box("a", [0, 0, -1]), box("b", [0, 0, 1])]);
    const [text, start] = [editor.text(), editor.handle("move.x")];
    editor.hold({ shift: true }).grab("move.x").moveBy(50, 0).moveTo(start).release();
    editor.grab("move.x").moveBy(50, 0).key("Escape").release();
    expect([editor.text(), editor.selection, editor.history.length]).toEqual([text, ["a", "b"], 1]);
    editor.dragHandle("move.x", { by: 2 });
    expect(positions(editor, "a", ...editor.selection)).toEqual([
      [0, 0, -1],
      [2, 0, -1],
      [2, 0, 1],
    ]);
    expect(editor.history.slice(1)).toEqual(["Duplicate 2 nodes"]);
    expectUndoRedoAndReopenToAgree(editor, text);
  });
});

describe("an axis that lines up with another on screen", () => {
  it.each(["w", "r"])("can still be grabbed by its tip after %s", async (tool) => {
    const editor = await open([box("a", [-2, 0, 0]), box("b", [2, 0, 0], { rotation: [0, 90, 0] })]);
    const ids = editor
      .lookAt([0, 6, 8])
      .key("t")
      .key(tool)
      .api.view.handles()
      .map(({ id }) => id.split(".")[1]);
    expect(ids).toEqual(expect.arrayContaining(["x", "y", "z"]));
  });
});

describe("hard transforms", () => {
  it("leave the scale of a child alone under an unevenly scaled parent", async () => {
    const nodes = [
      { id: "parent", scale: [3, 1, 0.5] },
      box("child", [0, 0, 0], { parent: "parent", scale: [1, 2, 1] }),
    ];
    const editor = (await open(nodes, ["child"])).key("e").dragHandle("rotate.y", { degrees: 40 });
    expect(editor.node("child")).toMatchObject({ rotation: [0, 40, 0], scale: [1, 2, 1] });
  });

  it.each([[[-1, 1, 1]], [[1, -1, 1]], [[1, 1, -1]], [[-1, -1, -1]]])(
    "follow the pointer under a parent scaled %j",
    async (scale) => {
      const nodes = [
        { id: "parent", scale, rotation: [0, 30, 0] },
        box("child", [0, 0, 0], { parent: "parent" }),
        { id: "nose", parent: "child", position: [1, 0, 0] },
      ];
      for (const space of ["global", "local"]) {
        const editor = await open(nodes, ["child"]);
        await editor.run("gizmo.space", { space });
        const [x, y, z] = editor.worldPosition("nose");
        editor.key("e").dragHandle("rotate.y", { degrees: 90 });
        expectClose(editor.worldPosition("nose"), [z, y, -x]);
        expectClose(editor.key("w").dragHandle("move.y", { by: 2 }).worldPosition("child"), [0, 2, 0]);
      }
    },
  );

  it.each(["x", "y", "z"])("restore the bytes after four quarter turns about %s", async (axis) => {
    const nodes = [
      box("a", [0.1, 0.2, 0.3]),
      box("b", [1 / 3, 0, 2], { rotation: [0, 270, 0] }),
      box("c", [-2, 1, 0], { rotation: [90, 12.3456789, -400], scale: [1, -2, 1] }),
      { id: "parent", rotation: [10, 20, 30], scale: [2, 2, 2] },
      box("d", [1, 1, 1], { parent: "parent", rotation: [179, 45, 10] }),
    ];
    const editor = (await open(nodes, ["a", "b", "c", "d"])).key("e");
    const texts = [editor.text()];
    for (let turn = 0; turn < 4; turn++)
      texts.push(editor.grab(`rotate.${axis}`).type("90").release().text());
    expect([new Set(texts).size, texts[4]]).toEqual([4, texts[0]]);
  });

  it("never write a NaN, whatever the scale, the view or the pointer", async () => {
    const nodes = [
      { id: "flat", scale: [0, 1, 1] },
      box("under", [1, 0, 0], { parent: "flat" }),
      box("point", [0, 0, 0], { scale: [0, 0, 0] }),
    ];
    let drags = 0;
    for (const eye of [
      [0, 0, 10],
      [0, 10, 0],
      [10, 1e-9, 0],
      [0, 0, 0.02],
      [6, 8, 10],
    ]) {
      for (const [tool, space] of [
        ["w", "global"],
        ["w", "local"],
        ["e", "local"],
        ["r", "local"],
      ]) {
        const editor = (await open(nodes, ["under", "point"])).lookAt(eye).key(tool);
        await editor.run("gizmo.space", { space });
        for (const { id } of editor.api.view.handles()) {
          editor
            .grab(id)
            .moveBy(40, -25)
            .moveTo({ x: 500, y: 300 })
            .moveTo({ x: -1e4, y: -1e4 })
            .key("z")
            .moveBy(9, 9);
          expect(editor.text()).not.toContain("null");
          editor.key("Escape").release();
          drags++;
        }
        expect(editor.messages).toEqual([]);
      }
    }
    expect(drags).toBeGreaterThan(60);
  });
});

describe("in the middle of a drag", () => {
  const dragging = async () =>
    (await open([box("a")])).dragHandle("move.y", { by: 1 }).grab("move.x").moveBy(50, 0);
  const finish = (editor) => editor.moveBy(20, 0).release();

  it("Undo takes back the drag alone", async () => {
    const editor = finish((await dragging()).key("z", { mod: true }));
    expect([editor.node("a").position, editor.history]).toEqual([
      [0, 1, 0],
      ["Select a", "Move a"],
    ]);
  });

  it("Delete abandons the drag and deletes", async () => {
    const editor = finish((await dragging()).key("Delete"));
    expect(editor.history).toEqual(["Select a", "Move a", "Delete a"]);
    expect([editor.key("z", { mod: true }).node("a").position, editor.selection]).toEqual([[0, 1, 0], ["a"]]);
  });

  it("another tab, or a save, abandons it", async () => {
    for (const command of ["scene.new", "scene.save"]) {
      const editor = await dragging();
      const { tab } = editor;
      await editor.run(command);
      finish(editor);
      expect([tab.scene.node("a").record.position, tab.document.history.labels, editor.messages]).toEqual([
        [0, 1, 0],
        ["Select a", "Move a"],
        [],
      ]);
    }
  });
});

describe("in 2D", () => {
  it("has only the handles of the plane, and leaves Z alone", async () => {
    const editor = (
      await open([box("a", [10, 0, 3]), box("b", [-10, 0, 3])], undefined, { settings: { space: "2d" } })
    ).lookAt([0, 0, 700]);
    const ids = (key) =>
      editor
        .key(key)
        .api.view.handles()
        .map(({ id }) => id)
        .sort();
    expect([ids("w"), ids("e")]).toEqual([["move.view", "move.x", "move.xy", "move.y"], ["rotate.z"]]);
    editor.grab("rotate.z").key("x").type("90").release();
    editor.key("r").grab("scale.uniform").type("2").release();
    expect(editor.node("a")).toMatchObject({ position: [0, 20, 3], rotation: [0, 0, 90], scale: [2, 2, 1] });
  });
});
