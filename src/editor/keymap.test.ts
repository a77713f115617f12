import { expect, it } from "vitest";
import { box, openEditor } from "../../test/support/editor-driver.ts";
import { keyRows } from "../features/keymap/key-rows.ts";
import { keyBindings } from "./index.ts";

async function withKeys(keys) {
  const values = { keys };
  const save = async (key, value) =>
    void Object.assign(values, JSON.parse(JSON.stringify({ [key]: value ?? null })));
  const driver = await openEditor({ nodes: [box("a")], host: { settings: { values, save } } });
  return { driver: driver.select(["a"]), values };
}

it("lays a person's keys over the defaults, stores only those, and resets them", async () => {
  const { driver, values } = await withKeys(undefined);
  await driver.run("keymap.bind", { command: "node.lock", chords: ["ctrl+j"] });
  expect(values.keys).toEqual([{ command: "node.lock", chords: ["Mod+J"] }]);
  expect(driver.key("l").node("a").locked).toBe(false);
  expect(driver.key("j", { mod: true }).node("a").locked).toBe(true);
  await driver.run("keymap.bind", { command: "node.lock", chords: null });
  expect([values.keys, driver.editor.keymap.chordFor("node.lock")]).toEqual([[], "L"]);
});

it("deletes nodes from the scene view and the Hierarchy, and from nowhere else", async () => {
  const { driver } = await withKeys([]);
  expect(driver.focus("inspector").key("Delete").node("a")).toBeDefined();
  expect(driver.focus("inner", "hierarchy").key("Delete").node("a")).toBeUndefined();
});

it("reports two commands on one chord in one context, and not one that a context covers", async () => {
  const { driver } = await withKeys([
    { command: "node.group", chords: ["L"] },
    { command: "node.drop", chords: ["Delete"] },
  ]);
  const conflicts = keyRows(driver.editor).filter(({ chords }) => chords.some(({ conflict }) => conflict));
  expect(conflicts.map(({ target }) => target.command)).toEqual(["node.group", "node.lock"]);
  expect(driver.key("l").history.at(-1)).toMatch(/^Group/);
});

it("lists the general keys first and commands with none last, and moves no row that gets a key", async () => {
  const rowsWith = async (keys) => keyRows((await withKeys(keys)).driver.editor);
  const rows = await rowsWith([]);
  const kinds = rows.map(({ chords, where }) => (chords.length === 0 ? "none" : where));
  const runs = kinds.filter((kind, at) => kind !== kinds[at - 1]);
  expect([runs[0], runs.at(-1), runs.length]).toEqual(["Everywhere", "none", new Set(runs).size]);
  const changed = await rowsWith([{ ...rows.at(-1).target, chords: ["Alt+J"] }]);
  expect(changed.at(-1)).toMatchObject({ key: rows.at(-1).key, chords: [{ chord: "Alt+J" }] });
});

it("keeps the keys of an absent plugin without letting them hide others, and passes over bad ones", async () => {
  const absent = { command: "absent.thing", chords: ["L"], note: "mine" };
  const { driver, values } = await withKeys([absent, { command: "node.group", chords: ["Ctrl+T"] }]);
  expect(driver.key("l").node("a").locked).toBe(true);
  await driver.run("keymap.bind", { command: "node.drop", chords: [] });
  expect(values.keys[0]).toEqual(absent);
  expect(driver.messages).toEqual([expect.stringContaining("Ctrl+T can't be bound")]);
});

it("uses the defaults if the stored keys have the wrong shape, and does not write over them", async () => {
  const stored = [{ command: "node.group", chords: "G" }];
  const { driver, values } = await withKeys(stored);
  expect(driver.key("l").node("a").locked).toBe(true);
  await expect(driver.run("keymap.bind", { command: "node.drop", chords: [] })).rejects.toThrow(
    "keys.0.chords",
  );
  expect(values.keys).toEqual(stored);
});

it("rolls back a plugin that binds a chord that the browser keeps", async () => {
  const { registry } = (await openEditor()).editor;
  const activate = (context) => context.add(keyBindings, { chord: "Mod+T", command: "node.group" });
  expect(() => registry.activate({ id: "tabs", activate })).toThrow("keeps it to open a new tab");
});
