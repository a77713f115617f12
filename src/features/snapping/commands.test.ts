import { Vector3 } from "three";
import { describe, expect, it } from "vitest";
import { box, expectClose, openEditor } from "../../../test/support/editor-driver.ts";
import { gizmoEditor } from "../gizmo/editor.tsx";

const sized = (id, position, size, more) => ({ id, position, components: { Shape: { size } }, ...more });

async function open(nodes, selected, more) {
  return (await openEditor({ nodes, plugins: [gizmoEditor], ...more })).lookAt([6, 8, 10]).select(selected);
}

describe("steps", () => {
  const pair = () => open([box("a", [-1.1, 0, 0]), box("b", [1.1, 0, 0])], ["a", "b"]);

  it("snap the pivot's movement when Y has turned them on, and Ctrl inverts that", async () => {
    const editor = await pair();
    const moveBy = (by) =>
      editor.dragHandle("move.z", { by, origin: [0, 0, editor.node("a").position[2]] }).node("a").position;
    expect(moveBy(0.3)).toEqual([-1.1, 0, 0.3]);
    editor.key("y");
    expect(moveBy(0.9)).toEqual([-1.1, 0, 1.3]);
    editor.hold({ mod: true });
    expect(moveBy(0.3)).toEqual([-1.1, 0, 1.6]);
    editor.key("y", {});
    await editor.run("snap.set", { grid: 2 });
    expect(moveBy(1.4)).toEqual([-1.1, 0, 3.6]);
  });

  it("answer to Ctrl with the pointer still", async () => {
    const editor = (await pair()).grab("move.z").carry({ along: [0, 0, 1], by: [0, 0, 0.9] });
    expect(editor.hold({ mod: true }).keyDown("Control").node("a").position[2]).toBe(1);
    expect(editor.hold({}).keyUp("Control").node("a").position[2]).toBe(0.9);
  });

  it("hold for angles and scales", async () => {
    const editor = (await pair()).key("y");
    editor.key("e").dragHandle("rotate.y", { degrees: 40 });
    editor.key("r").grab("scale.uniform").moveBy(30, 0).release();
    expect(editor.node("a")).toMatchObject({ rotation: [0, 45, 0], scale: [1.2, 1.2, 1.2] });
    await expect(editor.run("snap.set", { angle: 0 })).rejects.toThrow(/angle/);
  });

  it("are pixels in 2D", async () => {
    const editor = (await open([box("a")], ["a"], { settings: { space: "2d" } })).lookAt([0, 0, 700]);
    expect(
      editor
        .key("y")
        .grab("move.x")
        .carry({ along: [1, 0, 0], by: [21, 0, 0] })
        .release()
        .node("a").position,
    ).toEqual([24, 0, 0]);
  });
});

describe("vertices and surfaces", () => {
  const table = sized("table", [4, 0, 0], [2, 1, 2], { locked: true });

  it("bring the pivot to a vertex in sight, keeping offsets and the axis", async () => {
    const editor = await open([table, box("a", [-1, 0, 0]), box("b", [-2, 0, 0])], ["a", "b"]);
    await editor.run("snap.set", { enabled: true, target: "vertex" });
    const positions = () => [editor.node("a").position, editor.node("b").position];
    editor.grab("move.view").moveTo([5, 1, 1]).moveBy(9, -7);
    expect(positions()).toEqual([
      [5.5, 1, 1],
      [4.5, 1, 1],
    ]);
    expect(editor.moveTo([3, 0, -1]).node("a").position).not.toEqual([3.5, 0, -1]);
    editor.key("Escape").release().grab("move.x").moveTo([3, 1, 1]).release();
    expect(positions()).toEqual([
      [3.5, 0, 0],
      [2.5, 0, 0],
    ]);
  });

  it("join two pieces corner to corner", async () => {
    const editor = await open([table, sized("wall", [-3, 0, 0], [4, 1, 0.5])], ["wall"]);
    await editor.run("snap.set", { enabled: true, target: "vertex", fromVertex: true });
    expect(editor.grab("move.view").moveTo([3, 1, 1]).release().node("wall").position).toEqual([1, 0, 0.75]);
  });

  it("stand a node on a slope, turned to it if asked, and never on itself", async () => {
    const ramp = sized("ramp", [4, 0, 0], [4, 0.001, 4], { rotation: [0, 0, 30] });
    const spot = [4 + Math.cos(Math.PI / 6), 0.5, 0];
    const editor = await open([ramp, box("a")], ["a"]);
    await editor.run("snap.set", { enabled: true, target: "surface" });
    editor.grab("move.xz").moveTo(spot).moveBy(1, 0).moveTo(spot);
    expectClose([...editor.node("a").position, ...editor.node("a").rotation], [...spot, 0, 0, 0], 2);
    await editor.run("snap.set", { alignToNormal: true });
    editor.moveBy(1, 0).moveTo(spot).release();
    expectClose([...editor.node("a").position, ...editor.node("a").rotation], [...spot, 0, 0, 30], 2);
  });
});

