import { describe, expect, test } from "vitest";
import { box, expectClose, MAIN_SCENE } from "../../../test/support/editor-driver.ts";
import { expectTreeToMatchRebuild, PREFABS, placing, sceneText } from "../../../test/support/prefabs.ts";
import { crate, FLOOR, openRunnable, sceneInFile } from "../../../test/support/runs.ts";
import { field } from "../../document/index.ts";
import { defineComponent } from "../../simulation/index.ts";
import { runner } from "../simulate/commands.ts";

const Mover = defineComponent({
  name: "Mover",
  fields: { speed: field.number({ default: 1 }) },
  process(self, seconds) {
    self.position.x += self.fields.speed * seconds;
  },
});
const MOVER = { id: "mover", components: { Mover: {} } };

const runOf = ({ editor }) => editor.service(runner).current.value;
const set = (driver, id, path, value) => driver.run("node.set", { ids: [id], path, value });
const textOnDisk = async ({ disk }, path) => new TextDecoder().decode((await disk.read(path)).bytes);

/** The keys change at the next step. */
function hold(driver, controls) {
  const waiting = Object.entries(controls);
  runOf(driver).takeInput = () => ({ controls: waiting.splice(0), look: [0, 0] });
}

describe("edits in Play", () => {
  test("apply live, are never saved, and are dropped at Stop", async () => {
    const driver = await openRunnable({ nodes: [MOVER], scripts: [Mover] });
    await set(driver, "mover", "name", "Unsaved");
    const before = [driver.text(), driver.history];
    await driver.run("play.start");
    expect(driver.api.state).toBe("playing");
    await driver.step(60);
    await set(driver, "mover", "components.Mover.speed", 3);
    await driver.step(60);
    expectClose(driver.worldPosition("mover"), [4, 0, 0]);
    await driver.run("scene.save");
    expect(await textOnDisk(driver, MAIN_SCENE)).toBe(before[0]);
    await expect(driver.run("edit.undo")).rejects.toThrow("Stop the game first");
    await driver.run("play.stop");
    expect([driver.text(), driver.history, driver.api.dirty]).toEqual([...before, false]);
    expect(driver.node("mover").components.Mover.speed).toBe(1);
    expectTreeToMatchRebuild(driver);
  });

  test("reach physics", async () => {
    const driver = await openRunnable({
      nodes: [FLOOR, crate("a", [0, 5, 0], { components: { RigidBody: { gravityScale: 0 } } })],
    });
    await driver.run("play.start");
    await driver.step(200);
    expectClose(driver.worldPosition("a"), [0, 5, 0]);
    await set(driver, "a", "components.RigidBody.gravityScale", 1);
    await driver.step(200);
    expectClose(driver.worldPosition("a"), [0, 0, 0], 1);
    await set(driver, "a", "position", [4, 0, 0]);
    await driver.step(10);
    expectClose(driver.worldPosition("a"), [4, 0, 0], 1);
  });

  test("a part of a position is set from where the node is now", async () => {
    const driver = await openRunnable({ nodes: [MOVER], scripts: [Mover] });
    await driver.run("play.start");
    await driver.step(60);
    await set(driver, "mover", "position.y", 2);
    await driver.step(60);
    expectClose(driver.worldPosition("mover"), [2, 2, 0]);
  });

  test("a value that the game has changed can be set back to the authored one", async () => {
    const driver = await openRunnable({ nodes: [FLOOR, crate("a", [0, 5, 0])] });
    await driver.run("play.start");
    await driver.step(200);
    await set(driver, "a", "position", [0, 5, 0]);
    expectClose(driver.worldPosition("a"), [0, 5, 0]);
    await driver.step(1);
    expectClose(driver.worldPosition("a"), [0, 5, 0], 1);
    await driver.step(200);
    expectClose(driver.worldPosition("a"), [0, 0, 0], 1);
  });

  test("reach a node that the game has made", async () => {
    const driver = await openRunnable({ nodes: [FLOOR] });
    const before = driver.text();
    await driver.run("play.fromHere", { at: [0, 0, 0] });
    await set(driver, "walker", "components.FirstPersonController.speed", 10);
    await set(driver, "walker", "rotation", [0, 0, 0]);
    hold(driver, { KeyD: 1 });
    await driver.step(60);
    expect(driver.worldPosition("walker")[0]).toBeCloseTo(10, 0);
    await driver.run("component.remove", { ids: ["walker"], type: "FirstPersonController" });
    await driver.step(60);
    expect(driver.worldPosition("walker")[0]).toBeCloseTo(10, 0);
    await driver.run("play.stop");
    expect([driver.text(), driver.history]).toEqual([before, []]);
    expectTreeToMatchRebuild(driver);
  });

  test("when dropped, do not bring back the old path of a file that has moved", async () => {
    const driver = await openRunnable({ nodes: [placing("chest", "chest")], files: PREFABS });
    const from = driver.node("chest").instance.path;
    await driver.run("play.start");
    await set(driver, "chest", "name", "Renamed");
    await driver.run("asset.move", { from, to: "moved/chest.scene.json" });
    await driver.run("play.stop");
    expect(driver.node("chest").instance.path).toBe("moved/chest.scene.json");
    expect(driver.text()).not.toContain("Renamed");
  });

  test("add and delete nodes, components and overrides", async () => {
    const driver = await openRunnable({
      nodes: [MOVER, box("idle"), placing("chest", "chest")],
      files: PREFABS,
      scripts: [Mover],
    });
    const before = driver.text();
    await driver.run("play.start");
    await driver.step(30);
    await driver.run("node.add", { ...MOVER, id: "added" });
    await driver.run("component.add", { ids: ["idle", "chest/lid"], type: "Mover" });
    await driver.run("node.delete", { ids: ["mover"] });
    await driver.step(60);
    expectClose(
      ["added", "idle", "chest/lid"].map((id) => driver.worldPosition(id)[0]),
      [1, 1, 1],
    );
    expect(driver.tab.scene.node("mover")).toBeUndefined();
    await driver.run("play.stop");
    expect(driver.text()).toBe(before);
    expectTreeToMatchRebuild(driver);
  });
});

