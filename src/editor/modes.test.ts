import { describe, expect, it } from "vitest";
import { box, openEditor } from "../../test/support/editor-driver.ts";
import { gizmoEditor } from "../features/gizmo/editor.tsx";
import { navigationEditor } from "../features/navigation/editor.tsx";
import { selectEditor } from "../features/select/editor.tsx";
import { commands, listActions, modes, whileEditing } from "./index.ts";

/** A mode that notes all that reaches it, and takes presses made with Shift. */
async function withSpy(more = {}) {
  const seen = [];
  const note = (what, answer) => () => {
    seen.push(what);
    return answer;
  };
  const mode = {
    id: "spy",
    title: "Spy",
    icon: "eye",
    chord: "P",
    keys: [{ chord: "2", command: "spy.two" }],
    enter: note("enter", note("dispose")),
    leave: note("leave"),
    press(editor, { shift }) {
      seen.push("press");
      if (!shift) return undefined;
      const edit = editor.beginEdit("Stamp");
      const id = edit.add({ name: "Stamp" });
      const move = ({ x }) => edit.set(id, "position", [x, 0, 0]);
      return { move, release: edit.commit, cancel: edit.cancel, interrupted: edit.closed };
    },
    hover: (_, input) => input !== undefined && note("hover", false)(),
    keyDown: (_, { key }) => note(`key ${key}`, false)(),
    wheel: (_, { mod }) => note("wheel", mod)(),
    ...more,
  };
  const activate = (context) => {
    context.add(commands, { id: "spy.two", title: "Two", run: note("two") });
    context.add(modes, mode);
  };
  const plugins = [navigationEditor, selectEditor, gizmoEditor, { id: "spy", activate }];
  const driver = await openEditor({ nodes: [box("a")], plugins });
  return { driver: driver.lookAt([4, 5, 9]), seen, taken: () => seen.splice(0) };
}

describe("a mode", () => {
  it("has its command and its keys listed and rebindable before it is entered", async () => {
    const { driver, seen } = await withSpy();
    expect(listActions(driver.editor).map(({ command }) => command)).toEqual(
      expect.arrayContaining(["mode.spy", "spy.two"]),
    );
    await driver.run("keymap.bind", { command: "spy.two", context: "mode.spy", chords: ["J"] });
    driver.key("j");
    expect(seen).toEqual([]);
    driver.key("p").key("2").key("j");
    expect([driver.api.mode, seen]).toEqual(["spy", ["enter", "key 2", "key j", "two"]]);
  });

  it("gets keys only while the scene view or its own panel has the focus", async () => {
    const { driver, taken } = await withSpy();
    driver.key("p").focus("hierarchy").key("2");
    expect(taken()).toEqual(["enter"]);
    driver.focus("mode.spy").key("2");
    expect(taken()).toEqual(["key 2", "two"]);
  });

  it("is offered a press first, and sees keys but no pointer event of a drag that it did not start", async () => {
    const { driver, taken } = await withSpy();
    driver.key("w").select(["a"]).key("p").grab("move.x");
    expect(taken()).toEqual(["enter", "hover", "press"]);
    driver.moveBy(60, 0).wheel(100).press("middle").release("middle").moveBy(20, 0).key("k");
    expect(taken()).toEqual(["key k"]);
    driver.release();
    expect(driver.worldPosition("a")[0]).toBeGreaterThan(0.5);
  });

  it("gets the wheel ahead of the camera", async () => {
    const { driver } = await withSpy();
    const { distance } = driver.key("p").tab.camera.pose;
    expect(driver.hold({ mod: true }).wheel(200).tab.camera.pose.distance).toBe(distance);
    expect(driver.hold({}).wheel(200).tab.camera.pose.distance).not.toBe(distance);
  });

  it("makes one undo step of a drag of its own", async () => {
    const { driver } = await withSpy();
    driver.key("p").hold({ shift: true }).moveTo({ x: 5, y: 5 }).press().moveBy(1, 0).moveBy(2, 0).release();
    expect(driver.history).toEqual(["Stamp"]);
    expect(JSON.parse(driver.text()).nodes.find(({ name }) => name === "Stamp").position).toEqual([8, 0, 0]);
  });

  it("is left, and its drag taken back, when its plugin goes", async () => {
    const { driver, taken } = await withSpy();
    const text = driver.text();
    driver.key("p").hold({ shift: true }).press().moveBy(9, 9);
    taken();
    driver.editor.registry.deactivate("spy");
    driver.moveBy(1, 1).release().hold({}).key("p");
    expect([taken(), driver.api.mode, driver.text(), driver.history]).toEqual([
      ["dispose", "leave"],
      "select",
      text,
      [],
    ]);
  });

  it("gives way to the first mode if it fails to start, or if the scene is not of its space", async () => {
    const broken = await withSpy({ enter: () => JSON.parse("") });
    await expect(broken.driver.run("mode.spy")).rejects.toThrow("Spy mode failed to start");
    expect([broken.driver.api.mode, broken.seen]).toEqual(["select", []]);

    const { driver, seen } = await withSpy({ space: "3d" });
    await driver.key("p").run("scene.new", { space: "2d" });
    expect([driver.api.mode, seen.at(-1)]).toEqual(["select", "leave"]);
    await expect(driver.run("mode.spy")).rejects.toThrow("It is for 3D scenes");
  });
});

it("gives a plugin the editor while it is active", async () => {
  const { editor } = await openEditor();
  const held = new Set();
  const start = (given) => held.add(given) && (() => held.delete(given));
  editor.registry.activate({ id: "late", activate: (context) => whileEditing(context, start) });
  expect(held.has(editor)).toBe(true);
  editor.registry.deactivate("late");
  expect(held.size).toBe(0);
});
