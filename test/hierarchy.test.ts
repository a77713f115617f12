import { expect, test } from "vitest";
import { openInBrowser } from "./support/browser.ts";
import { CRATE, panelsOf } from "./support/panels.ts";

const nodes = [
  { id: "props", name: "Props" },
  { id: "crate", name: "Crate", parent: "props", components: { Shape: {} } },
  { id: "barrel", name: "Barrel", parent: "props" },
  { id: "model", name: "Model", instance: { path: "assets/crate.glb" } },
  { id: "lost", name: "Lost", instance: { path: "assets/lost.glb" } },
  { id: "many", name: "Many" },
  ...Array.from({ length: 2000 }, (_, index) => ({ id: `m${index}`, name: `Item ${index}`, parent: "many" })),
];
const project = { nodes, files: { "assets/crate.glb": CRATE } };

test("the Hierarchy folds, selects, renames, hides, searches and reveals", async () => {
  const { page, errors } = await openInBrowser(project);
  const { row, rowNames, field, run, node, selection } = panelsOf(page);
  expect(await rowNames()).toEqual(["Props", "Model", "Lost", "Many"]);
  expect(await row("Lost").getByRole("img").getAttribute("aria-label")).toContain(
    "assets/lost.glb is missing",
  );

  await row("Model").locator(".tree-fold").click();
  expect((await rowNames()).length).toBeGreaterThan(4);
  await row("Model").locator(".tree-fold").click();

  await row("Props").click();
  for (const key of ["ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
  await row("Model").click({ modifiers: ["Shift"] });
  await row("Barrel").click({ modifiers: ["ControlOrMeta"] });
  expect(await selection()).toEqual(["crate", "model"]);

  await row("Crate").dblclick();
  await page.keyboard.type("<b>Chest");
  await page.keyboard.press("Enter");
  expect((await node("crate")).name).toBe("<b>Chest");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("F2");
  await page.keyboard.type("Nope");
  await page.keyboard.press("Escape");
  expect((await node("barrel")).name).toBe("Barrel");
  await row("Barrel").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Rename" }).click();
  await field("New name").waitFor();
  await page.keyboard.type("Keg");
  await page.keyboard.press("Enter");
  expect((await rowNames()).slice(0, 3)).toEqual(["Props", "<b>Chest", "Keg"]);

  await row("Props").getByRole("button", { name: "Hide" }).click();
  expect((await node("props")).hidden).toBe(true);
  expect(await row("Keg").getAttribute("data-faint")).toBe("true");
  expect(await selection()).toEqual(["barrel"]);

  await page.getByRole("searchbox", { name: "Search nodes" }).fill("item 1999");
  expect(await rowNames()).toEqual(["Many", "Item 1999"]);
  await page.keyboard.press("Escape");

  await run("selection.set", { ids: ["m1500"] });
  const [tree, revealed] = [
    await page.getByRole("tree", { name: "Nodes" }).boundingBox(),
    await row("Item 1500").boundingBox(),
  ];
  expect(revealed.y).toBeGreaterThanOrEqual(tree.y);
  expect(revealed.y + revealed.height).toBeLessThanOrEqual(tree.y + tree.height);
  expect((await rowNames()).length).toBeLessThan(30);

  await page.getByRole("button", { name: "Create a node" }).click();
  await page.getByRole("menuitem", { name: "Empty" }).click();
  await expect.poll(() => row("Empty").getAttribute("aria-selected")).toBe("true");
  expect(errors).toEqual([]);
});

test("rows are dragged to reparent and reorder, and assets are dropped on them", async () => {
  const { page, errors } = await openInBrowser(project);
  const { row, rowNames, card, node, nodes, history, pointAt } = panelsOf(page);
  const hold = async (name, target, down) => {
    await pointAt(row(name));
    await page.mouse.down();
    await pointAt(row(target), 0.5, down);
  };

  await hold("Lost", "Props", 0.1);
  await page.mouse.up();
  expect(await rowNames()).toEqual(["Lost", "Props", "Model", "Many"]);

  await hold("Lost", "Props", 0.5);
  await row("Crate").waitFor();
  await pointAt(row("Crate"), 0.5, 0.9);
  await page.mouse.up();
  expect(await rowNames()).toEqual(["Props", "Crate", "Lost", "Barrel", "Model", "Many"]);

  await hold("Props", "Crate", 0.5);
  expect(await page.locator(".tree-caption").textContent()).toBe("Props can't go inside itself");
  await page.mouse.up();
  await hold("Barrel", "Crate", 0.5);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  expect(await history()).toEqual(["Reorder Lost", "Reparent Lost"]);

  await hold("Barrel", "Many", 4);
  await page.mouse.up();
  expect((await node("barrel")).parent).toBe(null);

  await card("crate").dragTo(row("Barrel"));
  await expect
    .poll(async () => (await nodes()).find(({ parent }) => parent === "barrel")?.instance.path)
    .toBe("assets/crate.glb");

  await row("Many").locator(".tree-fold").click();
  await pointAt(row("Crate"));
  await page.mouse.down();
  const tree = page.getByRole("tree", { name: "Nodes" });
  await pointAt(tree, 0.5, 0.99);
  await expect.poll(() => tree.evaluate((element) => element.scrollTop)).toBeGreaterThan(40);
  await page.mouse.up();
  expect(errors).toEqual([]);
});

test("a row that is dragged while the wheel turns lands on the row under the pointer", async () => {
  const items = Array.from({ length: 300 }, (_, index) => ({ id: `n${index}`, name: `Item ${index}` }));
  const { page } = await openInBrowser({ nodes: items });
  const { row, pointAt, node } = panelsOf(page);
  await pointAt(row("Item 1"));
  await page.mouse.down();
  await pointAt(row("Item 8"));
  await page.mouse.wheel(0, 2200);
  await expect
    .poll(() => page.getByRole("tree", { name: "Nodes" }).evaluate((tree) => tree.scrollTop))
    .toBe(2200);
  await row("Item 100").waitFor();
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.mouse.up();
  expect((await node("n1")).parent).toBe("n108");
});
