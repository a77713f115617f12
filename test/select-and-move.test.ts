import { expect, test } from "vitest";
import { openInBrowser } from "./support/browser.ts";
import { box } from "./support/editor-driver.ts";
import { panelsOf } from "./support/panels.ts";
import { viewOf } from "./support/view.ts";

const nodes = [box("a", [-4, 0, 3]), box("b", [0, 0, 3]), box("c", [4, 0, 3])];

async function openWithAllSelected(options) {
  const opened = await openInBrowser({ nodes, ...options });
  const view = viewOf(opened.page);
  await view.lookAt([0, 20, 0.001]);
  await view.click([0, 1, 3]);
  await opened.page.keyboard.press("q");
  await view.click([-4, 1, 3], { keys: ["Shift"] });
  await view.click([4, 1, 3], { keys: ["Control"] });
  return { ...opened, ...panelsOf(opened.page), view };
}

test("the gizmo moves, turns and scales the selection, and a drag can be cancelled", async () => {
  const { page, view, node, history, selection, errors } = await openWithAllSelected({ pixels: true });
  const gizmoHandles = (await view.handles()).filter(({ id }) => !id.startsWith("size."));
  expect([await selection(), gizmoHandles]).toEqual([["b", "a", "c"], []]);
  const metre = (await view.at([1, 0, 3])).x - (await view.at([0, 0, 3])).x;

  await page.keyboard.press("w");
  const grip = await view.handle("move.x");
  expect(await view.shows("#ffe95c", grip)).toBe(false);
  await view.moveTo(grip);
  expect(await view.shows("#ffe95c", grip)).toBe(true);
  const text = await view.text();
  for (const cancel of [
    () => page.keyboard.press("Escape"),
    () => page.mouse.down({ button: "right" }).then(() => page.mouse.up({ button: "right" })),
  ]) {
    const before = async () => {
      expect(await view.text()).not.toBe(text);
      await cancel();
    };
    await view.drag("move.x", [50, 0], { before });
    expect([await view.text(), await page.getByRole("menu").count()]).toEqual([text, 0]);
  }

  await view.drag("move.xz", [metre, -3 * metre]);
  expect((await node("c")).position).toEqual([expect.closeTo(5, 1), 0, expect.closeTo(0, 1)]);

  await page.keyboard.press("e");
  const [pivot, ring] = [await view.at([1, 0, 0]), await view.handle("rotate.y")];
  const [right, down] = [ring.x - pivot.x, ring.y - pivot.y];
  await view.drag(ring, [down - right, -right - down]);
  expect((await node("c")).rotation[1]).toBeCloseTo(90, 0);
  expect((await node("c")).position[2]).toBeCloseTo(-4, 1);

  await page.keyboard.press("r");
  await view.drag("scale.uniform", [112, 0]);
  expect((await node("a")).scale).toEqual([2, 2, 2]);
  expect((await history()).slice(3)).toEqual(["Move 3 nodes", "Rotate 3 nodes", "Scale 3 nodes"]);
  for (let step = 0; step < 3; step++) await page.keyboard.press("Control+z");
  expect([await view.text(), errors]).toEqual([text, []]);
});

test("keys duplicate, group, copy, paste and delete, and a click on nothing deselects", async () => {
  const { page, view, history, selection, nodes: sceneNodes, errors } = await openWithAllSelected();
  const counts = [];
  for (const [key, label] of [
    ["Control+d", "Duplicate 3 nodes"],
    ["Control+g", "Group 3 nodes"],
    ["Control+c", "Group 3 nodes"],
    ["Control+v", "Paste Group 2"],
    ["Delete", "Delete Group 2"],
  ]) {
    await page.keyboard.press(key);
    await expect.poll(async () => (await history()).at(-1)).toBe(label);
    counts.push((await sceneNodes()).length);
  }
  expect(counts).toEqual([6, 7, 7, 11, 7]);
  await view.click([4, 1, 3]);
  expect(await selection()).toHaveLength(1);
  await view.click([0, 0, -5]);
  expect([await selection(), errors]).toEqual([[], []]);
});
