import { unzipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { MAIN_SCENE, openEditor } from "../../../test/support/editor-driver.ts";
import { openOutdoors } from "../../../test/support/outdoors.ts";

test("a copy of a scene is the text that Save would write", async () => {
  const dialogs = { offerFile: vi.fn() };
  const driver = await openEditor({ nodes: [{ id: "a" }], dialogs });
  await driver.editor.invoke("scene.download");
  expect(dialogs.offerFile.mock.calls).toEqual([
    ["main.scene.json", new TextEncoder().encode(driver.text())],
  ]);
});

test("a copy holds unsaved sculpting, though the disk is out of reach", async () => {
  const dialogs = { offerFile: vi.fn() };
  const driver = await openOutdoors({ size: 64 }, { dialogs });
  await driver.shape("sculpt", [[3, 3]]);
  for (const method of ["read", "list", "write"])
    vi.spyOn(driver.disk, method).mockRejectedValue(new Error());
  await driver.editor.invoke("scene.download");

  const [[name, bytes]] = dialogs.offerFile.mock.calls;
  const files = unzipSync(bytes);
  expect([name, new TextDecoder().decode(files[MAIN_SCENE])]).toEqual(["main.zip", driver.text()]);
  const restored = await openOutdoors(null, { files });
  await restored.api.idle();
  expect(restored.heightAt(3, 3)).toBeGreaterThan(0.1);
  expect(restored.samples()).toEqual(driver.samples());
});
