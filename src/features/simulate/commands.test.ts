import { describe, expect, test } from "vitest";
import {
  box,
  expectClose,
  expectUndoRedoAndReopenToAgree,
  MAIN_SCENE,
  openEditor,
} from "../../../test/support/editor-driver.ts";
import {
  expectTreeToMatchRebuild,
  PREFABS,
  pathOf,
  placing,
  sceneText,
} from "../../../test/support/prefabs.ts";
import { crate, FLOOR, openRunnable, sceneInFile } from "../../../test/support/runs.ts";
import { defineComponent } from "../../simulation/index.ts";
import { selectEditor } from "../select/editor.tsx";
import { runner } from "./runner.ts";

const DROP = { nodes: [FLOOR, crate("a", [0, 10, 0]), crate("b", [3, 10, 0])] };
const OTHER = "scenes/other.scene.json";

const textOnDisk = async ({ disk }, path) => new TextDecoder().decode((await disk.read(path)).bytes);
const heightOf = (driver, id) => driver.worldPosition(id)[1];
/** Half of g t², to the 3 cm that steps of a sixtieth allow. */
const fallenFor = (seconds, from) => expect.closeTo(from - 4.905 * seconds ** 2, 1);
const scripted = (callbacks) => [defineComponent({ name: "Probe", ...callbacks })];
const PROBE = { id: "probe", name: "Probe", components: { Probe: {} } };

