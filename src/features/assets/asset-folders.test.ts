import { expect, test } from "vitest";
import { commonFolder, foldersOf, searchFiles } from "./asset-folders.ts";

const folders = foldersOf([
  "plinth.json",
  "assets/kit/wall10.glb",
  "assets/kit/wall2.glb",
  "assets/kit/wall2.glb.meta.json",
  "scenes/Wall Test.scene.json",
]);

test("folders list their files in natural order, without the editor's own", () => {
  expect(folders.get("").files).toEqual([]);
  expect(folders.get("").folders.map(({ path }) => path)).toEqual(["assets", "scenes"]);
  expect(folders.get("assets/kit").files).toEqual(["assets/kit/wall2.glb", "assets/kit/wall10.glb"]);
});

test("a search needs every word, in any case", () => {
  expect(searchFiles(folders, "test WALL")).toEqual(["scenes/Wall Test.scene.json"]);
});

test("the common folder goes by whole names", () => {
  expect(commonFolder(["assets/kit/a.glb", "assets/kit/more/b.glb"])).toBe("assets/kit");
  expect(commonFolder(["assets/kit/a.glb", "assets/kitchen/b.glb"])).toBe("assets");
  expect(commonFolder([])).toBe("");
});
