import { describe, expect, it } from "vitest";
import { MAIN_SCENE, openEditor } from "../../../test/support/editor-driver.ts";
import { FLAT, png, sprite } from "../../../test/support/sprites.ts";
import { menuGroups } from "../../editor/index.ts";
import { navigationEditor } from "./editor.tsx";

const open = () =>
  openEditor({
    nodes: [
      sprite("a", "a.png", [3000, -200]),
      sprite("b", "a.png", [-1000, 0]),
      { id: "empty", position: [7, 9, 0] },
    ],
    files: { "a.png": png(["r"], 100) },
    settings: FLAT,
    plugins: [navigationEditor],
  });

const at = (editor, x, y, z = 0) => editor.api.view.toScreen([x, y, z]);
const near = ({ x, y }) => ({ x: expect.closeTo(x, 6), y: expect.closeTo(y, 6) });

describe("a 2D view", () => {
  it("has one unit to a pixel, Y up, whatever its size or a point's Z", async () => {
    const editor = await open();
    expect([at(editor, 0, 0), at(editor, 30, 20, 5000)]).toEqual([
      { x: 500, y: 300 },
      { x: 530, y: 280 },
    ]);
    editor.editor.viewport.size = { width: 400, height: 200 };
    expect(at(editor, 30, 20)).toEqual({ x: 230, y: 80 });
  });

  it("centres on what a script looks at, from any eye", async () => {
    const editor = (await open()).lookAt([9, 9, 9], [100, 50, 7]);
    expect(at(editor, 110, 60)).toEqual({ x: 510, y: 290 });
  });

  it.each([
    ["middle", {}],
    ["middle", { shift: true }],
    ["right", {}],
    ["left", { alt: true }],
  ])("pans with the %s button and %j, and never flies", async (button, modifiers) => {
    const editor = (await open()).hold(modifiers);
    let menus = 0;
    editor.editor.input.contextMenuRequested.subscribe(() => menus++);
    editor.moveTo({ x: 940, y: 50 }).press(button).moveBy(-40, 25).keyDown("s").wait(0.5).release(button);
    expect([at(editor, 0, 0), at(editor, 10, 10), menus]).toEqual([
      { x: 460, y: 325 },
      { x: 470, y: 315 },
      0,
    ]);
  });

  it("opens the menu for a still right click", async () => {
    const editor = await open();
    const menus = [];
    editor.editor.input.contextMenuRequested.subscribe(({ x, y }) => menus.push([x, y]));
    editor.moveTo({ x: 80, y: 90 }).press("right").moveBy(2, 1).release("right");
    expect([menus, at(editor, 0, 0)]).toEqual([[[80, 90]], { x: 500, y: 300 }]);
  });

  it("zooms towards the cursor by wheel and pinch, to its limits, and 1 returns to 100%", async () => {
    const editor = (await open()).moveTo([200, 100, 0]);
    const zoomAfter = (deltaY, times) => {
      for (let turn = 0; turn < times; turn++) editor.wheel(deltaY);
      expect(at(editor, 200, 100)).toEqual(near({ x: 700, y: 200 }));
      return editor.tab.camera.zoom;
    };
    expect(zoomAfter(-100, 4)).toBeCloseTo(2);
    expect([zoomAfter(-100, 50), zoomAfter(100, 100)]).toEqual([64, 1 / 64]);
    editor.hold({ mod: true });
    expect(zoomAfter(-10, 20)).toBeCloseTo(1 / 8);
    expect(editor.key("0", {}).tab.camera.zoom).toBeCloseTo(1, 12);
  });

  it("pans with Shift and the wheel, or a sideways scroll", async () => {
    const editor = (await open()).wheel(5, 30).hold({ shift: true }).wheel(100);
    expect([at(editor, 0, 0), editor.tab.camera.zoom]).toEqual([{ x: 470, y: 195 }, 1]);
  });

  it("frames the selection at a whole zoom, a bare node at the same zoom, and everything", async () => {
    const editor = (await open()).select(["a"]).key("f").wait(1);
    expect(at(editor, 3050, -150)).toEqual(near({ x: 700, y: 100 }));
    editor.select(["empty"]).key("f").wait(1);
    expect(at(editor, 8, 9)).toEqual(near({ x: 504, y: 300 }));
    editor.key("Home").wait(1);
    expect([at(editor, -1050, 0).x, at(editor, 3050, 0).x]).toEqual([
      expect.closeTo(100),
      expect.closeTo(900),
    ]);
  });

  it("offers zooms where a 3D view offers sides, and each refuses the other's", async () => {
    const editor = await open();
    const labels = () =>
      menuGroups(editor.editor, "projection", {}).flatMap((items) => items.map(({ label }) => label));
    const hints = () =>
      editor.editor.input.handlers.flatMap(({ hints = [] }) => hints.map(({ text }) => text));
    expect(labels().every((label) => label.startsWith("Zoom"))).toBe(true);
    expect(hints()).not.toContain("Orbit");
    await expect(editor.run("view.axis", { side: "top" })).rejects.toThrow("always seen flat");
    await editor.run("view.zoom", { percent: 400 });

    await editor.run("scene.new");
    expect([labels()[0], hints()[0]]).toEqual(["Perspective", "Orbit"]);
    await expect(editor.run("view.zoom", { percent: 100 })).rejects.toThrow("Only a 2D view");
    await editor.run("scene.open", { path: MAIN_SCENE });
    expect(editor.tab.camera.zoom).toBe(4);
  });
});