describe("Simulate", () => {
  test("runs unsaved edits, and leaves the authored node as it is", async () => {
    const driver = await openRunnable(DROP);
    await driver.run("node.set", { ids: ["a"], path: "position", value: [0, 20, 0] });
    await driver.run("simulate.start");
    expect(driver.api.state).toBe("simulating");
    await driver.step(60);
    expect([heightOf(driver, "a"), driver.node("a").position]).toEqual([fallenFor(1, 20), [0, 20, 0]]);
  });

  test("runs the unsaved edits of a prefab that is open in another tab", async () => {
    const files = { [pathOf("crate")]: sceneText("crate", [box("body")]) };
    const driver = await openRunnable({ files, nodes: [placing("one", "crate", { position: [0, 20, 0] })] });
    await driver.run("scene.open", { path: pathOf("crate") });
    await driver.run("component.add", { ids: ["body"], type: "RigidBody" });
    await driver.run("scene.open", { path: MAIN_SCENE });
    await driver.run("simulate.start");
    await driver.step(60);
    expect(heightOf(driver, "one/body")).toEqual(fallenFor(1, 20));
  });

  test("follows the clock until it is paused, and then steps one frame at a time", async () => {
    let frames = 0;
    const driver = await openRunnable({ nodes: [PROBE], scripts: scripted({ process: () => frames++ }) });
    await driver.run("simulate.start");
    const nextFrame = () => Promise.all([driver.editor.running.value.nextFrame(), driver.tick()]);
    await nextFrame();
    expect(frames).toBe(1);
    await driver.run("simulate.pause");
    driver.tick();
    await driver.api.idle();
    expect([driver.api.state, frames]).toEqual(["paused", 1]);
    await driver.run("simulate.step");
    expect([driver.api.state, frames]).toEqual(["paused", 2]);
    await driver.run("simulate.pause");
    await nextFrame();
    expect([driver.api.state, frames]).toEqual(["simulating", 3]);
  });

  test("a click picks a node where it is now, and makes no undo step", async () => {
    const driver = await openRunnable({ ...DROP, plugins: [selectEditor] });
    await driver.run("simulate.start");
    await driver.step(240);
    driver.lookAt([3, 2, 6], [3, 0.5, 0]).click([3, 0.5, 0.5]);
    await driver.api.idle();
    expect([driver.selection, driver.history]).toEqual([["b"], []]);
    await driver.run("simulate.stop");
    expect([driver.selection, driver.history]).toEqual([["b"], []]);
  });

  test("edits, undo and redo wait for Stop", async () => {
    const driver = await openRunnable(DROP);
    const rename = (value) => driver.run("node.set", { ids: ["a"], path: "name", value });
    await rename("First");
    await rename("Second");
    await driver.run("edit.undo");
    const before = [driver.text(), driver.history];
    await driver.run("simulate.start");
    const attempts = [
      () => rename("Third"),
      () => driver.run("node.add", {}),
      () => driver.run("node.delete", { ids: ["b"] }),
      () => driver.run("edit.undo"),
      () => driver.run("edit.redo"),
    ];
    for (const attempt of attempts) await expect(attempt()).rejects.toThrow("Stop the simulation first");
    await driver.run("simulate.stop");
    expect([driver.text(), driver.history, driver.api.state]).toEqual([...before, "editing"]);
    await driver.run("edit.redo");
    expect(driver.node("a").name).toBe("Second");
  });

  test("Stop brings back the bytes, the tree and the selection, whatever scripts did", async () => {
    const scripts = scripted({
      async ready({ world }) {
        world.find("b").free();
        world.find("room/left/lid").free();
        world.find("room/right/lamp").set("components.PointLight.range", 9);
        world.find("room/right").position.y = 4;
        await world.spawn(pathOf("chest"), { parent: world.find("a") });
        await world.spawn({ name: "Spark" }, { parent: world.find("room/right/base") });
      },
    });
    const driver = await openRunnable({
      nodes: [...DROP.nodes, PROBE, placing("room", "room")],
      files: PREFABS,
      scripts,
    });
    await driver.run("selection.set", { ids: ["b"] });
    const before = [driver.text(), driver.history, false];
    await driver.run("simulate.start");
    await driver.step(30);
    const { scene } = driver.tab;
    expect(
      ["b", "room/left/lid", "room/key", "spawned-1/lid", "spawned-2"].map((id) => Boolean(scene.node(id))),
    ).toEqual([false, false, false, true, true]);
    expect(scene.node("room/right/lamp").record.components.PointLight.range).toBe(9);
    expect(driver.node("room/right/lamp").components.PointLight.range).toBe(3);
    await driver.run("simulate.stop");
    expect([driver.text(), driver.history, driver.api.dirty]).toEqual(before);
    expect(driver.selection).toEqual(["b"]);
    expectTreeToMatchRebuild(driver);
  });

  test("a spawned node that was picked leaves the selection at Stop", async () => {
    const driver = await openRunnable({
      nodes: [PROBE],
      scripts: scripted({ ready: ({ world }) => world.spawn({ id: "spark" }) }),
    });
    await driver.run("simulate.start");
    await driver.run("selection.set", { ids: ["probe", "spark"] });
    await driver.run("simulate.stop");
    expect(driver.selection).toEqual(["probe"]);
  });

  test("saving writes the authored bytes and leaves it running", async () => {
    const driver = await openRunnable(DROP);
    await driver.run("node.set", { ids: ["a"], path: "name", value: "Edited" });
    const authored = driver.text();
    await driver.run("simulate.start");
    await driver.step(30);
    await driver.run("scene.save");
    await driver.editor.project.refresh();
    await driver.step(30);
    expect([await textOnDisk(driver, MAIN_SCENE), driver.api.dirty]).toEqual([authored, false]);
    expect(heightOf(driver, "a")).toEqual(fallenFor(1, 10));
  });

  test.each([
    ["scene.open", { path: OTHER }],
    ["scene.close", undefined],
  ])("%s stops it and says so", async (command, args) => {
    const driver = await openRunnable({ ...DROP, files: { [OTHER]: sceneText("other", []) } });
    await driver.run("simulate.start");
    await driver.step(30);
    await driver.run(command, args);
    expect(driver.api.state).toBe("editing");
    expect(driver.messages).toContain("The simulation stopped, because its tab was closed or left.");
    await driver.run("scene.open", { path: MAIN_SCENE });
    expect([heightOf(driver, "a"), driver.tab.document.held]).toEqual([10, undefined]);
  });

  test("a script can't change a shared resource or a default for the editor", async () => {
    const scripts = scripted({
      ready({ world }) {
        const painted = world.find("painted");
        painted.get("components.Shape.material").res = "blue";
        painted.get("components.Collider.size").fill(9);
        painted.set("components.Shape.material", { res: "blue" });
      },
    });
    const resources = ["red", "blue"].map((id) => ({
      id,
      type: "Material",
      color: id === "red" ? "#ff0000" : "#0000ff",
    }));
    const painted = (id, res) => ({ id, components: { Shape: { material: { res } }, Collider: {} } });
    const driver = await openRunnable({
      nodes: [PROBE, painted("painted", "red"), painted("other", "blue")],
      resources,
      scripts,
    });
    const before = [driver.text(), driver.node("painted")];
    await driver.run("simulate.start");
    expect(driver.tab.scene.node("painted").record.components.Shape.material).toEqual({ res: "blue" });
    expect([driver.text(), driver.node("painted")]).toEqual(before);
  });

  test("unsaved scenes are copied before any script runs", async () => {
    const path = `.plinth/recovery/${MAIN_SCENE}`;
    const copies = [];
    const scripts = scripted({
      ready() {
        copies.push(sceneInFile(driver, path));
      },
    });
    const driver = await openRunnable({
      nodes: [PROBE],
      scripts,
      files: { [OTHER]: sceneText("other", []) },
    });
    await driver.run("simulate.start");
    expect(await copies[0]).toBeUndefined();
    await driver.run("scene.open", { path: OTHER });
    await driver.run("node.add", { id: "there" });
    const other = driver.text();
    await driver.run("scene.open", { path: MAIN_SCENE });
    await driver.run("node.add", { id: "here" });
    await driver.run("simulate.start");
    expect([await copies[1], await sceneInFile(driver, `.plinth/recovery/${OTHER}`)]).toEqual([
      driver.text(),
      other,
    ]);
  });

  test("a scene that was never saved runs too", async () => {
    const driver = await openRunnable();
    await driver.run("scene.new");
    await driver.run("node.add", crate("a", [0, 10, 0]));
    await driver.run("simulate.start");
    await driver.step(60);
    expect(heightOf(driver, "a")).toEqual(fallenFor(1, 10));
  });
});

