/** What a test of the scene view asks of a page. A place is a page pixel as `{x, y}` or a world point as a list. */
export function viewOf(page) {
  const idle = () => page.evaluate(() => window.plinth.idle());
  const at = (place) =>
    Array.isArray(place) ? page.evaluate((point) => window.plinth.view.toScreen(point), place) : place;
  const handles = () => page.evaluate(() => window.plinth.view.handles());
  const box = () => page.getByRole("application", { name: "Scene view" }).boundingBox();

  async function moveTo(place, steps = 1) {
    const { x, y } = await at(place);
    await page.mouse.move(x, y, { steps });
    return { x, y };
  }

  async function holding(keys, action) {
    for (const key of keys) await page.keyboard.down(key);
    await action();
    for (const key of keys) await page.keyboard.up(key);
  }

  async function handle(id) {
    const all = await handles();
    const found = all.find((candidate) => candidate.id === id);
    if (!found) throw new Error(`No handle ${id} among ${all.map((other) => other.id)}`);
    return found;
  }

  /** The colours of a small part of what is on screen, as `[red, green, blue]` lists. */
  async function pixels(place, side = 1) {
    await idle();
    return screenPixels(await at(place), side);
  }

  /** The same for a page with no editor. */
  async function screenPixels({ x, y }, side = 1) {
    const clip = { x: Math.round(x - side / 2), y: Math.round(y - side / 2), width: side, height: side };
    return page.evaluate(
      async (bytes) => {
        const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
        context.drawImage(image, 0, 0);
        const { data } = context.getImageData(0, 0, image.width, image.height);
        return Array.from({ length: data.length / 4 }, (_, index) => [
          ...data.slice(index * 4, index * 4 + 3),
        ]);
      },
      [...(await page.screenshot({ clip }))],
    );
  }

  return {
    idle,
    at,
    box,
    handle,
    handles,
    holding,
    moveTo,
    pixels,
    screenPixels,
    lookAt: (eye, target = [0, 0, 0]) =>
      page.evaluate(([from, to]) => window.plinth.view.lookAt(from, to), [eye, target]),
    worldPosition: (id) => page.evaluate((wanted) => window.plinth.worldMatrix(wanted).slice(12, 15), id),
    text: () => page.evaluate(() => window.plinth.sceneText()),
    /** A point of the view, as shares of its width and height. */
    async within(across, down) {
      const { x, y, width, height } = await box();
      return { x: Math.round(x + width * across), y: Math.round(y + height * down) };
    },
    async click(place, { keys = [], button = "left" } = {}) {
      const { x, y } = await at(place);
      await holding(keys, () => page.mouse.click(x, y, { button }));
      await idle();
    },
    /** Presses at `from` and moves by some pixels. `before` runs while the button is still down. */
    async drag(from, [right, down], { keys = [], button = "left", before } = {}) {
      const { x, y } = await moveTo(typeof from === "string" ? await handle(from) : from);
      await holding(keys, async () => {
        await page.mouse.down({ button });
        await page.mouse.move(x + right, y + down, { steps: 3 });
        await before?.();
        await page.mouse.up({ button });
      });
      await idle();
    },
    /** Whether a colour such as "#2fe0e6" shows near a place. */
    async shows(color, place, side = 12) {
      const wanted = [1, 3, 5].map((start) => Number.parseInt(color.slice(start, start + 2), 16));
      const near = (pixel) => pixel.every((value, channel) => Math.abs(value - wanted[channel]) < 30);
      return (await pixels(place, side)).some(near);
    },
  };
}

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const brightness = ([red, green, blue]) => red + green + blue;
