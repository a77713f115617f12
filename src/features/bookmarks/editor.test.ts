import { expect, it } from "vitest";
import { openEditor } from "../../../test/support/editor-driver.ts";
import { navigationEditor } from "../navigation/editor.tsx";
import { bookmarkEditor } from "./editor.tsx";

const FILE = ".plinth/bookmarks.json";
const open = (files) => openEditor({ files, plugins: [navigationEditor, bookmarkEditor] });

it("keeps views for each scene, outside the scene and its history", async () => {
  const first = (await open()).lookAt([3, 4, 5], [1, 0, 0]);
  const { pose } = first.tab.camera;
  await first.key("4", { shift: true }).key("5", { shift: true }).api.idle();
  expect([first.history, first.api.dirty]).toEqual([[], false]);

  const second = await open({ [FILE]: first.disk.text(FILE) });
  await second.key("4").api.idle();
  expect(second.wait(0.5).tab.camera.pose).toEqual(pose);
  await second.run("scene.new");
  expect(await second.run("view.recallBookmark", { slot: 4 })).toBe(false);
});

it.each(["{", '{"scn_test": {"1": {"target": [0, 0], "distance": -1}}}', "[]"])(
  "leaves the camera alone and can store again if the file holds %s",
  async (text) => {
    const driver = await open({ [FILE]: text });
    expect(await driver.run("view.recallBookmark", { slot: 1 })).toBe(false);
    await driver.run("view.storeBookmark", { slot: 1 });
    expect(JSON.parse(driver.disk.text(FILE)).scn_test[1].distance).toBe(driver.tab.camera.pose.distance);
  },
);
