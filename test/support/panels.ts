import { readFileSync } from "node:fs";

export const CRATE = readFileSync(new URL("../../templates/sample/assets/crate.glb", import.meta.url));

/** What a test of the panels asks of a page. */
export function panelsOf(page) {
  const panel = (name) => page.getByRole("region", { name, exact: true });
  const rows = panel("Hierarchy").getByRole("treeitem");
  return {
    panel,
    row: (name) => panel("Hierarchy").getByRole("treeitem", { name, exact: true }),
    rowNames: () => rows.evaluateAll((all) => all.map((row) => row.ariaLabel)),
    card: (name) => panel("Assets").getByRole("option", { name, exact: true }),
    /** Chooses an item of the menu bar, through any submenus. */
    async choose(menu, ...items) {
      await page.getByRole("menubar").getByRole("menuitem", { name: menu, exact: true }).click();
      for (const item of items) await page.locator(".menu-item").filter({ hasText: item }).last().click();
    },
    field: (name) => page.getByRole("textbox", { name, exact: true }),
    button: (name) => page.getByRole("button", { name, exact: true }),
    run: (command, args) => page.evaluate(([id, given]) => window.plinth.run(id, given), [command, args]),
    node: (id) => page.evaluate((wanted) => window.plinth.node(wanted), id),
    nodes: () => page.evaluate(() => JSON.parse(window.plinth.sceneText()).nodes),
    selection: () => page.evaluate(() => window.plinth.selection),
    history: () => page.evaluate(() => window.plinth.history),
    /** Moves the pointer to a point of an element, given as fractions of its size, and gives that point. */
    async pointAt(locator, across = 0.5, down = 0.5) {
      const box = await locator.boundingBox();
      const point = { x: box.x + box.width * across, y: box.y + box.height * down };
      await page.mouse.move(point.x, point.y, { steps: 2 });
      return point;
    },
  };
}
