import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { particleAt, seedOf } from "../src/features/particles/motion.ts";
import { planOf } from "../src/features/particles/plan.ts";
import { openInBrowser } from "./support/browser.ts";
import { dockOf } from "./support/dock.ts";
import { dot, effect, emitter } from "./support/particles.ts";
import { pictureOf } from "./support/pictures.ts";
import { scriptText } from "./support/runs.ts";
import { brightness, viewOf } from "./support/view.ts";

const SMALL = { width: 1100, height: 640 };
const PATIENT = { timeout: 20_000 };
const FIRE = "fire.particle-effect.json";

/** What a test asks of a page with one timeline in it. */
function timelineOf(page) {
  const view = viewOf(page);
  const button = (name) => page.getByRole("button", { name, exact: true });
  const ruler = page.getByRole("slider", { name: "Time" });
  /** The pixel of a time, with all of the timeline in view, at a share of an element's height. */
  async function at(time, over = ruler, down = 0.5) {
    const [{ x, width }, { y, height }] = [await ruler.boundingBox(), await over.boundingBox()];
    const length = Number(await ruler.getAttribute("aria-valuemax"));
    return { x: x + ((time / length + 0.025) / 1.05) * width, y: y + height * down };
  }
  return {
    view,
    button,
    ruler,
    at,
    run: (command, args) => page.evaluate(([id, given]) => window.plinth.run(id, given), [command, args]),
    lane: (name) => page.getByRole("group", { name, exact: true }),
    scrub: async (time) => view.click(await at(time)),
    async drag(over, from, to, options) {
      const [start, end] = [await at(from, over), await at(to, over)];
      await view.drag(start, [end.x - start.x, 0], options);
    },
    async enter(name, text) {
      await page.getByLabel(name, { exact: true }).fill(text);
      await page.keyboard.press("Enter");
    },
  };
}

const framesOf = (page) => page.evaluate(() => window.plinth.stats().frames);

test("an effect is built with the pointer in the VFX layout, and the scene view shows each step", async () => {
  const { page, errors } = await openInBrowser({ pixels: true, viewport: SMALL });
  const { view, button, lane, at, scrub, drag, enter } = timelineOf(page);
  const { choose, stacks } = dockOf(page);
  const track = async () => JSON.parse(await view.text()).resources[0].tracks?.[0];
  await button("Layout").click();
  await choose("VFX");
  expect(Object.keys(await stacks())).toEqual(
    expect.arrayContaining(["Particle Timeline + Assets + Console", "Particles + Inspector"]),
  );
  await page.getByText("No effect is selected").first().waitFor();
  await page.getByRole("menuitem", { name: "Create" }).click();
  await choose("Particles", "Basic");
  await scrub(1);
  const [id] = await page.evaluate(() => window.plinth.selection);
  const [x, , z] = await view.worldPosition(id);
  await view.lookAt([x, 1.5, z + 5], [x, 1.2, z]);
  const picture = async () => JSON.stringify(await view.pixels([x, 1.4, z], 60));

  const plain = await picture();
  await button("Outline").click();
  expect(await view.shows("#ff9d66", [x + 0.2, 0.58, z], 30)).toBe(true);
  await button("Outline").click();
  expect(await picture()).toBe(plain);
  await page.evaluate(() => {
    const { linkProgram } = WebGL2RenderingContext.prototype;
    window.linked = 0;
    WebGL2RenderingContext.prototype.linkProgram = function (program) {
      window.linked++;
      linkProgram.call(this, program);
    };
  });

  await button("Track clip 1").click();
  await page.keyboard.press("Delete");
  const empty = await picture();
  await drag(lane("Track emission"), 0.2, 0.6);
  await enter("Rate", "100");
  const withClip = await picture();
  expect(withClip).not.toBe(empty);
  await drag(button("Track clip 1"), 0.4, 1.6);
  expect([await picture(), (await track()).clips]).toEqual([empty, [{ start: 1.4, length: 0.4, rate: 100 }]]);
  await drag(button("Track clip 1"), 1.41, 0.41, { before: () => page.keyboard.press("Escape") });
  await drag(button("Track clip 1"), 1.41, 1.21);
  expect((await track()).clips).toEqual([{ start: 1.2, length: 0.6, rate: 100 }]);

  const spot = await at(0.3, lane("Track emission"));
  await page.mouse.dblclick(spot.x, spot.y);
  const withBurst = await picture();
  expect([empty, withClip]).not.toContain(withBurst);
  await button("Track actions").click();
  await choose("Automate Size");
  await view.drag(await at(0.3, lane("Track size lane")), [0, -40]);
  expect((await track()).lanes[0].curve[1]).toEqual({
    time: 0.15,
    value: expect.toSatisfy((value) => value > 2),
  });
  const larger = await picture();
  expect(larger).not.toBe(withBurst);
  await button("Mute Track").click();
  expect(await picture()).toBe(empty);
  await page.keyboard.press("Control+z");
  await scrub(1.7);
  expect(await picture()).not.toBe(larger);
  await scrub(1);
  expect(await picture()).toBe(larger);
  expect(await page.evaluate(() => window.linked)).toBe(0);
  expect([await page.evaluate(() => window.plinth.history), errors]).toEqual([
    [
      "Add Particles",
      "Delete Clip",
      "Add Clip",
      "Set Rate",
      "Move Clip",
      "Trim Clip",
      "Add Burst",
      "Automate Size",
      "Add Key",
    ],
    [],
  ]);
});

