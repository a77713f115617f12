import { expect, it } from "vitest";
import { box, MAIN_SCENE, openEditor } from "../../../test/support/editor-driver.ts";
import { followDisk } from "./follow-disk.ts";

async function changedOnDisk(text, edit = async () => undefined) {
  const driver = await openEditor({ nodes: [box("ours")] });
  followDisk(driver.editor);
  await edit(driver);
  driver.disk.put(MAIN_SCENE, text);
  await driver.editor.project.refresh();
  await driver.api.idle();
  return driver;
}
const THEIRS = JSON.stringify({ plinth: 1, nodes: [box("theirs")] });

it("reads a scene again when its file changes", async () => {
  const driver = await changedOnDisk(THEIRS);
  expect([driver.childIds(), driver.api.dirty, driver.messages]).toEqual([["theirs"], false, []]);
});

it("only warns if the scene has unsaved changes, or if the file can't be read", async () => {
  const edited = await changedOnDisk(THEIRS, (driver) => driver.run("node.add", { id: "new" }));
  expect([edited.childIds(), edited.messages]).toEqual([
    ["ours", "new"],
    [expect.stringContaining("unsaved changes")],
  ]);
  const broken = await changedOnDisk("<<<<<<< ours");
  expect([broken.childIds(), broken.messages]).toEqual([
    ["ours"],
    [expect.stringContaining("stays as it was")],
  ]);
});

it("keeps the history through a save of its own", async () => {
  const driver = await openEditor();
  followDisk(driver.editor);
  await driver.run("node.add", { id: "new" });
  await driver.run("scene.save");
  await driver.editor.project.refresh();
  await driver.api.idle();
  expect([driver.history.length, driver.messages]).toEqual([1, []]);
});
