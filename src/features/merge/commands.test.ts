import { expect, test } from "vitest";
import { expectUndoRedoAndReopenToAgree, openEditor } from "../../../test/support/editor-driver.ts";

test("each conflict is a problem, whose fixes take a side as one undo step", async () => {
  const conflicts = [
    { path: ["name"], ours: "Ours", theirs: "Theirs" },
    { path: ["position"], ours: [1, 0, 0] },
  ];
  const driver = await openEditor({
    nodes: [
      { id: "a", name: "Ours", position: [1, 0, 0], conflicts },
      { id: "b", conflicts: [{ deletedBy: "theirs" }] },
      { id: "child", parent: "b" },
    ],
    resources: [{ id: "red", type: "Material", conflicts: [{ path: ["color"], theirs: "#ff0000" }] }],
  });
  const before = driver.text();
  const problems = async () =>
    (await driver.run("problems.list")).filter(({ check }) => check === "merge-conflict");
  async function fix(words, title) {
    const { fixes } = (await problems()).find(({ message }) => message.includes(words));
    const { command, args } = fixes.find((one) => one.title === title);
    await driver.run(command, args);
  }
  await fix('name is "Ours" in ours, and "Theirs" in theirs', "Keep Ours");
  await fix("position is [1,0,0] in ours, and not set in theirs", "Take Theirs");
  await fix("deleted in theirs", "Take Theirs");
  await fix("color", "Take Theirs");
  const { nodes, resources } = JSON.parse(driver.text());
  expect(nodes).toEqual([{ id: "a", name: "Ours", order: "a0" }]);
  expect(resources).toEqual([{ id: "red", type: "Material", color: "#ff0000" }]);
  expect([await problems(), driver.history.length]).toEqual([[], 4]);
  expectUndoRedoAndReopenToAgree(driver, before);
  await expect(driver.run("merge.resolve", { id: "a", take: "ours" })).rejects.toThrow("no such conflict");
});

test("taking a parent that would make a cycle is refused", async () => {
  const driver = await openEditor({
    nodes: [
      { id: "a", parent: "b" },
      { id: "b", conflicts: [{ path: ["parent"], theirs: "a" }] },
    ],
  });
  const before = driver.text();
  await expect(driver.run("merge.resolve", { id: "b", take: "theirs" })).rejects.toThrow("cycle");
  expect(driver.text()).toBe(before);
});