test("the GPU puts particles where the formulas do, only while selected or running, and soft ones fade at a wall", async () => {
  const common = {
    bursts: [{ start: 0.1, count: 3 }],
    speed: [0.5, 1.5],
    size: [0.22, 0.22],
    gravity: [0.5, -1, 0],
  };
  const emitters = [
    { emitter: { type: "point", spread: 60 }, drag: 0.02 },
    { emitter: { type: "cone", radius: 0.5, angle: 50 }, drag: 2, rotation: [20, 30, 40] },
    { emitter: { type: "sphere", radius: 0.8 }, turbulence: 0.6 },
    {
      emitter: { type: "box", size: [1, 2, 1] },
      lanes: [{ target: "speed", curve: [{ time: 0, value: 0.3 }] }],
    },
    { emitter: { type: "edge", length: 2 }, look: "mesh", mesh: "ball", size: [0.3, 0.3] },
  ];
  const tracks = emitters.map((own, seed) =>
    dot("#00ff00", { ...common, name: `T${seed}`, seed, offset: [seed * 2 - 4, 3, 0], ...own }),
  );
  const misty = (x, softness) =>
    dot("#00ff00", { name: `M${x}`, offset: [x, 0.5, -2.45], size: [0.6, 0.6], softness });
  const record = effect([...tracks, misty(-3, 0), misty(3, 2)], { seed: 5 });
  const { page, errors } = await openInBrowser({
    pixels: true,
    viewport: SMALL,
    nodes: [emitter("a"), { id: "wall", position: [0, 0, -3], components: { Shape: { size: [12, 1, 1] } } }],
    resources: [record],
  });
  const { view, run, scrub, button } = timelineOf(page);
  const isGreen = async (point) =>
    (await view.pixels(point)).every(([r, g, b]) => g > 200 && r < 100 && b < 100);
  await run("particles.edit");
  // High enough that no particle is behind the axis widget.
  await view.lookAt([0, 2.5, 8], [0, 2.5, 0]);
  await run("selection.set", { ids: ["a"] });
  await view.idle();
  const playing = await framesOf(page);
  await expect.poll(() => framesOf(page), PATIENT).toBeGreaterThan(playing + 1);
  await scrub(1);
  await button("M3 track").click();

  const plan = planOf(record);
  const places = plan.tracks
    .slice(0, 5)
    .flatMap((track) =>
      [0, 1, 2].map((number) =>
        particleAt(track, seedOf(plan, track.track, 0), number, 1).position.toArray(),
      ),
    );
  const corner = await view.within(0.5, 0.5);
  // A square that left the page would be cut, and its rows would be counted from the wrong place.
  const side = 500;
  const all = await view.pixels(corner, side);
  expect(all).toHaveLength(side * side);
  for (const place of places) {
    const { x, y } = await view.at(place);
    const [red, green] =
      all[Math.round(y - corner.y + side / 2) * side + Math.round(x - corner.x + side / 2)];
    expect({ place, isGreen: green > 200 && red < 100 }).toEqual({ place, isGreen: true });
  }
  expect([await isGreen([-3, 0.5, -2.45]), await isGreen([3, 0.5, -2.45])]).toEqual([true, false]);
  await button("Solo T0").click();
  expect([await isGreen(places[0]), await isGreen([-3, 0.5, -2.45])]).toEqual([true, false]);

  await button("Play the preview").click();
  await run("selection.set", { ids: [] });
  expect(await isGreen([-3, 0.5, -2.45])).toBe(false);
  const resting = await framesOf(page);
  await page.evaluate(async () => {
    for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
  });
  expect(await framesOf(page)).toBe(resting);
  await run("simulate.start");
  await expect.poll(() => isGreen([-3, 0.5, -2.45]), PATIENT).toBe(true);
  await run("simulate.stop");
  expect([await isGreen([-3, 0.5, -2.45]), errors]).toEqual([false, []]);
});

