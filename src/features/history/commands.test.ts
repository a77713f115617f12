import { expect, it } from "vitest";
import { box, openEditor } from "../../../test/support/editor-driver.ts";

it("jumps from any step to any other, and knows which one is saved", async () => {
  const driver = await openEditor({ nodes: [box("a")] });
  const snapshot = () => [driver.text(), driver.selection, driver.api.dirty];
  const steps = [
    ["node.set", { ids: ["a"], path: "position.x", value: 1 }],
    ["selection.set", { ids: ["a"] }],
    ["node.add", { id: "b" }],
    ["node.delete", { ids: ["a"] }],
  ];
  const seen = [[driver.text(), [], true]];
  for (const [index, [command, args]] of steps.entries()) {
    await driver.run(command, args);
    if (index === 0) await driver.run("scene.save");
    seen.push(snapshot());
  }
  const { history } = driver.tab.document;
  const { states } = history;
  expect(states.map(({ revision }) => revision === driver.tab.revisionOnDisk)).toEqual([
    false,
    true,
    true,
    false,
    false,
  ]);
  for (const from of seen.keys()) {
    for (const to of seen.keys()) {
      for (const step of [from, to]) await driver.run("history.jump", { step });
      expect([snapshot(), history.position, history.states]).toEqual([seen[to], to, states]);
    }
  }
  await expect(driver.run("history.jump", { step: 5 })).rejects.toThrow("The history runs from 0 to 4.");
});

it("abandons a drag first, which does not count as a step", async () => {
  const driver = await openEditor({ nodes: [box("a")] });
  const before = driver.text();
  await driver.run("node.add", { id: "b" });
  driver.editor.beginEdit("Drag").set("a", "position.x", 5);
  await driver.run("history.jump", { step: 0 });
  expect(driver.text()).toBe(before);
});
