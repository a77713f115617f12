import { describe, expect, it } from "vitest";
import { box, MAIN_SCENE } from "../../../test/support/editor-driver.ts";
import { openRunnable } from "../../../test/support/runs.ts";
import { gizmoEditor } from "../gizmo/editor.tsx";
import { followDisk } from "./follow-disk.ts";

const sceneOf = (nodes, more) => JSON.stringify({ plinth: 1, id: "scn_test", ...more, nodes });
const THEIRS = sceneOf([box("a"), box("theirs")]);

/** An editor on the node "a", whose questions wait in `questions` until `answer` is called. */
async function following(...plugins) {
  const questions = [];
  const choose = (question) => new Promise((resolve) => questions.push({ ...question, resolve }));
  const driver = await openRunnable({ nodes: [box("a")], dialogs: { choose }, plugins });
  followDisk(driver.editor);
  const settle = async () => {
    await new Promise(setImmediate);
    await driver.editor.project.work.settled();
  };
  return Object.assign(driver, {
    questions,
    settle,
    ids: () => driver.childIds().sort(),
    async change(text) {
      if (text === undefined) driver.disk.delete(MAIN_SCENE);
      else driver.disk.put(MAIN_SCENE, text);
      await driver.editor.project.refresh();
      await settle();
    },
    async answer(label) {
      const { choices, resolve } = questions.shift();
      resolve(label && choices.find((choice) => choice.label === label).id);
      await settle();
    },
  });
}

async function inDispute(text = THEIRS) {
  const driver = await following();
  await driver.run("node.add", box("mine"));
  await driver.change(text);
  return driver;
}

describe("a clean scene", () => {
  it("follows its file and keeps its selection", async () => {
    const driver = (await following()).select(["a"]);
    await driver.change(THEIRS);
    expect([driver.ids(), driver.selection, driver.api.dirty]).toEqual([["a", "theirs"], ["a"], false]);
    expect([driver.messages, driver.questions]).toEqual([[], []]);
  });

  it("gets back by Undo what the file lost, and still does not save over it", async () => {
    const driver = await following();
    for (let count = 1; count <= 5; count++) await driver.change(sceneOf([box(`b${count}`)]));
    await driver.run("history.jump", { step: 0 });
    expect([driver.ids(), driver.api.dirty]).toEqual([["a"], true]);
    await expect(driver.run("scene.save")).rejects.toThrow("changed on disk");
    await driver.run("history.jump", { step: 5 });
    expect([driver.ids(), driver.api.dirty]).toEqual([["b5"], false]);
  });

  it("is opened afresh if no edit could make what the file holds", async () => {
    const driver = await following();
    await driver.change(sceneOf([{ id: "lamp", components: { PointLight: { range: -1 } } }]));
    expect(driver.ids()).toEqual(["lamp"]);
    await driver.change(sceneOf([], { space: "2d" }));
    expect([driver.tab.scene.is2d, driver.history, driver.api.dirty]).toEqual([true, [], false]);
  });

  it("keeps the history through a save of its own", async () => {
    const driver = await following();
    await driver.run("node.add", { id: "new" });
    await driver.run("scene.save");
    await driver.change(driver.disk.text(MAIN_SCENE));
    expect([driver.history.length, driver.messages, driver.questions]).toEqual([1, [], []]);
  });

  it("outlasts a file with conflict markers, and one that is deleted", async () => {
    const driver = await following();
    await driver.change("{\n<<<<<<< ours\n");
    expect([driver.ids(), driver.tab.rival.kind]).toEqual([["a"], "unreadable"]);
    expect(driver.messages).toEqual([expect.stringContaining("conflict markers")]);
    await expect(driver.run("scene.save")).rejects.toThrow("changed on disk");
    await driver.change(THEIRS);
    expect([driver.ids(), driver.api.dirty]).toEqual([["a", "theirs"], false]);

    await driver.change(undefined);
    await expect(driver.run("scene.close")).rejects.toThrow("unsaved");
    await driver.run("scene.save");
    expect([driver.disk.text(MAIN_SCENE), driver.api.dirty]).toEqual([driver.text(), false]);
  });

  it("waits for the end of a run", async () => {
    const driver = await following();
    await driver.run("simulate.start");
    await driver.change(THEIRS);
    expect([driver.ids(), driver.api.state]).toEqual([["a"], "simulating"]);
    await driver.run("simulate.stop");
    await driver.settle();
    expect(driver.ids()).toEqual(["a", "theirs"]);
  });
});