test("a file's own editor has a preview, presets, keys, zoom, a refusal and Save", async () => {
  const { page, folder, errors } = await openInBrowser({
    pixels: true,
    viewport: SMALL,
    files: { [FIRE]: JSON.stringify({ plinth: 1 }) },
  });
  const { view, run, button, ruler, at, scrub, drag, enter } = timelineOf(page);
  const saved = async () => {
    await page.keyboard.press("Control+s");
    await view.idle();
    return JSON.parse(readFileSync(join(folder, FIRE), "utf8"));
  };
  await run("asset.open", { path: FIRE });
  // The window's parts have their places once it has been measured.
  await ruler.waitFor();
  await dockOf(page).stacks();
  await scrub(1);
  const canvas = page.getByRole("application", { name: "Preview" }).locator("canvas");
  const picture = async () => (await canvas.screenshot()).toString("base64");
  const first = await picture();
  await scrub(1.5);
  await expect.poll(picture, PATIENT).not.toBe(first);
  await scrub(1);
  await expect.poll(picture, PATIENT).toBe(first);
  await button("Presets").click();
  await dockOf(page).choose("Sparks");
  await scrub(0.5);
  await page.keyboard.press("ArrowRight");
  expect(await ruler.getAttribute("aria-valuenow")).toBe("0.5167");
  await page.keyboard.press("Space");
  await button("Pause the preview").click();

  await drag(button("Sparks burst 2"), 0.8, 1.6, { keys: ["Alt"] });
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Shift+ArrowRight");
  await button("Sparks burst 1").click();
  await page.keyboard.press("Delete");
  const { bursts } = (await saved()).tracks[0];
  expect(bursts.map(({ count }) => count)).toEqual([25, 35, 25]);
  expect(bursts[2]).toMatchObject({ start: expect.closeTo(1.61, 1), length: 0.01 });

  const widthOfClip = async () => (await button("Sparks clip 1").boundingBox()).width;
  const whole = await widthOfClip();
  await view.moveTo(await at(1));
  await page.mouse.wheel(0, -300);
  await expect.poll(widthOfClip, PATIENT).toBeCloseTo(whole * 2, 0);
  await button("Show all").click();
  await button("Sparks clip 1").click();
  await enter("Rate", "900000");
  expect(await page.locator(".vfx-refusal").textContent()).toContain("the limit is 1,000,000");
  await button("Undo").click();
  await button("Night").click();
  const { x, y } = await canvas.boundingBox();
  await expect
    .poll(async () => brightness((await view.pixels({ x: x + 9, y: y + 9 }))[0]), PATIENT)
    .toBeLessThan(120);
  expect([
    (await saved()).tracks[0].clips[0].rate,
    await page.locator(".vfx-refusal").count(),
    errors,
  ]).toEqual([25, 0, []]);
});

