import fc from "fast-check";
import { expect, it } from "vitest";
import { box, MAIN_SCENE, openEditor } from "../../../test/support/editor-driver.ts";
import { memoryJournals } from "../../../test/support/journals.ts";
import { HARD, openOutdoors } from "../../../test/support/outdoors.ts";
import { conflictsIn, nodeTable } from "../../document/index.ts";
import { applyPatch, patchBetween } from "./patch.ts";

const sceneText = (nodes) => JSON.stringify({ plinth: 1, id: "scn_test", nodes });
const rename = (driver, id, value) => driver.run("node.set", { ids: [id], path: "name", value });

async function open(project, opener = openEditor) {
  const journals = memoryJournals();
  const driver = await opener({ ...project, host: { journals } });
  return Object.assign(driver, { journals, flush: () => journals.closing.emit() });
}

/** A new editor on what the old one had on disk. A change of undefined deletes a file. */
async function afterCrash(driver, changes = {}) {
  driver.flush();
  const files = {};
  for (const { path } of await driver.disk.list()) files[path] = (await driver.disk.read(path)).bytes;
  const again = await open({
    files: { ...files, [MAIN_SCENE]: changes[MAIN_SCENE] ?? files[MAIN_SCENE] ?? sceneText([]) },
  });
  for (const [path, text] of Object.entries(changes))
    text ? again.disk.put(path, text) : again.disk.delete(path);
  if (MAIN_SCENE in changes && !changes[MAIN_SCENE]) await again.run("scene.close");
  await again.editor.project.refresh();
  for (const [name, bytes] of driver.journals.files) again.journals.files.set(`old-${name}`, bytes);
  return Object.assign(again, { offers: await again.run("recovery.list") });
}

async function restored(driver, changes) {
  const again = await afterCrash(driver, changes);
  await again.run("recovery.restore");
  await again.api.idle();
  return again;
}

it("a patch turns any value into any other", () => {
  const value = fc.jsonValue().map((one) => JSON.parse(JSON.stringify(one)));
  fc.assert(
    fc.property(value, value, (a, b) => void expect(applyPatch(a, patchBetween(a, b))).toEqual(b)),
    { seed: 1 },
  );
  const odd = JSON.parse('{"__proto__":{"a":1}}');
  expect(JSON.stringify(applyPatch({}, patchBetween({}, odd)))).toBe('{"__proto__":{"a":1}}');
});

it("restores edits, undos and deletions as one unsaved step, which is journalled in its turn", async () => {
  const driver = await open({ nodes: [box("a"), box("b"), box("c")] });
  const saved = driver.text();
  for (const edit of [
    () => rename(driver, "a", "One"),
    () => driver.run("node.add", box("d", [1, 2, 3], { parent: "a" })),
    () => driver.run("node.delete", { ids: ["b"] }),
    () => rename(driver, "c", "Undone"),
    () => driver.run("edit.undo"),
    () => rename(driver, "d", "Two"),
  ]) {
    await edit();
    driver.flush();
  }
  const again = await restored(driver);
  expect(again.offers).toMatchObject([{ title: "main", path: MAIN_SCENE }]);
  expect([again.text(), again.api.dirty, again.history]).toEqual([
    driver.text(),
    true,
    ["Restore Unsaved Work"],
  ]);
  expect((await restored(again)).text()).toBe(driver.text());
  await again.run("edit.undo");
  again.flush();
  expect([again.text(), again.journals.files.size]).toEqual([saved, 0]);
});

it("writes as much for an edit among 5,000 nodes as among 5, and nothing for a selection or a drag under way", async () => {
  const costs = [];
  for (const count of [5, 5000]) {
    const driver = await open({ nodes: Array.from({ length: count }, (_, index) => box(`n${index}`)) });
    await rename(driver, "n0", "One");
    driver.flush();
    const first = driver.journals.written;
    const drag = driver.select(["n1"]).tab.document.begin("Move");
    drag.update(() => drag.put(nodeTable, { ...drag.get(nodeTable, "n1"), position: [1, 0, 0] }));
    driver.flush();
    expect(driver.journals.written).toBe(first);
    await rename(driver, "n0", "Two");
    driver.flush();
    costs.push([first, driver.journals.written - first]);
  }
  expect(costs[1]).toEqual(costs[0]);
  expect(costs[0][1]).toBeLessThan(60);
});

