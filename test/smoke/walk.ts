// The everyday path through the sample, with the pointer and the keys, in the browser that `npm run smoke` names.
// PLINTH_SHOTS names a folder that gets a screenshot of each step.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startPlinth, temporaryProject } from "../support/cli.ts";
import { viewOf } from "../support/view.ts";
import { launch } from "./browsers.ts";

const { PLINTH_SMOKE_BROWSER: BROWSER, PLINTH_SHOTS: SHOTS } = process.env;
const CRATE = "crate-03";
const ON_CRATE = [7.4, 1, 5.3];

const stateOf = (page) => page.evaluate(() => window.plinth.state);

function handsOn(page, folder) {
  const view = viewOf(page);
  return {
    page,
    folder,
    view,
    node: (id) => page.evaluate((wanted) => window.plinth.node(wanted), id),
    selection: () => page.evaluate(() => window.plinth.selection),
    press: (name) =>
      page.locator(`::-p-xpath(//button[@aria-label="${name}" or normalize-space()="${name}"])`).click(),
    command: (key) =>
      view.holding([process.platform === "darwin" ? "Meta" : "Control"], () => page.keyboard.press(key)),
    async started() {
      await page.waitForFunction(() => window.plinth !== undefined);
      await view.idle();
    },
  };
}

async function look({ view }) {
  await view.lookAt([10, 6, 12], [6, 0, 4]);
  const [[red, , blue]] = await view.pixels(ON_CRATE);
  expect(red, "the crate is brown").toBeGreaterThan(blue + 20);
  const colours = await view.pixels(ON_CRATE, 120);
  expect(new Set(colours.map(String)).size).toBeGreaterThan(100);
}

async function selectAndMove({ view, selection }) {
  await view.click(ON_CRATE);
  expect(await selection()).toEqual([CRATE]);
  await view.drag("move.y", [0, -50]);
  const [x, y, z] = await view.worldPosition(CRATE);
  expect([x, z]).toEqual([expect.closeTo(7.4), expect.closeTo(5.3)]);
  expect(y).toBeGreaterThan(0.5);
}

async function drawAndUndo({ page, view, press, command, selection, node }) {
  const before = await view.text();
  await press("Blockout");
  await press("Draw Box");
  await view.moveTo([3, 0, 4]);
  await page.mouse.down();
  await view.moveTo([5, 0, 6], 3);
  await page.mouse.up();
  await page.keyboard.type("1.5");
  await page.keyboard.press("Enter");
  await view.idle();
  expect((await node((await selection())[0])).components.Shape.size).toEqual([2, 1.5, 2]);
  await command("z");
  await expect.poll(view.text).toBe(before);
  await press("Select");
}

async function rename({ page, command, node }, name) {
  await page.locator('input[aria-label="Name"]').click();
  await command("a");
  await page.keyboard.type(name);
  await page.keyboard.press("Enter");
  await expect.poll(async () => (await node(CRATE)).name).toBe(name);
}

async function typeAndSave(hands) {
  await rename(hands, "Lifted");
  await hands.command("s");
  const saved = () => readFileSync(join(hands.folder, "scenes/courtyard.scene.json"), "utf8");
  await expect.poll(saved).toContain('"name":"Lifted"');
}

async function stop({ page }) {
  await page.keyboard.press("F8");
  await expect.poll(() => stateOf(page)).toBe("editing");
}

async function simulate({ view, press }) {
  await press("Simulate");
  await expect.poll(async () => (await view.worldPosition(CRATE))[1]).toBeLessThan(0.1);
}

async function play({ page, view, press }) {
  await press("Play");
  await page.waitForSelector(".hints ::-p-text(The game has the keys)");
  await view.idle();
  await page.keyboard.down("w");
  await expect.poll(async () => (await view.worldPosition("player"))[2]).toBeLessThan(3.5);
  await page.keyboard.up("w");
}

async function reloadAndRestore(hands) {
  const { page, started, press, node } = hands;
  await rename(hands, "Unsaved");
  await page.reload();
  await started();
  expect((await node(CRATE)).name).toBe("Lifted");
  await press("Restore");
  await expect.poll(async () => (await node(CRATE)).name).toBe("Unsaved");
}

const STEPS = [look, selectAndMove, drawAndUndo, typeAndSave, simulate, stop, play, stop, reloadAndRestore];

test(`the sample is edited, saved, run and recovered in ${BROWSER}`, async () => {
  const folder = temporaryProject({ template: "sample" });
  const { url } = await startPlinth(folder);
  const browser = await launch(BROWSER);
  onTestFinished(() => browser.close());
  console.log(await browser.version());
  const page = await browser.newPage();
  const errors = [];
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => errors.push(error.stack || error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(url);
  const hands = handsOn(page, folder);
  await hands.started();
  for (const step of STEPS) {
    await step(hands);
    if (SHOTS) await page.screenshot({ path: join(SHOTS, `${BROWSER}-${step.name}.png`) });
    expect(errors, step.name).toEqual([]);
  }
});
