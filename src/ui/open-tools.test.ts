import { expect, it } from "vitest";
import { box, openEditor } from "../../test/support/editor-driver.ts";
import { Cell } from "../plugin/index.ts";
import { openTools } from "./open-tools.ts";
import { PreviewControls } from "./preview-controls.ts";
import { defineTool, tools } from "./tools.ts";

const windows = [{ id: "main", Body: () => null }];

async function setUp() {
  const driver = await openEditor();
  const { editor } = driver;
  const load = (options) => {
    const tool = defineTool({ id: "notes", title: "Notes", windows, ...options });
    editor.registry.activate({ id: "notes", activate: (context) => context.add(tools, tool) });
    return tool;
  };
  const open = editor.service(openTools);
  const titles = () => open.all.value.map(({ title }) => title);
  return { driver, editor, load, open, titles, unload: () => editor.registry.deactivate("notes") };
}

it("opens a tool once for each file, and any number of times with none", async () => {
  const { load, open, titles } = await setUp();
  const tool = load({});
  await Promise.all(["a.txt", "a.txt", "b.txt", undefined, undefined].map((path) => open.open(tool, path)));
  expect(titles().sort()).toEqual(["Notes", "Notes", "a.txt", "b.txt"]);
});

it("follows a renamed file with its unsaved work, and leaves the old name to another file", async () => {
  const { editor, load, open, titles } = await setUp();
  const tool = load({ open: () => ({ dirty: new Cell(true) }) });
  const { session } = await open.open(tool, "a.txt");
  editor.project.moved.emit(new Map([["a.txt", "b.txt"]]));
  await Promise.resolve();
  expect((await open.open(tool, "b.txt")).session).toBe(session);
  await open.open(tool, "a.txt");
  await open.open(tool, "a.txt");
  expect(titles()).toEqual(["b.txt", "a.txt"]);
  expect(open.addresses.map(({ path }) => path)).toEqual(["b.txt", "a.txt"]);
});

it("keeps one of a single tool, and the old one if the new file fails", async () => {
  const { load, open, titles } = await setUp();
  const disposed = [];
  const tool = load({
    single: true,
    open({ path }) {
      if (path === "bad.txt") throw new Error("It is unreadable.");
      return { dispose: () => disposed.push(path) };
    },
  });
  for (const path of ["a.txt", undefined, "b.txt"]) await open.open(tool, path);
  await expect(open.open(tool, "bad.txt")).rejects.toThrow("Notes could not be opened. It is unreadable.");
  expect(titles()).toEqual(["b.txt"]);
  expect(disposed).toEqual(["a.txt"]);
});

it("closes a tool with its plugin, and brings it back with its unsaved work, even past a broken version", async () => {
  const { editor, load, unload, open, titles } = await setUp();
  const session = ({ kept, signal }) => ({ dirty: new Cell(true), kept, signal, keep: () => "draft" });
  const first = await open.open(load({ open: session }), "a.txt");
  unload();
  expect([titles(), first.session.signal.aborted, open.hasUnsavedWork]).toEqual([[], true, true]);
  load({ open: () => Promise.reject(new Error("Typo")) });
  await editor.idle();
  unload();
  load({ open: session });
  await editor.idle();
  expect(open.all.value.map(({ address, session }) => [address, session.kept])).toEqual([
    [first.address, "draft"],
  ]);
});

it("says so when unloading loses unsaved work", async () => {
  const { driver, load, unload, open } = await setUp();
  await open.open(load({ open: () => ({ dirty: new Cell(true) }) }), "a.txt");
  unload();
  expect(driver.messages).toEqual(["a.txt closed with unsaved changes, because its plugin was unloaded."]);
});

it("refuses windows that can't be shown", () => {
  const define = (given) => () => defineTool({ id: "t", title: "T", windows: given });
  expect(define([])).toThrow("has no window");
  expect(define([...windows, ...windows])).toThrow('two windows named "main"');
  expect(define([{ ...windows[0], of: "other" }])).toThrow("no earlier window");
  expect(define([{ id: "view" }])).toThrow("needs a Body");
});

it("gives a preview a world and a camera of its own, which orbits or flies", async () => {
  const { driver, load, open } = await setUp();
  const scenePose = driver.tab.camera.pose;
  const { preview } = await open.open(load({ preview: {}, windows: [{ id: "view" }] }), undefined);
  preview.show([box("old")]);
  preview.show([box("crate", [10, 0, 0])]);
  const { camera } = preview;
  expect([...preview.scene.nodes.keys()]).toEqual(["crate"]);
  expect(camera.pose.target.toArray()).toEqual([10, 0.5, 0]);

  const controls = new PreviewControls(preview);
  const start = camera.eye.clone();
  controls.turn({ x: 100, y: 0 });
  expect(camera.pose.target.toArray()).toEqual([10, 0.5, 0]);
  expect(camera.eye.distanceTo(start)).toBeGreaterThan(0.5);
  expect(controls.keyDown("KeyW")).toBe(false);

  preview.cameraMode.set("free");
  const eye = camera.eye.clone();
  controls.turn({ x: 100, y: 20 });
  expect(camera.eye.distanceTo(eye)).toBeCloseTo(0);
  controls.keyDown("KeyW");
  expect(controls.advance(0.05)).toBe(true);
  expect(camera.eye.clone().sub(eye).normalize().dot(camera.forward)).toBeCloseTo(1);
  controls.keyUp("KeyW");
  expect(controls.advance(0.05)).toBe(false);
  expect([driver.tab.camera.pose, driver.history, driver.tab.scene.nodes.size]).toEqual([scenePose, [], 0]);
});