test("Night shows a halo around a particle that is only as bright as a flame", async () => {
  const tracks = [dot("#ffa82e", { glow: 1.35, offset: [0, 0.5, 0] })];
  const { page, errors } = await openInBrowser({
    pixels: true,
    viewport: SMALL,
    files: { [FIRE]: JSON.stringify({ plinth: 1, loop: false, tracks }) },
  });
  const { run, button, ruler, scrub } = timelineOf(page);
  await run("asset.open", { path: FIRE });
  await ruler.waitFor();
  await dockOf(page).stacks();
  await scrub(1);
  await button("Night").click();
  // The night is blue and the particle is bright, so a dim red pixel is its halo.
  async function shareOfHalo() {
    const picture = await pictureOf(page.getByRole("application", { name: "Preview" }).locator("canvas"));
    const row = Array.from({ length: picture.width }, (_, x) => picture.at(x, picture.height / 2));
    return row.filter(([red, , blue]) => red > blue + 20 && red < 140).length / row.length;
  }
  await expect.poll(shareOfHalo, PATIENT).toBeGreaterThan(0.05);
  expect(errors).toEqual([]);
});

test("a placed file is edited in the scene's panels, saved at each step, and undone there", async () => {
  const { page, folder, errors } = await openInBrowser({ files: { [FIRE]: JSON.stringify({ plinth: 1 }) } });
  const { view, button, drag } = timelineOf(page);
  const length = () => JSON.parse(readFileSync(join(folder, FIRE), "utf8")).tracks?.[0].clips[0].length;
  const isBlank = await page.locator("[data-panel=assets] img").evaluate(async (image) => {
    await image.decode();
    const context = new OffscreenCanvas(64, 64).getContext("2d");
    context.drawImage(image, 0, 0, 64, 64);
    return context.getImageData(0, 0, 64, 64).data.every((level) => level === 0);
  });
  expect(isBlank).toBe(false);
  const card = await page
    .locator("[data-panel=assets]")
    .getByText("fire", { exact: false })
    .first()
    .boundingBox();
  const [from, to] = [{ x: card.x + 20, y: card.y - 20 }, await view.within(0.5, 0.7)];
  await view.drag(from, [to.x - from.x, to.y - from.y]);
  await button("Edit in Timeline").click();
  await button("Pause the preview").click();
  await button("Rewind").click();
  await drag(button("Track clip 1"), 1.99, 0.99);
  expect(length()).toBe(1);
  await page.keyboard.press("Control+z");
  await view.idle();
  expect([length(), await page.evaluate(() => window.plinth.history), errors]).toEqual([
    undefined,
    ["Add fire"],
    [],
  ]);
});

test("in Play, a script in the Worker starts and clears an effect that the Game panel shows", async () => {
  const cue =
    "  input(self, { pressed }) { pressed ? self.playEffect() : self.stopEffect({ clear: true }); },";
  const { page, errors } = await openInBrowser({
    pixels: true,
    viewport: SMALL,
    nodes: [
      { id: "eye", position: [0, 0, 4], components: { Camera: {} } },
      { id: "cue", components: { Cue: {} } },
      emitter("a", { parent: "cue" }, { autoplay: false }),
    ],
    resources: [effect([dot("#00ff00", { size: [1, 1] })])],
    files: { "scripts/cue.ts": scriptText("Cue", cue) },
  });
  const { view, run } = timelineOf(page);
  await run("play.start");
  const game = page.getByRole("application", { name: "Game view" });
  await game.click();
  const { x, y, width, height } = await game.boundingBox();
  const isGreen = async () =>
    (await view.pixels({ x: x + width / 2, y: y + height / 2 })).every(([r, g]) => g > 200 && r < 100);
  await expect.poll(isGreen, PATIENT).toBe(false);
  await page.keyboard.down("Space");
  await expect.poll(isGreen, PATIENT).toBe(true);
  await page.keyboard.up("Space");
  await expect.poll(isGreen, PATIENT).toBe(false);
  expect(errors).toEqual([]);
});