describe("Keep Transforms", () => {
  const keep = async (driver, ids) => {
    await driver.run("simulate.start");
    await driver.step(300);
    await driver.run("selection.set", { ids });
    const shown = ids.map((id) => driver.api.worldMatrix(id));
    await driver.run("simulate.keep");
    for (const [index, id] of ids.entries()) expectClose(driver.api.worldMatrix(id), shown[index], 3);
  };

  test("keeps only the selected, as one undo step, and stops", async () => {
    const driver = await openRunnable({
      nodes: [...DROP.nodes, crate("c", [6, 3, 0], { rotation: [0, 30, 20] })],
    });
    const before = driver.text();
    await keep(driver, ["a", "c"]);
    expect([driver.api.state, driver.history.length]).toEqual(["editing", 1]);
    expectClose(driver.node("a").position, [0, 0, 0], 1);
    expect(driver.node("b").position).toEqual([3, 10, 0]);
    expectUndoRedoAndReopenToAgree(driver, before);
  });

  test("nested and scaled bodies stay where they were shown, at their own scale", async () => {
    const nodes = [
      FLOOR,
      { id: "shelf", position: [0, 4, 0], rotation: [0, 90, 0], scale: [2, 2, 2] },
      crate("outer", [1, 0, 0], { parent: "shelf", scale: [0.5, 0.5, 0.5] }),
      crate("inner", [4, 3, 0], { parent: "outer", scale: [1, 2, 1] }),
    ];
    const driver = await openRunnable({ nodes });
    await keep(driver, ["inner", "outer"]);
    expectClose([...driver.node("outer").position, ...driver.node("inner").position], [1, -2, 0, 4, 0, 0], 1);
    expect(["outer", "inner"].map((id) => driver.node(id).scale)).toEqual([
      [0.5, 0.5, 0.5],
      [1, 2, 1],
    ]);
    expect(driver.history).toHaveLength(1);
  });

  test("an instance keeps the place of the body inside it", async () => {
    const files = { [pathOf("crate")]: sceneText("crate", [crate("body", [0, 0, 0])]) };
    const driver = await openRunnable({
      files,
      nodes: [FLOOR, placing("one", "crate", { position: [2, 5, 0] })],
    });
    const before = driver.text();
    await keep(driver, ["one"]);
    expectClose(driver.worldPosition("one/body"), [2, 0, 0], 1);
    expectUndoRedoAndReopenToAgree(driver, before);
  });

  test("with no run or no selection, it says what is missing", async () => {
    const driver = await openRunnable(DROP);
    await expect(driver.run("simulate.keep")).rejects.toThrow("Nothing is running");
    await driver.run("simulate.start");
    await expect(driver.run("simulate.keep")).rejects.toThrow("Select the nodes to keep");
    expect(driver.api.state).toBe("simulating");
  });
});

