import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openInBrowser, waitForEditor } from "./support/browser.ts";
import { temporaryFolder } from "./support/cli.ts";
import { CRATE, panelsOf } from "./support/panels.ts";
import { viewOf } from "./support/view.ts";

test("the first run's guide follows drawing, placing, simulating and playing, and stays away once dismissed", async () => {
  const env = { PLINTH_CONFIG_DIR: temporaryFolder() };
  const { page, errors } = await openInBrowser({ env, files: { "assets/crate.glb": CRATE } });
  const [view, { panel, button, card, pointAt, choose }] = [viewOf(page), panelsOf(page)];
  const guide = panel("First steps");
  const says = (text) => guide.getByText(text).waitFor();
  const item = (name) => page.getByRole("menuitem", { name, exact: true }).click();

  await says("1/4 Draw");
  await view.click([0, 0, 0], { button: "right" });
  await item("Create");
  await item("Box");
  await view.moveTo([-3, 0, -3]);
  await page.mouse.down();
  await view.moveTo([3, 0, 3], 3);
  await page.mouse.up();
  await view.idle();
  await says("1/4 Draw");
  await page.keyboard.type("0.5\n");

  await says("2/4 Place");
  await pointAt(card("crate"));
  await page.mouse.down();
  await view.moveTo([0, 0.5, 0], 3);
  await view.moveTo([0, 0.5, 0]);
  await page.mouse.up();

  await says("Simulate (Alt+F6) drops it");
  await button("Simulate").click();
  await page.waitForFunction(() => window.plinth.state === "simulating");
  await button("Stop").click();

  await says("4/4 Play");
  await view.click([2, 0.5, 2], { button: "right" });
  await page.getByRole("menuitem", { name: "Play From Here" }).click();
  await page.waitForFunction(() => window.plinth.state === "playing");
  await page.keyboard.press("F8");
  await guide.waitFor({ state: "detached" });

  await choose("Help", "First Steps");
  await button("Skip").click();
  await says("2/4 Place");
  await choose("File", "New 2D Scene");
  await says("These steps are for a 3D scene");
  await page.evaluate(() => window.plinth.run("scene.close", { discard: true }));
  await button("Dismiss the guide").click();
  await page.keyboard.press("Control+s");
  await expect
    .poll(() => JSON.parse(readFileSync(join(env.PLINTH_CONFIG_DIR, "settings.json"))).guideStep)
    .toBe(4);
  await view.idle();
  await page.reload();
  await waitForEditor(page);
  expect([await guide.count(), errors]).toEqual([0, []]);
});