it("carries the blocks of a stroke, and not the rest of the terrain", async () => {
  const driver = await open({}, (project) => openOutdoors({ size: 512 }, project));
  await driver.shape("noise", [[0, 0]], { brush: { radius: 400, falloff: HARD }, options: { size: 50 } });
  await driver.run("scene.save");
  await driver.sideFiles();
  await driver.shape("sculpt", [[60, 60]]);
  const again = await restored(driver);
  expect(new TextDecoder().decode([...driver.journals.files.values()][0]).match(/\{"block":/g)).toHaveLength(
    1,
  );
  await again.run("scene.save");
  for (const { path } of await again.disk.list()) driver.disk.put(path, (await again.disk.read(path)).bytes);
  expect((await driver.reopen()).samples()).toEqual(driver.samples());
});

it("keeps only the edits made after a save began, and nothing once a scene is saved or given up", async () => {
  const driver = await open({ nodes: [box("a"), box("b")] });
  await rename(driver, "a", "Saved");
  const saving = driver.run("scene.save");
  await rename(driver, "b", "Later");
  await saving;
  expect(driver.disk.text(MAIN_SCENE)).not.toContain("Later");
  expect((await restored(driver)).text()).toBe(driver.text());
  await driver.run("scene.save");
  expect((await afterCrash(driver)).offers).toEqual([]);
  await rename(driver, "b", "Given up");
  driver.flush();
  await driver.run("scene.close", { discard: true });
  expect(driver.journals.files.size).toBe(0);
});

it("a scene that is closed straight after a save has nothing to ask, and leaves no journal", async () => {
  const driver = await open({ nodes: [box("a")] });
  await rename(driver, "a", "Saved");
  driver.flush();
  await Promise.all([driver.run("scene.save"), driver.run("scene.close")]);
  expect([driver.disk.text(MAIN_SCENE).includes("Saved"), driver.journals.files.size]).toEqual([true, 0]);
});

it("offers nothing that the file already holds", async () => {
  const driver = await open({ nodes: [box("a")] });
  await rename(driver, "a", "One");
  const again = await afterCrash(driver, { [MAIN_SCENE]: driver.text() });
  expect([again.offers, again.journals.files.size]).toEqual([[], 0]);
});

it("a journal that is cut anywhere gives the state after some edit, or a message", async () => {
  const driver = await open({ nodes: [box("a")] });
  const states = [driver.text()];
  for (const name of ["Ünë", "Two", "Three"]) {
    await rename(driver, "a", name);
    driver.flush();
    states.push(driver.text());
  }
  const [[name, whole]] = driver.journals.files;
  const seen = new Set();
  for (let length = 0; length <= whole.length; length += length < whole.length - 9 ? 9 : 1) {
    driver.journals.files.set(name, whole.slice(0, length));
    const again = await restored(driver);
    seen.add(again.text());
    if (length < 20) expect(again.messages.join()).toContain("is damaged");
  }
  expect([...seen]).toEqual(states);
});

it("merges with a file that has changed since, and keeps both sides of a conflict", async () => {
  const driver = await open({ nodes: [box("a"), box("b"), box("c"), box("gone"), box("kept")] });
  await rename(driver, "a", "Mine");
  await rename(driver, "b", "Mine");
  await driver.run("node.reparent", { ids: ["b"], parent: "c" });
  await driver.run("node.add", { id: "orphan", parent: "gone" });
  await driver.run("node.delete", { ids: ["kept"] });
  const theirs = [
    box("a", [5, 0, 0]),
    box("b", [0, 0, 0], { name: "Theirs" }),
    box("c", [0, 0, 0], { parent: "b" }),
    box("kept"),
    { id: "new", parent: "kept" },
  ];
  const again = await restored(driver, { [MAIN_SCENE]: sceneText(theirs) });
  expect(again.node("a")).toMatchObject({ name: "Mine", position: [5, 0, 0] });
  expect([again.node("b").name, conflictsIn(again.node("b"))]).toEqual([
    "Mine",
    [expect.objectContaining({ theirs: "Theirs" })],
  ]);
  expect([again.childIds().sort(), again.childIds("kept")]).toEqual([["a", "b", "kept", "orphan"], ["new"]]);
});

it("follows a file that has moved, and restores an untitled scene or one whose file is gone", async () => {
  const driver = await open({ nodes: [box("a"), box("b")] });
  await rename(driver, "a", "One");
  const moved = await restored(driver, {
    [MAIN_SCENE]: undefined,
    "moved.scene.json": driver.disk.text(MAIN_SCENE),
  });
  expect([moved.tab.path, moved.text()]).toEqual(["moved.scene.json", driver.text()]);

  driver.tab.noteRival({ kind: "deleted", version: undefined });
  const gone = await restored(driver, { [MAIN_SCENE]: undefined });
  expect([gone.tab.path, gone.node("a").name, gone.childIds()]).toEqual([undefined, "One", ["a", "b"]]);

  await driver.run("scene.close", { discard: true });
  await driver.run("scene.new", { space: "2d" });
  await driver.run("node.add", { id: "flat" });
  const untitled = await restored(driver);
  expect([untitled.tab.scene.is2d, untitled.childIds()]).toEqual([true, ["flat"]]);
});

it("keeps work on offer while its scene can't be read, and discards to the trash", async () => {
  const driver = await open({
    files: { "other.scene.json": sceneText([]).replace("scn_test", "scn_other") },
  });
  await driver.run("scene.open", { path: "other.scene.json" });
  await driver.run("node.add", { id: "a" });
  const again = await afterCrash(driver, { "other.scene.json": "<<<<<<< HEAD" });
  await expect(again.run("recovery.restore")).rejects.toThrow(/still kept.*conflict markers/);
  await expect(again.run("recovery.discard", { name: "other" })).rejects.toThrow("No unsaved work is named");
  await again.run("recovery.discard", { name: again.offers[0].name });
  expect([await again.run("recovery.list"), again.journals.trash.size]).toEqual([[], 1]);
});
