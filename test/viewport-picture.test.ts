import { expect, test } from "vitest";
import { openInBrowser } from "./support/browser.ts";
import { box } from "./support/editor-driver.ts";
import { CRATE, panelsOf } from "./support/panels.ts";
import { brightness, viewOf } from "./support/view.ts";

const painted = (id, position, more) => ({
  id,
  position,
  components: { Shape: { size: [2, 2, 2], material: { res: "paint" } } },
  ...more,
});

test("sky, shadows, materials, mirrors, lights, icons and outlines show, and an idle view draws nothing", async () => {
  const nodes = [
    painted("plain", [-3, 0, 0]),
    painted("mirrored", [3, 0, 0], { scale: [-1, 1, 1] }),
    { id: "camera", position: [0, 3, 0], components: { Camera: {} } },
  ];
  const { page, errors } = await openInBrowser({
    pixels: true,
    nodes,
    resources: [{ id: "paint", type: "Material", color: "#cc2020" }],
  });
  const view = viewOf(page);
  const { run } = panelsOf(page);
  const pixel = async (place) => (await view.pixels(place))[0];
  await view.lookAt([0, 5, 14], [0, 1.5, 0]);

  const [red, green, blue] = await pixel(await view.within(0.75, 0.03));
  expect([blue > green, green > red, blue > 180]).toEqual([true, true, true]);
  // The default sun throws shadows towards +X and −Z.
  expect(brightness(await pixel([4.6, 0, -0.5]))).toBeLessThan(
    brightness(await pixel([7.5, 0, -0.5])) * 0.85,
  );
  const face = await pixel([-3, 1, 1]);
  expect(face[0]).toBeGreaterThan(face[1] * 2);
  expect(Math.abs(brightness(await pixel([3, 1, 1])) - brightness(face))).toBeLessThan(15);
  expect(await view.shows("#6fe06a", [0, 3, 0])).toBe(true);

  await run("node.add", { position: [-3, 1, 2.5], components: { SpotLight: { intensity: 20 } } });
  expect(brightness(await pixel([-3, 1, 1]))).toBeGreaterThan(brightness(face) + 30);
  await run("resource.set", { id: "paint", path: "color", value: "#2020cc" });
  expect((await pixel([3, 1, 1]))[2]).toBeGreaterThan(100);

  expect(await view.shows("#2fe0e6", [4, 0.3, 1])).toBe(false);
  await view.click([3, 1, 1]);
  await page.keyboard.press("q");
  expect(await view.shows("#2fe0e6", [4, 0.3, 1])).toBe(true);

  const frames = () => page.evaluate(() => window.plinth.stats().frames);
  // Leaving a handle takes its highlight off, which is a reason to draw.
  await view.moveTo(await view.within(0.1, 0.9));
  await view.idle();
  const drawn = await frames();
  await view.moveTo(await view.within(0.3, 0.8), 5);
  await page.evaluate(async () => {
    for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
  });
  expect([await frames(), errors]).toEqual([drawn, []]);
});

test("two thousand boxes take a handful of draw calls", async () => {
  const nodes = Array.from({ length: 2000 }, (_, index) =>
    box(`b${index}`, [(index % 50) * 2, 0, Math.floor(index / 50) * 2]),
  );
  const { page } = await openInBrowser({ nodes });
  const { drawCalls, triangles } = await page.evaluate(() => window.plinth.stats());
  expect(drawCalls).toBeLessThan(8);
  expect(triangles).toBeGreaterThanOrEqual(2000 * 12);
});

test("a dragged asset is previewed and lands on the surface, and a missing one has a placeholder", async () => {
  const nodes = [
    painted("table", [0, 0, 0]),
    { id: "lost", position: [4, 0, 0], instance: { path: "assets/lost.glb" } },
  ];
  const { page, errors } = await openInBrowser({
    pixels: true,
    nodes,
    resources: [{ id: "paint", type: "Material" }],
    files: { "assets/crate.glb": CRATE },
  });
  const view = viewOf(page);
  const { card, pointAt, history, node, selection, panel } = panelsOf(page);
  await view.lookAt([0, 8, 8], [0, 1, 0]);
  const [[red, green]] = await view.pixels([4.2, 0.6, 0.5]);
  expect(red).toBeGreaterThan(green + 80);
  await page.getByText("assets/lost.glb is missing").first().waitFor();
  const text = await view.text();
  const bare = await view.pixels([0.2, 2.6, 0.3]);

  await pointAt(card("crate"));
  await page.mouse.down();
  await view.moveTo([0, 2, 0], 4);
  await view.moveTo([0.2, 2, 0.3], 2);
  await expect.poll(() => view.pixels([0.2, 2.6, 0.3])).not.toEqual(bare);
  await pointAt(panel("Inspector"));
  await expect.poll(view.text).toBe(text);
  await view.moveTo([0.2, 2, 0.3], 4);
  await page.mouse.up();

  await expect.poll(history).toEqual(["Add crate"]);
  expect(await node((await selection())[0])).toMatchObject({
    position: [expect.closeTo(0.2, 1), 2, expect.closeTo(0.3, 1)],
    instance: { path: "assets/crate.glb", asset: expect.any(String) },
  });
  expect([(await node("lost")).instance, errors]).toEqual([{ path: "assets/lost.glb" }, []]);
});
