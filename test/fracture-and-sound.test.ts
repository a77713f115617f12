import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openInBrowser } from "./support/browser.ts";
import { CRATE, panelsOf } from "./support/panels.ts";
import { differenceOf, pictureOf } from "./support/pictures.ts";
import { FLOOR } from "./support/runs.ts";
import { viewOf } from "./support/view.ts";

const PATIENT = { timeout: 30_000 };

test("the Fracture Editor shows a model in pieces, and Simulate breaks it into as many", async () => {
  const path = "crate.fracture.json";
  const components = { RigidBody: {}, Breakable: { fracture: { path }, impulse: 100 } };
  const { page, folder, errors } = await openInBrowser({
    pixels: true,
    viewport: { width: 1100, height: 700 },
    nodes: [
      FLOOR,
      { id: "crate", name: "Crate", position: [0, 1, 0], instance: { path: "crate.glb" }, components },
    ],
    files: { "crate.glb": CRATE, [path]: JSON.stringify({ plinth: 1 }) },
  });
  const [view, { run, button, field, rowNames }] = [viewOf(page), panelsOf(page)];
  const picture = () =>
    view.idle().then(() => pictureOf(page.getByRole("application", { name: "Preview" }).locator("canvas")));
  const authored = await view.text();
  await run("asset.open", { path });
  await page.getByText(/^Crate: 12 pieces, ([\d.]+) of \1 m³/).waitFor();
  await run("node.set", { ids: ["crate"], path: "scale", value: [10, 10, 10] });
  await page.getByText(/^Crate: 12 pieces, \d{3}|^Crate: 12 pieces, [\d.]+e\+3/).waitFor();
  await run("edit.undo");
  await field("Pieces").fill("5");
  await page.keyboard.press("Enter");
  await page.getByText(/^Crate: 5 pieces/).waitFor();
  const first = await picture();
  await button("New Seed").click();
  const reseeded = await picture();
  await page.getByRole("slider", { name: "Explode" }).press("Home");
  expect(Math.min(differenceOf(first, reseeded), differenceOf(reseeded, await picture()))).toBeGreaterThan(
    0.02,
  );
  await button("Save").click();
  await expect.poll(() => JSON.parse(readFileSync(join(folder, path), "utf8")).pieces).toBe(5);

  await run("simulate.start");
  await expect
    .poll(async () => (await rowNames()).filter((name) => name.startsWith("Crate")), PATIENT)
    .toEqual(Array(5).fill("Crate Piece"));
  await run("simulate.stop");
  expect(await view.text()).toBe(authored);
  expect(errors).toEqual([]);
});

test("an inline sound is saved as a file, opened, designed and heard there and in Play", async () => {
  const { page, folder, errors } = await openInBrowser({
    nodes: [{ id: "horn", name: "Horn", components: { AudioSource: {} } }],
    viewport: { width: 1400, height: 900 },
  });
  const { row, button, field, run } = panelsOf(page);
  const choose = (text) => page.locator(".menu-item").filter({ hasText: text }).click();
  const heard = () => page.evaluate(() => window.heard.at(-1));
  const wave = () => page.getByRole("img", { name: "Waveform" }).evaluate((canvas) => canvas.toDataURL());
  await page.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    window.heard = [];
    AudioBufferSourceNode.prototype.start = function () {
      window.heard.push(this.buffer.duration);
      start.call(this);
    };
  });
  await row("Horn").click();
  await button("New Sound Effect").click();
  await button("More").last().click();
  await choose("Save as File");
  await page.getByRole("dialog").getByRole("textbox").fill("horn.sound-effect.json");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Effect", exact: true }).getByText("horn").waitFor();
  await button("More").last().click();
  await choose("Open");

  await button("Blip").click();
  expect(await heard()).toBeCloseTo(0.085, 3);
  const blip = await wave();
  await button("Mutate").click();
  await expect.poll(wave).not.toBe(blip);
  await page.keyboard.press("Control+z");
  await expect.poll(wave).toBe(blip);
  await button("Play on Change").click();
  await field("Release").fill("1");
  await page.keyboard.press("Enter");
  expect(await heard()).toBeCloseTo(0.085, 3);
  await page.getByRole("application", { name: "Sound" }).press("Space");
  expect(await heard()).toBeCloseTo(1.035, 3);
  await page.keyboard.press("Control+s");
  await expect
    .poll(() => JSON.parse(readFileSync(join(folder, "horn.sound-effect.json"), "utf8")))
    .toMatchObject({ wave: "triangle", release: 1 });

  await page.evaluate(() => window.heard.splice(0));
  await run("play.start");
  await expect.poll(heard, PATIENT).toBeCloseTo(1.035, 3);
  expect(errors).toEqual([]);
});
