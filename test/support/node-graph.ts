/** Works the node graph that is on show, with real pointer and key events. */
export function graphOf(page) {
  const view = page.getByRole("application", { name: "Node graph" });
  const node = (id) => view.locator(`.react-flow__node[data-id="${id}"]`);
  const idle = () => page.evaluate(() => window.plinth.idle());

  async function within(locator, across = 0.5, down = 0.5) {
    await locator.waitFor();
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width * across, y: y + height * down };
  }

  async function drag(from, to, { button = "left", before } = {}) {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down({ button });
    await page.mouse.move(to.x, to.y, { steps: 4 });
    await before?.();
    await page.mouse.up({ button });
    await idle();
  }

  async function choose(text) {
    await page.getByPlaceholder("Add a node").waitFor();
    await page.keyboard.type(text);
    await page.keyboard.press("Enter");
    await idle();
  }

  const port = (id, side, name) => node(id).locator(`.react-flow__handle.${side}[data-handleid="${name}"]`);

  return {
    view,
    node,
    within,
    drag,
    choose,
    place: (across, down) => within(view, across, down),
    heading: (id) => within(node(id).locator(".graph-title")),
    output: (id, name = "value") => within(port(id, "source", name)),
    input: (id, name) => within(port(id, "target", name)),
    ids: (selector = "") =>
      view
        .locator(`.react-flow__node${selector}`)
        .evaluateAll((all) => all.map(({ dataset }) => dataset.id).sort()),
    wires: () =>
      view.locator(".react-flow__edge").evaluateAll((all) => all.map(({ dataset }) => dataset.id).sort()),
    async add(text, { x, y }) {
      await page.mouse.click(x, y, { button: "right" });
      await choose(text);
    },
    async press(keys) {
      await page.keyboard.press(keys);
      await idle();
    },
  };
}