describe("a change of scene", () => {
  const CAVE = "scenes/cave.scene.json";
  const exit = (id, to) => ({ id, components: { Exit: { to } } });

  async function openLevels() {
    const calls = [];
    const Exit = defineComponent({
      name: "Exit",
      fields: { to: field.string() },
      ready: (self) => calls.push(`ready ${self.id} ${self.world.input.pressed("run")}`),
      input: (self, { action, pressed }) =>
        action === "use" && pressed && self.world.changeScene(self.fields.to),
      exit: (self) => calls.push(`exit ${self.id}`),
    });
    const files = {
      ...PREFABS,
      [CAVE]: sceneText("cave", [
        exit("out", MAIN_SCENE),
        placing("chest", "chest", { overrides: { lid: { components: { Mover: { speed: 2 } } } } }),
      ]),
    };
    const driver = await openRunnable({ nodes: [exit("in", CAVE), MOVER], files, scripts: [Exit, Mover] });
    return Object.assign(driver, { calls });
  }

  test("shows the other scene, with keys still held, and Stop comes back to the tab", async () => {
    const driver = await openLevels();
    const before = driver.text();
    await driver.run("play.start");
    await driver.step(10);
    hold(driver, { ShiftLeft: 1, KeyE: 1 });
    await driver.step(61);
    expect(driver.calls).toEqual(["ready in false", "exit in", "ready out true"]);
    expectClose(runOf(driver).shown.value.node("chest/lid").worldPosition(), [2, 1, 0]);
    driver.select(["mover"]);
    await expect(driver.run("simulate.keep")).rejects.toThrow("The game has left this scene");
    await driver.run("play.stop");
    expect([driver.text(), driver.tab.path]).toEqual([before, MAIN_SCENE]);
    expectTreeToMatchRebuild(driver);
  });

  test("back to the first scene has its unsaved edits", async () => {
    const driver = await openLevels();
    await set(driver, "mover", "components.Mover.speed", 5);
    await driver.run("play.start");
    for (const KeyE of [1, 0, 1]) {
      hold(driver, { KeyE });
      await driver.step();
    }
    await driver.step(60);
    expectClose(runOf(driver).shown.value.node("mover").worldPosition(), [5, 0, 0]);
  });
});

describe("Play From Here", () => {
  test("drops a walker with the active camera on bare shapes, facing as the view does", async () => {
    const driver = await openRunnable({
      nodes: [
        box("ground", [0, -1, 0], { scale: [40, 1, 40] }),
        { id: "own", components: { Camera: { active: true } } },
      ],
    });
    const before = driver.text();
    driver.lookAt([-10, 5, 2], [3, 0, 2]);
    await driver.run("play.fromHere", { at: [3, 0, 2] });
    await driver.step(60);
    const [eye, ...others] = [...driver.tab.scene.withComponent("Camera")].filter(
      ({ record }) => record.components.Camera.active,
    );
    expect([eye.id === "own", others]).toEqual([false, []]);
    const standing = eye.worldPosition();
    expectClose([standing.x, standing.z], [3, 2], 1);
    expect(standing.y).toBeGreaterThan(1);
    hold(driver, { KeyW: 1 });
    await driver.step(60);
    expect(eye.worldPosition().x).toBeGreaterThan(5);
    expectClose([eye.worldPosition().y, eye.worldPosition().z], [standing.y, 2], 1);
    await driver.run("play.stop");
    expect(driver.text()).toBe(before);
    expectTreeToMatchRebuild(driver);
  });
});

test("Play in New Tab plays the file, or a copy with the unsaved edits", async () => {
  const driver = await openRunnable();
  await expect(driver.run("play.newTab")).rejects.toThrow("That needs a browser");
  const played = [];
  driver.editor.host.worlds.playApart = (path) => played.push(path);
  await driver.run("play.newTab");
  await driver.run("node.add", { id: "unsaved" });
  await driver.run("play.newTab");
  expect([played[0], await sceneInFile(driver, played[1])]).toEqual([MAIN_SCENE, driver.text()]);
  expect([played[1].startsWith(".plinth/"), driver.api.dirty]).toEqual([true, true]);
});
