import { describe, expect, it } from "vitest";
import { box, openEditor } from "../../../test/support/editor-driver.ts";
import { CHEST, toyModels } from "../../../test/support/toy-models.ts";
import { camera2dEditor } from "../cameras-2d/editor.tsx";
import { lightEditor } from "../lights/editor.tsx";
import { selectEditor } from "./editor.tsx";

const lamp = (id, position) => ({ id, position, components: { PointLight: {} } });
const row = () => [box("z", [-3, 0, 0]), box("a", [0, 0, 0]), box("m", [3, 0, 0])];

async function open(nodes, more) {
  const editor = await openEditor({
    nodes,
    files: { "chest.toy": CHEST },
    plugins: [selectEditor, lightEditor, toyModels],
    ...more,
  });
  return editor.lookAt([0, 0, 10]);
}

const drawBox = (editor, from, to) => editor.moveTo(from).press().moveTo(to).release();

describe("a box", () => {
  it("starts after 4 px, over geometry too", async () => {
    const editor = await open([box("front", [0, 0, 1]), box("back")]);
    expect(editor.moveTo([0, 0.5, 1.5]).press().moveBy(2, 3).release().selection).toEqual(["front"]);
    expect(editor.press().moveBy(3, 3).release().selection).toEqual(["front", "back"]);
  });

  it("replaces, adds with Shift and toggles with Ctrl, in tree order and with one event", async () => {
    const editor = await open(row());
    let events = 0;
    editor.editor.selectionChanged.subscribe(() => events++);
    expect(drawBox(editor, [4, 2, 0], [-1, -1, 0]).selection).toEqual(["a", "m"]);
    expect(drawBox(editor.hold({ shift: true }), [-4, 2, 0], [-2, -1, 0]).selection).toEqual(["z", "a", "m"]);
    expect(drawBox(editor.hold({}), [-4, 2, 0], [1, -1, 0]).selection).toEqual(["z", "a"]);
    expect(drawBox(editor.hold({ mod: true }), [-1, 2, 0], [4, -1, 0]).selection).toEqual(["z", "m"]);
    expect([events, editor.history.length]).toEqual([4, 4]);
  });

  it("takes icons in front and instances whole, and nothing locked, hidden or behind the camera", async () => {
    const nodes = [
      lamp("lamp", [1, 1, 0]),
      lamp("behind", [0, 0, 20]),
      box("boxBehind", [0, 0, 20]),
      box("locked", [0, 0, 0], { locked: true }),
      box("hidden", [0, 0, 0], { hidden: true }),
      { id: "chest", instance: { path: "chest.toy" } },
    ];
    expect(drawBox(await open(nodes), { x: -50, y: -50 }, { x: 2000, y: 2000 }).selection).toEqual([
      "lamp",
      "chest",
    ]);
  });

  it("goes by triangles and not by bounds when it selects through", async () => {
    const plank = {
      id: "plank",
      position: [2, -2, 0],
      rotation: [0, 0, 45],
      components: { Shape: { size: [0.1, 6, 0.1] } },
    };
    const editor = await open([plank]);
    expect(drawBox(editor, [0.5, 0.5, 0], [1.5, 1.5, 0]).selection).toEqual([]);
    expect(drawBox(editor, [-0.3, -0.3, 0], [0.3, 0.3, 0]).selection).toEqual(["plank"]);
  });

  it("leaves nothing after Escape", async () => {
    const editor = await open(row());
    expect(editor.moveTo([4, 2, 0]).press().moveTo([-4, -1, 0]).key("Escape").release().history).toEqual([]);
  });

  it("asks the id pass unless Select Through is on, and gives way to a later click", async () => {
    const editor = await open(row());
    const answers = [];
    editor.editor.viewport.surface = {
      requestFrame() {},
      dueFrame() {},
      visibleWithin: (_rectangle, nodes) =>
        new Promise((resolve) => answers.push(() => resolve(nodes.filter(({ id }) => id !== "a")))),
    };
    const settle = async () => {
      answers.pop()();
      await editor.api.idle();
      return editor.selection;
    };
    expect(drawBox(editor, [4, 2, 0], [-4, -1, 0]).selection).toEqual([]);
    expect(await settle()).toEqual(["z", "m"]);
    drawBox(editor, [4, 2, 0], [-4, -1, 0]).click([0, 0.5, 0]);
    expect(await settle()).toEqual(["a"]);
    drawBox(editor, [4, 2, 0], [2, -1, 0]).key("Delete");
    await settle();
    await expect.poll(() => editor.history.at(-1)).toBe("Delete m");
    editor.key("z", { mod: true });
    expect(drawBox(editor.key("x", { alt: true }), [4, 2, 0], [-4, -1, 0]).selection).toEqual([
      "z",
      "a",
      "m",
    ]);
  });

  it("takes a 2D camera by its frame, and not by its icon", async () => {
    const nodes = [{ id: "eye", components: { Camera2D: { size: [200, 100] } } }];
    const editor = await open(nodes, { settings: { space: "2d" }, plugins: [selectEditor, camera2dEditor] });
    expect(drawBox(editor, [-90, 60, 0], [110, -60, 0]).selection).toEqual([]);
    expect(drawBox(editor, [-110, 60, 0], [110, -60, 0]).selection).toEqual(["eye"]);
  });

  it("takes only what it encloses in 2D", async () => {
    const editor = await open([...row(), { id: "marker", position: [-2, 1, 0] }], {
      settings: { space: "2d" },
    });
    expect(drawBox(editor, [-4, 2, 0], [0.2, -1, 0]).selection).toEqual(["z", "marker"]);
  });
});