describe("something new", () => {
  it("lands on the grid and stays on the surface, inside an open scope", async () => {
    const editor = (
      await open([sized("floor", [0, 0, 0], [20, 0.05, 20]), { id: "room", position: [1, 0, 0] }], [])
    ).key("y");
    editor.tab.scopes.enter([editor.tab.scene.node("room")]);
    const at = editor.editor.snapping.landing(
      { ...editor.moveTo([2.1, 0.05, -0.8]).pointer, ...editor.held },
      () => true,
    );
    const id = await editor.run("node.create", { node: {}, at: at.toArray() });
    expect(editor.node(id)).toMatchObject({ parent: "room", position: [1, 0.05, -1] });
    expect(editor.key("a", { mod: true }).selection).toEqual(["room", id]);
  });
});

describe("typing in a drag", () => {
  it.each([
    ["w", "move.x", "2.5", { position: [2.5, 0, 0] }],
    ["w", "move.x", "1,25z-", { position: [0, 0, -1.25] }],
    ["w", "move.x", "3/4*2", { position: [1.5, 0, 0] }],
    ["w", "move.xz", "y3", { position: [0, 3, 0] }],
    ["e", "rotate.y", "x45", { rotation: [45, 0, 0] }],
    ["r", "scale.uniform", "3", { scale: [3, 3, 3] }],
    ["r", "scale.uniform", "z0", { scale: [1, 1, 0] }],
  ])("after %s on %s, %s sets the amount exactly", async (tool, handle, text, expected) => {
    const editor = (await open([box("a")], ["a"])).key("y").key(tool);
    editor.grab(handle).moveBy(17, 5).type(text).moveBy(30, 0).key("Enter").moveBy(30, 0).release();
    expect(editor.node("a")).toMatchObject({
      position: [0, 0, 0],
      rotation: [0, 0, 0],
      scale: [1, 1, 1],
      ...expected,
    });
    expect([editor.history.length, editor.editor.snapping.settings.value.enabled]).toEqual([2, true]);
  });

  it("takes AZERTY's digits, and Backspace corrects and does not delete the node", async () => {
    const editor = (await open([box("a")], ["a"])).grab("move.y");
    editor.keyDown("é", "Digit2").keyDown("&", "Digit1").key("Backspace").release();
    expect(editor.node("a").position).toEqual([0, 2, 0]);
  });
});

describe("End", () => {
  const floor = sized("floor", [0, 0, 0], [20, 0.5, 20]);
  const dropped = async (nodes, ids, more) => {
    const editor = (await open(nodes, ids, more)).key("End");
    return ids.map((id) => editor.worldPosition(id)[1]);
  };

  it("lands a stack as a stack, in one step", async () => {
    const editor = (await open([floor, box("top", [0, 9, 0]), box("bottom", [0.3, 4, 0])], ["top", "bottom"]))
      .key("End")
      .key("End");
    expect([editor.node("top").position, editor.node("bottom").position]).toEqual([
      [0, 1.5, 0],
      [0.3, 0.5, 0],
    ]);
    expect(editor.history.slice(1)).toEqual(["Drop 2 nodes"]);
  });

  it("goes by geometry and not by a light's range", async () => {
    const lit = { components: { PointLight: { range: 30 } } };
    const nodes = [
      floor,
      box("crate", [0, 5, 0]),
      { id: "glow", parent: "crate", position: [0, -3, 0], ...lit },
      { id: "lamp", position: [4, 6, 0], ...lit },
    ];
    expect(await dropped(nodes, ["crate", "lamp"])).toEqual([0.5, 0.5]);
  });

  it("rests on a corner, a thin post or a crossing wall, and slides past what only touches", async () => {
    const tilted = sized("it", [0, 5, 0], [2, 1, 2], { rotation: [0, 0, 30] });
    expectClose(await dropped([floor, tilted], ["it"]), [1], 3);
    expect(
      await dropped(
        [floor, sized("post", [0.37, 0, 0.41], [0.02, 2, 0.02]), sized("it", [0, 5, 0], [6, 1, 6])],
        ["it"],
      ),
    ).toEqual([2]);
    expect(
      await dropped(
        [floor, sized("wall", [0.37, 0, 0], [0.02, 2, 9]), sized("it", [0, 5, 0], [6, 0.1, 0.2])],
        ["it"],
      ),
    ).toEqual([2]);
    expect(await dropped([floor, box("beside", [1, 0.5, 0]), box("it", [0, 5, 0])], ["it"])).toEqual([0.5]);
  });

  it("lifts what has sunk, stops at the ground, and works under a turned parent", async () => {
    const parent = { id: "parent", position: [40, 3, 0], rotation: [0, 0, 180], scale: [2, 2, 2] };
    const editor = (
      await open(
        [floor, box("sunk", [0, 0.3, 0]), parent, box("hung", [0, 0, 0], { parent: "parent" })],
        ["sunk", "hung"],
      )
    ).key("End");
    expectClose(
      [editor.worldPosition("sunk")[1], ...new Vector3(...editor.worldPosition("hung"))],
      [0.5, 40, 2, 0],
    );
  });

  it("lands on a box in 2D, where there is no ground", async () => {
    expect(await dropped([box("it", [0, -0.5, 0])], ["it"], { settings: { space: "2d" } })).toEqual([-0.5]);
    expect(
      await dropped([sized("ledge", [0, 10, -5], [50, 8, 0]), sized("it", [0, 90, 0], [16, 16, 0])], ["it"], {
        settings: { space: "2d" },
      }),
    ).toEqual([18]);
  });
});
