import { expect, onTestFinished, test } from "vitest";
import { openScripted, scriptText } from "../../../test/support/runs.ts";
import { EditorScripts } from "./editor-scripts.ts";

const PATIENTLY = { timeout: 30_000 };

test("what a script changes while editing is shown, never saved, and never taken into an edit", async () => {
  const ready = "ready(self) { self.position.y += 2; },";
  const driver = await openScripted({
    nodes: [{ id: "a", components: { Lifted: {}, Resting: {} } }],
    files: {
      "scripts/lifted.ts": scriptText("Lifted", "runInEditor: true,", ready),
      "scripts/resting.ts": scriptText("Resting", ready),
    },
  });
  const before = driver.text();
  onTestFinished(new EditorScripts(driver.editor).dispose);
  await expect.poll(() => driver.worldPosition("a"), PATIENTLY).toEqual([0, 2, 0]);
  expect([driver.text(), driver.api.dirty]).toEqual([before, false]);
  await driver.run("node.set", { ids: ["a"], path: "position.x", value: 1 });
  expect(driver.node("a").position).toEqual([1, 0, 0]);
  await expect.poll(() => driver.worldPosition("a"), PATIENTLY).toEqual([1, 2, 0]);
});
