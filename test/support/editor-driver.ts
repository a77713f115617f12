import { Plane, Vector3 } from "three";
import { expect } from "vitest";
import { headlessPlugins } from "../../src/apps/headless-plugins.ts";
import { localWorlds } from "../../src/apps/node/local-worlds.ts";
import { readScene, writeScene } from "../../src/document/index.ts";
import { createBrowserScriptingApi, Editor, overlays } from "../../src/editor/index.ts";
import { Registry } from "../../src/plugin/index.ts";
import { MemoryFileSystem, Project } from "../../src/project/index.ts";

export const MAIN_SCENE = "scenes/main.scene.json";

export const box = (id, position = [0, 0, 0], more = {}) => ({
  id,
  position,
  components: { Shape: {} },
  ...more,
});

/** Opens an editor with no browser on a project in memory. `plugins` are added to the headless ones. */
export async function openEditor({
  nodes = [],
  resources = [],
  files = {},
  plugins = [],
  settings,
  dialogs,
  host,
} = {}) {
  const disk = new MemoryFileSystem({
    "plinth.json": JSON.stringify({ plinth: 1, name: "Test", entry: MAIN_SCENE }),
    [MAIN_SCENE]: JSON.stringify({ plinth: 1, id: "scn_test", ...settings, nodes, resources }),
    ...files,
  });
  const registry = new Registry([...headlessPlugins, ...plugins]);
  const editor = new Editor(registry, await Project.open(registry, disk), {
    dialogs,
    worlds: localWorlds([...headlessPlugins, ...plugins]),
    ...host,
  });
  await editor.run("scene.open", { path: MAIN_SCENE });
  return new EditorDriver(editor, disk);
}

/** Acts as a person would, through the input router. Pointer and key methods chain. */
export class EditorDriver {
  pointer = { x: 0, y: 0 };
  held = { shift: false, mod: false, alt: false };
  focused = ["viewport"];

  constructor(editor, disk) {
    this.editor = editor;
    this.disk = disk;
    this.api = createBrowserScriptingApi(editor);
  }

  get tab() {
    return this.editor.tab;
  }

  get history() {
    return this.api.history;
  }

  get selection() {
    return this.api.selection;
  }

  get messages() {
    return this.editor.log.entries.value.map((entry) => entry.message);
  }

  run(command, args) {
    return this.editor.run(command, args);
  }

  node(id) {
    return this.api.node(id);
  }

  text() {
    return this.api.sceneText();
  }

  worldPosition(id) {
    return this.api.worldMatrix(id).slice(12, 15);
  }

  childIds(id) {
    const { scene } = this.tab;
    return (id ? scene.requireNode(id) : scene.root).children.map((child) => child.id);
  }

  select(ids) {
    this.tab.selection.set(ids.map((id) => this.tab.scene.requireNode(id)));
    return this;
  }

  lookAt(eye, target = [0, 0, 0]) {
    this.api.view.lookAt(eye, target);
    return this;
  }

  /** Gives the focus to key contexts, innermost first. */
  focus(...contexts) {
    this.focused = contexts;
    return this;
  }

  hold(modifiers) {
    this.held = { shift: false, mod: false, alt: false, ...modifiers };
    return this;
  }

  /** Takes a pixel as `{x, y}` or a world point as `[x, y, z]`. */
  moveTo(where) {
    const { x, y } = Array.isArray(where) ? this.tab.camera.toScreen(new Vector3(...where)) : where;
    this.pointer = { x, y };
    this.editor.input.move({ ...this.pointer, ...this.held });
    return this;
  }

  moveBy(x, y) {
    return this.moveTo({ x: this.pointer.x + x, y: this.pointer.y + y });
  }

  press(button = "left") {
    this.editor.input.press({ ...this.pointer, ...this.held, button });
    return this;
  }

  release(button = "left") {
    this.editor.input.release({ ...this.pointer, ...this.held, button });
    return this;
  }

  click(where, button = "left") {
    return this.moveTo(where).press(button).release(button);
  }

  handle(id) {
    const handle = this.api.view.handles().find((candidate) => candidate.id === id);
    if (!handle) throw new Error(`No handle ${id} among ${this.api.view.handles().map((other) => other.id)}`);
    return handle;
  }

