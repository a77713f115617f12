import { expect, it } from "vitest";
import { MAIN_SCENE, openEditor } from "../../../test/support/editor-driver.ts";

it("applies changes that overlap in time, one after the other", async () => {
  const driver = await openEditor();
  await Promise.all([
    driver.run("project.set", { name: " Keep " }),
    driver.run("project.set", { scenes: [MAIN_SCENE] }),
  ]);
  expect(JSON.parse(driver.disk.text("plinth.json"))).toEqual({
    plinth: 1,
    name: "Keep",
    entry: MAIN_SCENE,
    scenes: [MAIN_SCENE],
  });
  expect(driver.editor.project.manifest).toMatchObject({ name: "Keep", scenes: [MAIN_SCENE] });
});

it.each([
  [{ name: " " }, "needs a name"],
  [{ name: "Keep", entry: "plinth.json" }, "not a scene"],
  [{ scenes: ["gone.scene.json"] }, "not a scene"],
])("refuses %j and writes nothing", async (args, reason) => {
  const driver = await openEditor();
  const text = driver.disk.text("plinth.json");
  await expect(driver.run("project.set", args)).rejects.toThrow(reason);
  expect(driver.disk.text("plinth.json")).toBe(text);
});

it("leaves a manifest that was damaged meanwhile as it is, and keeps the last settings", async () => {
  const driver = await openEditor();
  driver.disk.put("plinth.json", "<<<<<<< ours\n{}");
  await expect(driver.run("project.set", { name: "Keep" })).rejects.toThrow("plinth.json");
  expect([driver.disk.text("plinth.json"), driver.editor.project.manifest.name]).toEqual([
    "<<<<<<< ours\n{}",
    "Test",
  ]);
});