describe("an unsaved scene", () => {
  it("merges as one step, whose undoing brings the dispute back", async () => {
    const driver = await inDispute();
    await driver.answer("Merge");
    expect([driver.ids(), driver.api.dirty]).toEqual([["a", "mine", "theirs"], true]);
    await driver.run("edit.undo");
    expect(driver.ids()).toEqual(["a", "mine"]);
    await expect(driver.run("scene.save")).rejects.toThrow("changed on disk");
    await driver.run("edit.redo");
    await driver.run("scene.save");
    expect(JSON.parse(driver.disk.text(MAIN_SCENE)).nodes).toHaveLength(3);
  });

  it("takes theirs, and can undo that and merge instead", async () => {
    const driver = await inDispute();
    await driver.answer("Take Theirs");
    expect([driver.ids(), driver.api.dirty]).toEqual([["a", "theirs"], false]);
    await driver.run("edit.undo");
    expect([driver.ids(), driver.api.dirty]).toEqual([["a", "mine"], true]);
    await driver.run("scene.reconcile", { take: "merge" });
    expect(driver.ids()).toEqual(["a", "mine", "theirs"]);
  });

  it("keeps mine, with theirs in the trash", async () => {
    const driver = await inDispute();
    await driver.answer("Keep Mine");
    expect([driver.ids(), driver.disk.text(MAIN_SCENE)]).toEqual([["a", "mine"], THEIRS]);
    await driver.run("edit.undo");
    expect(driver.api.dirty).toBe(true);
    await driver.run("scene.save");
    const copy = (await driver.disk.list()).find(({ path }) => path.startsWith(".plinth/trash/"));
    expect([driver.disk.text(MAIN_SCENE), driver.disk.text(copy.path)]).toEqual([driver.text(), THEIRS]);
  });

  it("leaves a true conflict for Problems, and does not go on to save it", async () => {
    const driver = await following();
    await driver.run("node.set", { ids: ["a"], path: "position", value: [1, 0, 0] });
    driver.disk.put(MAIN_SCENE, sceneOf([box("a", [2, 0, 0])]));
    const saving = driver.editor.invoke("scene.save");
    await driver.settle();
    await driver.editor.project.refresh();
    await driver.answer("Merge");
    await saving;
    expect([driver.questions, driver.api.dirty, driver.tab.saveError]).toEqual([[], true, undefined]);
    await driver.run("problems.fix", { check: "merge-conflict", fix: "Take Theirs" });
    expect(driver.node("a").position).toEqual([2, 0, 0]);
  });

  it("merges the newest version, and asks again before it passes over one", async () => {
    const driver = await inDispute();
    await driver.change(sceneOf([box("a"), box("second")]));
    expect(driver.questions).toHaveLength(1);
    await driver.answer("Keep Mine");
    await driver.change(sceneOf([box("a"), box("third")]));
    await driver.answer("Merge");
    expect([driver.ids(), driver.questions]).toEqual([["a", "mine", "third"], []]);
  });

  it("asks again at the next save if the question is dismissed", async () => {
    const driver = await inDispute();
    await driver.answer(undefined);
    await driver.change(THEIRS);
    expect([driver.questions, driver.tab.rival.kind]).toEqual([[], "changed"]);
    const saving = driver.editor.invoke("scene.save");
    await driver.settle();
    await driver.answer("Merge");
    await saving;
    expect([JSON.parse(driver.disk.text(MAIN_SCENE)).nodes.length, driver.api.dirty]).toEqual([3, false]);
  });

  it("is not asked during a drag, or while another scene is in front", async () => {
    const driver = (await following(gizmoEditor)).select(["a"]).lookAt([4, 4, 8]);
    driver.grab("move.x").moveBy(60, 0);
    await driver.change(THEIRS);
    expect(driver.questions).toEqual([]);
    driver.release();
    await driver.settle();
    await driver.answer("Merge");
    expect([driver.ids(), driver.node("a").position[0] > 0]).toEqual([["a", "theirs"], true]);

    await driver.run("scene.new");
    await driver.change(sceneOf([box("a")]));
    expect(driver.questions).toEqual([]);
    await driver.run("scene.open", { path: MAIN_SCENE });
    await driver.settle();
    await driver.answer("Merge");
    expect(driver.ids()).toEqual(["a"]);
  });

  it("is simply saved if the file has come to hold the same", async () => {
    const driver = await following();
    await driver.run("node.add", box("mine"));
    await driver.change(driver.text());
    expect([driver.questions, driver.api.dirty]).toEqual([[], false]);
  });

  it("stays whole if the file can't be taken in", async () => {
    const driver = await inDispute("<<<<<<< ours\n");
    await expect(driver.run("scene.reconcile", { take: "theirs" })).rejects.toThrow("conflict markers");
    await driver.change(sceneOf([], { space: "2d" }));
    await expect(driver.run("scene.reconcile", { take: "merge" })).rejects.toThrow("no longer a 3D scene");
    await expect(driver.run("scene.reconcile")).rejects.toThrow('needs {"take"');
    expect(driver.ids()).toEqual(["a", "mine"]);
  });
});
