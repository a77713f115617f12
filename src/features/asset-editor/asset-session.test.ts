import { expect, it } from "vitest";
import { openEditor } from "../../../test/support/editor-driver.ts";
import { field, resourceTable } from "../../document/index.ts";
import { AssetSession } from "./asset-session.ts";
import { importSettingsStore, resourceStore } from "./stores.ts";

const PATH = "wood.material.json";
const fileOf = (values) => JSON.stringify({ plinth: 1, id: "res_wood", type: "Material", ...values });

async function setUp({ path = PATH, store = resourceStore, answers = [] } = {}) {
  const driver = await openEditor({
    files: { [PATH]: fileOf({ color: "#110000" }), "a.txt": "a" },
    dialogs: { choose: async () => answers.shift() },
  });
  const { editor, disk } = driver;
  const session = await AssetSession.open({ editor, path }, store(editor));
  const set = (values) =>
    session.document.transact("Set", (edit) => edit.put(resourceTable, { ...session.main, ...values }));
  const read = async (name) => JSON.parse(new TextDecoder().decode((await disk.read(name)).bytes));
  const write = async (name, text) => {
    await disk.write(name, new TextEncoder().encode(text), "any");
    await editor.project.refresh();
    await editor.idle();
  };
  const shown = async () => {
    driver.tab.scene.resources.stateOf({ path: session.path });
    await editor.idle();
    return driver.tab.scene.resources.get({ path: session.path }).color;
  };
  return { driver, session, set, read, write, shown };
}

it("has its own history and unsaved mark, shows edits in the scene, and saves under the same id", async () => {
  const { driver, session, set, read, shown } = await setUp();
  set({ color: "#220000" });
  expect([session.dirty.value, await shown(), driver.history]).toEqual([true, "#220000", []]);
  session.undo();
  expect([session.dirty.value, await shown()]).toEqual([false, "#110000"]);
  session.redo();
  await session.save();
  expect(await read(PATH)).toEqual({ plinth: 1, id: "res_wood", type: "Material", color: "#220000" });
  expect(session.dirty.value).toBe(false);
  set({ color: "#330000" });
  session.dispose();
  expect(await shown()).toBe("#220000");
});

it("follows the file, unless that would lose edits, and overwrites only when told to", async () => {
  const { session, set, read, write } = await setUp({ answers: [undefined, "overwrite"] });
  await write(PATH, fileOf({ roughness: 0.5 }));
  expect([session.main.roughness, session.main.color, session.dirty.value]).toEqual([0.5, undefined, false]);
  set({ roughness: 0.1 });
  await write(PATH, fileOf({ roughness: 0.25 }));
  expect([session.main.roughness, session.stale.value]).toEqual([0.1, true]);
  await session.save();
  expect([(await read(PATH)).roughness, session.dirty.value]).toEqual([0.25, true]);
  await session.save();
  expect([(await read(PATH)).roughness, session.dirty.value, session.stale.value]).toEqual([
    0.1,
    false,
    false,
  ]);
});

it("keeps unsaved edits through a move, and saves them to the new place", async () => {
  const { driver, session, set, read, shown } = await setUp();
  set({ color: "#220000" });
  await driver.run("asset.move", { from: PATH, to: "oak.material.json" });
  expect(await shown()).toBe("#220000");
  await session.save();
  expect((await read("oak.material.json")).color).toBe("#220000");
  expect(await driver.disk.read(PATH)).toBeUndefined();
});

it("keeps import settings in the sidecar, with all else that is in it", async () => {
  const store = (editor) => importSettingsStore(editor, { gain: field.number() });
  const { session, set, read, write } = await setUp({ path: "a.txt", store });
  set({ gain: 2 });
  await write("a.txt.meta.json", JSON.stringify({ id: "ast_a", mine: true }));
  await session.save();
  expect(await read("a.txt.meta.json")).toMatchObject({ id: "ast_a", mine: true, import: { gain: 2 } });
  await write("a.txt.meta.json", JSON.stringify({ id: "ast_a", import: { gain: 3 } }));
  expect([session.main.gain, session.dirty.value]).toEqual([3, false]);
});
