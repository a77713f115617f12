import { Vector3 } from "three";
import { describe, expect, it } from "vitest";
import { box, expectClose, openEditor } from "../../../test/support/editor-driver.ts";
import { navigationEditor } from "./editor.tsx";

async function open() {
  const editor = await openEditor({ nodes: [box("a"), box("far", [40, 0, 0])], plugins: [navigationEditor] });
  const menus = [];
  editor.editor.input.contextMenuRequested.subscribe((point) => menus.push(point));
  editor.lookAt([0, 0.5, 10], [0, 0.5, 0]).moveTo({ x: 300, y: 300 });
  return { editor, menus, camera: editor.tab.camera };
}

describe("flying", () => {
  it.each([
    ["KeyW", "z", [0, 0.5, 2]],
    ["KeyS", "s", [0, 0.5, 18]],
    ["KeyA", "q", [-8, 0.5, 10]],
    ["KeyD", "d", [8, 0.5, 10]],
    ["KeyQ", "a", [0, -7.5, 10]],
    ["KeyE", "e", [0, 8.5, 10]],
  ])("follows the place of %s, which says %s on AZERTY", async (code, key, eye) => {
    const { editor, camera, menus } = await open();
    editor.press("right").keyDown(key, code).wait(1).keyUp(key, code).wait(1).release("right");
    expectClose(camera.eye, eye);
    expect([menus, editor.editor.viewport.isAnimating]).toEqual([[], false]);
  });

  it("turns on the spot, and stops when the button is released with a key still down", async () => {
    const { editor, camera } = await open();
    editor.press("right").moveBy(100, 0).keyDown("w").release("right").wait(1);
    expectClose(camera.eye, [0, 0.5, 10]);
    expect(camera.forward.x).toBeGreaterThan(0.2);
  });

  it("opens the menu only for a right click that stays within 4 px", async () => {
    const { editor, camera, menus } = await open();
    const { pose } = camera;
    editor.press("right").moveBy(3, 0).release("right");
    expect([menus.length, camera.pose]).toEqual([1, pose]);
    editor.press("right").moveBy(4, 0).moveBy(-4, 0).release("right");
    editor.press("middle").press("right").release("right").release("middle");
    expect(menus).toHaveLength(1);
  });
});

describe("orbit, pan and zoom", () => {
  it.each([
    ["middle", {}],
    ["left", { alt: true }],
  ])("orbits with %s %j", async (button, modifiers) => {
    const { editor, camera } = await open();
    editor.hold(modifiers).press(button).moveBy(120, 40).release(button);
    expect(camera.eye.distanceTo(new Vector3(0, 0.5, 0))).toBeCloseTo(10);
    expect([camera.eye.x < -1, camera.eye.y > 1]).toEqual([true, true]);
    expectClose(camera.pose.target, [0, 0.5, 0]);
  });

  it.each([
    ["middle", { shift: true }],
    ["left", { alt: true, shift: true }],
  ])("pans with %s %j, and the surface keeps under the pointer", async (button, modifiers) => {
    const { editor } = await open();
    editor.moveTo([0.2, 0.7, 0.5]).hold(modifiers).press(button).moveBy(80, -30).release(button);
    expectClose(Object.values(editor.api.view.toScreen([0.2, 0.7, 0.5])), Object.values(editor.pointer));
  });

  it.each(["perspective", "orthographic"])("zooms towards the cursor in %s", async (projection) => {
    const { editor, camera } = await open();
    await editor.run("view.projection", { projection });
    const point = new Vector3(0.4, 0.9, 0.5);
    const before = camera.metresPerPixel(point);
    editor.moveTo(point.toArray()).wheel(-450);
    expect(camera.metresPerPixel(point)).toBeCloseTo(before / 2, 8);
    for (let notch = 0; notch < 200; notch++) editor.wheel(-100);
    expectClose(Object.values(editor.api.view.toScreen(point.toArray())), Object.values(editor.pointer), 2);
  });
});

describe("framing and axis views", () => {
  it("eases to the selection", async () => {
    const { editor, camera } = await open();
    editor.select(["far"]).key("f").wait(0.1);
    expect(camera.pose.target.x).toBeGreaterThan(5);
    expect(camera.pose.target.x).toBeLessThan(39);
    editor.wait(0.5);
    expectClose(camera.pose.target, [40, 0.5, 0]);
    expect(editor.editor.viewport.isAnimating).toBe(false);
  });

  it.each([
    (editor) => editor.wheel(10),
    (editor) => editor.press("middle"),
    (editor) => editor.lookAt([1, 2, 3]),
  ])("stops easing at any movement", async (move) => {
    const { editor, camera } = await open();
    move(editor.select(["far"]).key("f").wait(0.05));
    const { pose } = camera;
    expect(editor.wait(1).tab.camera.pose).toBe(pose);
  });

  it("looks along a clicked axis, orthographic until the view is turned", async () => {
    const { editor, camera } = await open();
    const centre = { x: 945, y: 55 };
    editor.click({ x: centre.x, y: centre.y - 30 }).wait(1);
    expectClose(camera.forward, [0, -1, 0]);
    expect(camera.isOrthographic).toBe(true);
    editor.click(centre).wait(1);
    expectClose(camera.forward, [0, 1, 0]);
    editor.moveTo({ x: 300, y: 300 }).press("middle").moveBy(0, 50).release("middle");
    expect(camera.isOrthographic).toBe(false);
  });
});