describe("Settle Selection", () => {
  const open = async (nodes) => {
    const driver = await openEditor({ nodes });
    driver.editor.host.worlds.nextFrame = async () => undefined;
    return driver;
  };
  const ground = box("ground", [0, -1, 0], { scale: [10, 1, 10] });

  test("stacks props that have no body, holds all else still, and makes one undo step", async () => {
    const driver = await open([
      ground,
      box("low", [0, 1, 0]),
      box("high", [0, 3, 0]),
      crate("held", [3, 5, 0]),
    ]);
    const before = driver.text();
    await driver.run("simulate.settle", { ids: ["low", "high"] });
    expectClose(
      ["low", "high", "held"].map((id) => heightOf(driver, id)),
      [0, 1, 5],
      1,
    );
    expect(Object.keys(driver.node("low").components)).toEqual(["Shape"]);
    expect([driver.api.state, driver.history.length]).toEqual(["editing", 1]);
    expectUndoRedoAndReopenToAgree(driver, before);
  });

  test("what has nothing to land on stays in place, with a warning", async () => {
    const driver = await open([ground, box("lands", [0, 2, 0]), box("lost", [50, 2, 0], { name: "Lost" })]);
    await driver.run("simulate.settle", { ids: ["lands", "lost"] });
    expectClose([heightOf(driver, "lands"), heightOf(driver, "lost")], [0, 2], 1);
    expect(driver.messages.at(-1)).toMatch(/Lost.* had nothing to land on/);
  });

  test("a prop that is dropped a little askew stays upright, near where it was put", async () => {
    const prop = { rotation: [10, 20, 5], components: { Shape: { size: [0.7, 1.4, 0.7] } } };
    const driver = await open([ground, box("prop", [0, 2, 0], prop)]);
    await driver.run("simulate.settle", { ids: ["prop"] });
    expect(Math.hypot(...driver.worldPosition("prop"))).toBeLessThan(0.3);
    expect(driver.api.worldMatrix("prop")[5]).toBeCloseTo(1, 2);
  });

  test("does not wait the whole time for what has fallen out of the level", async () => {
    const driver = await open([ground, box("lands", [0, 2, 0]), box("lost", [50, 2, 0])]);
    let steps = 0;
    driver.editor
      .service(runner)
      .current.subscribe((run) => run?.framed.subscribe((frame) => (steps = frame.steps)));
    await driver.run("simulate.settle", { ids: ["lands", "lost"] });
    expect(steps).toBeGreaterThan(60);
    expect(steps).toBeLessThan(600);
  });

  test("stopping it keeps nothing", async () => {
    const driver = await open([ground, box("a", [0, 5, 0])]);
    let frames = 0;
    driver.editor.host.worlds.nextFrame = async () => ++frames === 3 && driver.run("simulate.stop");
    await driver.run("simulate.settle", { ids: ["a"] });
    expect([frames, heightOf(driver, "a"), driver.history]).toEqual([3, 5, []]);
  });
});
