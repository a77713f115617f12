import { expect, it } from "vitest";
import { armModel } from "../../../test/support/animation.ts";
import { openEditor } from "../../../test/support/editor-driver.ts";
import { gizmoEditor } from "../gizmo/editor.tsx";
import { rigEditor } from "./editor.tsx";

it("ends a drag that began on a joint when it is undone halfway", async () => {
  const driver = await openEditor({
    nodes: [{ id: "arm", instance: { path: "arm.glb" } }],
    files: { "arm.glb": armModel() },
    plugins: [gizmoEditor, rigEditor],
  });
  await driver.api.idle();
  await driver.run("gizmo.tool", { tool: "move" });
  const text = driver.text();
  driver.select(["arm"]).lookAt([2, 3, 6]).grab("joint.Shoulder").moveBy(40, 0);
  expect(driver.text()).not.toBe(text);
  await driver.run("edit.undo");
  driver.moveBy(40, 0).release();
  expect([driver.text(), driver.messages]).toEqual([text, []]);
});