  grab(id) {
    return this.moveTo(this.handle(id)).press();
  }

  /**
   * With a handle grabbed, carries the point that was grabbed `by` an offset or through `degrees` about an
   * axis. The point lies on the line or plane through `origin` that is given as `along` or `normal`.
   */
  carry({ origin = [0, 0, 0], along, normal, by, degrees }) {
    const centre = new Vector3(...origin);
    const ray = this.tab.camera.rayAt(this.pointer);
    const held = new Vector3();
    if (along) {
      const ends = [-1e3, 1e3].map((metres) => centre.clone().addScaledVector(new Vector3(...along), metres));
      ray.distanceSqToSegment(...ends, undefined, held);
    } else
      ray.intersectPlane(new Plane().setFromNormalAndCoplanarPoint(new Vector3(...normal), centre), held);
    for (let step = 1; step <= 8; step++) {
      const point = held.clone();
      if (by) point.addScaledVector(new Vector3(...by), step / 8);
      else
        point
          .sub(centre)
          .applyAxisAngle(new Vector3(...normal), (degrees * Math.PI * step) / 1440)
          .add(centre);
      this.moveTo(point.toArray());
    }
    return this;
  }

  /** Drags a world axis's handle: `{by: metres}` for "move.x", or `{degrees}` for "rotate.y". */
  dragHandle(id, { by, degrees, origin }) {
    const axis = ["x", "y", "z"].map((name) => Number(id.endsWith(`.${name}`)));
    const motion =
      by === undefined ? { normal: axis, degrees } : { along: axis, by: axis.map((on) => on * by) };
    return this.grab(id)
      .carry({ origin, ...motion })
      .release();
  }

  wheel(deltaY, deltaX = 0) {
    this.editor.input.wheel({ ...this.pointer, ...this.held, deltaX, deltaY });
    return this;
  }

  keyDown(key, code = codeOf(key)) {
    this.editor.input.keyDown({ key, code, ...this.held }, this.focused);
    return this;
  }

  keyUp(key, code = codeOf(key)) {
    this.editor.input.keyUp({ key, code, ...this.held });
    return this;
  }

  key(key, modifiers) {
    const held = this.held;
    return this.hold(modifiers ?? held)
      .keyDown(key)
      .keyUp(key)
      .hold(held);
  }

  type(text) {
    for (const character of text) this.key(character);
    return this;
  }

  /** What the overlays would paint now, as `[method, ...arguments]` lists. */
  painted() {
    const calls = [];
    const painter = new Proxy(
      {},
      {
        get:
          (_, method) =>
          (...given) =>
            calls.push([method, ...given]),
      },
    );
    for (const overlay of this.editor.registry.all(overlays)) overlay.paint(this.editor, painter);
    return calls;
  }

  /** Lets animations run, in frames of a sixtieth of a second. */
  wait(seconds) {
    for (let frame = 0; frame < Math.round(seconds * 60); frame++) this.editor.viewport.advance(1 / 60);
    return this;
  }
}

function codeOf(key) {
  if (/^[a-z]$/i.test(key)) return `Key${key.toUpperCase()}`;
  return /^\d$/.test(key) ? `Digit${key}` : key;
}

/** Undoes everything and redoes it again, then reopens the text: all three must agree on the bytes. */
export function expectUndoRedoAndReopenToAgree(driver, startingText) {
  const { document } = driver.tab;
  const text = driver.text();
  const steps = driver.history.length;
  for (let step = 0; step < steps; step++) document.undo();
  if (startingText !== undefined) expect(driver.text()).toBe(startingText);
  expect(driver.history).toEqual([]);
  for (let step = 0; step < steps; step++) document.redo();
  expect(driver.text()).toBe(text);
  const reopened = readScene(driver.editor.registry, text, MAIN_SCENE);
  expect(writeScene(driver.editor.registry, reopened.document, reopened.sceneId)).toBe(text);
}

export function expectClose(actual, expected, digits = 5) {
  expect([...actual]).toEqual(expected.map((value) => expect.closeTo(value, digits)));
}
