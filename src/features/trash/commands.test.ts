import { expect, it } from "vitest";
import { MAIN_SCENE, openEditor } from "../../../test/support/editor-driver.ts";

const files = {
  "a/notes.txt": "keep me",
  "a/notes.txt.meta.json": '{"plinth": 1, "id": "ast_notes"}',
  "other.scene.json": '{"plinth": 1, "nodes": [{"id": "n", "instance": {"asset": "ast_notes"}}]}',
};

it("moves a file and its sidecar to the trash, whole", async () => {
  const driver = await openEditor({ files });
  const folder = await driver.run("asset.delete", { paths: ["a\\notes.txt"] });
  expect(folder).toMatch(/^\.plinth\/trash\//);
  for (const path of ["a/notes.txt", "a/notes.txt.meta.json"]) {
    expect([driver.disk.text(path), driver.disk.text(`${folder}/${path}`)]).toEqual([undefined, files[path]]);
  }
});

it("first tells a person who uses the file, even by its id alone", async () => {
  const asked = [];
  const choose = async ({ message }) => void asked.push(message);
  const driver = await openEditor({ files, dialogs: { choose } });
  await driver.editor.invoke("asset.delete", { paths: ["a/notes.txt"] });
  expect([asked, driver.disk.text("a/notes.txt")]).toEqual([
    [expect.stringContaining("Used by other.scene.json.")],
    "keep me",
  ]);
});

it.each([
  ["plinth.json", "so it stays"],
  [MAIN_SCENE, "is open"],
  ["gone.glb", "does not exist"],
])("deletes nothing if asked for %s as well", async (path, reason) => {
  const driver = await openEditor({ files });
  await expect(driver.run("asset.delete", { paths: ["a/notes.txt", path] })).rejects.toThrow(reason);
  expect(driver.disk.text("a/notes.txt")).toBe("keep me");
});
