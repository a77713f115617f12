// Side files are the core's, and terrain and foliage are what uses them.
import { describe, expect, it } from "vitest";
import { MAIN_SCENE } from "../../../test/support/editor-driver.ts";
import { HARD, openOutdoors } from "../../../test/support/outdoors.ts";

async function savedHills() {
  const editor = await openOutdoors({ size: 512 });
  await editor.shape("noise", [[0, 0]], { brush: { radius: 400, falloff: HARD }, options: { size: 50 } });
  await editor.run("scene.save");
  return editor;
}

const fileOf = (name) => `scene-data/${name.slice("block:".length)}.block`;

it("keeps the bulk out of the scene's file, and a stroke changes one side file", async () => {
  const editor = await savedHills();
  const before = await editor.sideFiles();
  expect([before.length, editor.text().length < 3000]).toEqual([25, true]);
  await editor.shape("sculpt", [
    [60, 60],
    [70, 70],
  ]);
  await editor.run("scene.save");
  const after = await editor.sideFiles();
  expect([after.length, after.filter((path) => !before.includes(path)).length]).toEqual([25, 1]);
  expect((await editor.reopen()).samples()).toEqual(editor.samples());
});

it("can undo past a save, and save again", async () => {
  const editor = await savedHills();
  const [samples, files] = [editor.samples(), await editor.sideFiles()];
  await editor.shape("sculpt", [[0, 0]]);
  await editor.run("scene.save");
  editor.tab.document.undo();
  await editor.run("scene.save");
  expect((await editor.sideFiles()).sort()).toEqual(files.sort());
  expect((await editor.reopen()).samples()).toEqual(samples);
});

it("keeps the files that another scene still names", async () => {
  const editor = await savedHills();
  const files = await editor.sideFiles();
  await editor.disk.write("copy.scene.json", (await editor.disk.read(MAIN_SCENE)).bytes, "any");
  await editor.run("node.delete", { ids: [editor.terrainId] });
  await editor.run("scene.save");
  expect(await editor.sideFiles()).toEqual(files);
});

it.each([1, 3, 5])("leaves the old scene whole if write %i of a save's five fails", async (failing) => {
  const editor = await savedHills();
  const [old, write] = [editor.samples(), editor.disk.write.bind(editor.disk)];
  await editor.shape("sculpt", [[0, 0]]);
  let count = 0;
  editor.disk.write = (...given) =>
    ++count === failing ? Promise.reject(new Error("The disk is full.")) : write(...given);
  await expect(editor.run("scene.save")).rejects.toThrow("The disk is full.");
  expect((await editor.reopen()).samples()).toEqual(old);
  await editor.run("scene.save");
  expect((await editor.reopen()).samples()).toEqual(editor.samples());
});

describe.each([
  ["missing", () => undefined, "is missing"],
  ["cut short", (bytes) => bytes.slice(0, 900), "is damaged"],
  ["changed", (bytes) => bytes.with(2000, bytes[2000] ^ 1), "is damaged"],
  [
    "a Git LFS pointer",
    () => new TextEncoder().encode("version https://git-lfs.github.com/spec/v1\n"),
    "Git LFS",
  ],
])("a side file that is %s", (_, spoil, cause) => {
  it("is reported, refuses edits, is never written over, and comes back when it is restored", async () => {
    const sound = await savedHills();
    const name = sound.ground().heights.grid[0][0];
    const { bytes } = await sound.disk.read(fileOf(name));
    const editor = await sound.reopen({ [fileOf(name)]: spoil(bytes) });
    expect(editor.messages).toEqual([expect.stringMatching(`${fileOf(name)}.*${cause}`)]);
    expect(await editor.run("problems.list")).toMatchObject([{ check: "side-file", severity: "error" }]);

    await expect(editor.shape("smooth", [[-125, -200]])).rejects.toThrow("can't be edited");
    await expect(editor.run("terrain.exportHeightmap", { path: "out.png" })).rejects.toThrow(cause);
    await editor.shape("sculpt", [[100, 100]]);
    await editor.run("scene.save");
    expect(editor.ground().heights.grid[0][0]).toBe(name);
    expect((await editor.disk.read(fileOf(name)))?.bytes).toEqual(spoil(bytes));

    await editor.disk.write(fileOf(name), bytes, "any");
    await editor.editor.project.refresh();
    await editor.api.idle();
    expect(editor.heightAt(-200, -200)).toBe(sound.heightAt(-200, -200));
  });
});

it("never plants over a cell of foliage that it can't read", async () => {
  const sound = await openOutdoors();
  await sound.run("foliage.addKind", { path: "post.scene.json" });
  await sound.sow("paint", [[16, 16]]);
  await sound.run("scene.save");
  const editor = await sound.reopen({ [(await sound.sideFiles())[0]]: new Uint8Array(3) });
  const before = editor.text();
  await expect(editor.sow("paint", [[20, 20]])).rejects.toThrow("can't be edited");
  // The instances could not follow the ground.
  await expect(editor.shape("sculpt", [[16, 16]])).rejects.toThrow("can't be edited");
  expect(editor.text()).toBe(before);
});
