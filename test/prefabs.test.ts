import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { openInBrowser } from "./support/browser.ts";
import { panelsOf } from "./support/panels.ts";
import { PREFABS, pathOf, placing } from "./support/prefabs.ts";
import { brightness, viewOf } from "./support/view.ts";

it("makes a prefab, places it by drag, and marks, reverts and applies an override", async () => {
  const { page, folder, errors } = await openInBrowser({
    nodes: [{ id: "post", name: "Gate Post", components: { Shape: { size: [1, 2, 1] } } }],
  });
  const { row, card, choose, button, field, node, nodes, pointAt, panel, run } = panelsOf(page);
  const view = viewOf(page);
  await view.lookAt([6, 6, 10]);
  await row("Gate Post").click();
  await choose("Edit", "Prefab", "Make Prefab…");
  await page.keyboard.press("Enter");
  await button("Edit in Place").waitFor();

  await panel("Assets").getByRole("treeitem", { name: "prefabs" }).click();
  await card("gate-post").locator("img").waitFor();
  await pointAt(card("gate-post"));
  await page.mouse.down();
  await view.moveTo([3, 0, 0], 4);
  await page.mouse.up();
  await expect.poll(async () => (await nodes()).length).toBe(2);
  const [first, second] = (await nodes()).map(({ id }) => `${id}/post`);

  const setHeight = async (text) => {
    await field("Size Y").fill(text);
    await page.keyboard.press("Enter");
  };
  await run("selection.set", { ids: [first] });
  await setHeight("3");
  await button("1 override").click();
  await button("Size is overridden").click();
  await page.getByRole("menuitem", { name: "Revert" }).click();
  await button("Size is overridden").waitFor({ state: "detached" });
  expect(await field("Size Y").inputValue()).toBe("2.00");

  await setHeight("4");
  await button("Apply All").click();
  await expect.poll(async () => (await node(second)).components.Shape.size).toEqual([1, 4, 1]);
  await page.keyboard.press("Control+s");
  await button("saved").waitFor();
  expect(readFileSync(join(folder, pathOf("gate-post")), "utf8")).toContain("[1,4,1]");
  await page.keyboard.press("Control+z");
  expect([(await node(second)).components.Shape.size, errors]).toEqual([[1, 2, 1], []]);
});

it("edits a prefab in place, with the scene dimmed around it and following", async () => {
  const { page, errors } = await openInBrowser({
    pixels: true,
    files: PREFABS,
    nodes: [
      placing("a", "chest", {
        name: "Near",
        position: [2, 0, 0],
        rotation: [0, 40, 0],
        scale: [1.5, 1.5, 1.5],
      }),
      placing("b", "chest", { name: "Far", position: [-2, 0, 0] }),
    ],
  });
  const { row, button, node, selection } = panelsOf(page);
  const view = viewOf(page);
  await view.lookAt([1, 5, 9], [0, 1, 0]);
  const [near, far] = [await view.at([2, 2.4, 0]), await view.at([-2, 1.6, 0])];
  const lightAt = async (place) => brightness((await view.pixels(place, 1))[0]);
  const before = [await lightAt(near), await lightAt(far)];
  await row("Near").click();
  await page.keyboard.press("p");
  await page.getByRole("navigation", { name: "Prefab in place" }).waitFor();
  expect(await lightAt(near)).toBeGreaterThan(before[0] * 0.75);
  expect(await lightAt(far)).toBeLessThan(before[1] * 0.75);

  await view.click(far);
  expect(await selection()).toEqual([]);
  await view.click(near);
  expect(await selection()).toEqual(["lid"]);
  await page.keyboard.press("Delete");
  await page.keyboard.press("Shift+p");
  await button("unsaved").waitFor();
  expect([await node("b/lid"), (await node("b/base")).name, errors]).toEqual([undefined, "Base", []]);
});
