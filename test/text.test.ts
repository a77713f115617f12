import { decode } from "fast-png";
import { expect, test } from "vitest";
import { openInBrowser, openPage } from "./support/browser.ts";
import { plinth, temporaryFolder, temporaryProject } from "./support/cli.ts";
import { serveFiles } from "./support/file-server.ts";
import { MONO_WOFF2 } from "./support/fonts.ts";
import { openGame } from "./support/host-game.ts";
import { panelsOf } from "./support/panels.ts";
import { scriptText } from "./support/runs.ts";
import { viewOf } from "./support/view.ts";

const files = { "mono.woff2": MONO_WOFF2 };

test("a click picks a text, typing changes it as one step, and a font shows its glyphs and a sample", async () => {
  const nodes = [{ id: "sign", position: [0, 1, 0], components: { Text: { text: "I     I", size: 1 } } }];
  const { page, errors } = await openInBrowser({ nodes, files });
  const view = viewOf(page);
  await view.lookAt([0, 1, 6], [0, 1, 0]);
  await view.click([0, 1, 0]);
  await page.getByRole("textbox", { name: "Text", exact: true }).click();
  await page.keyboard.press("Control+a");
  await page.keyboard.type("Way\nout");
  await page.keyboard.press("Tab");
  const words = () => page.evaluate(() => window.plinth.node("sign").components.Text.text);
  expect(await words()).toBe("Way\nout");
  await page.evaluate(() => window.plinth.run("edit.undo"));
  expect(await words()).toBe("I     I");

  await panelsOf(page).choose("Create", "Text");
  await expect.poll(panelsOf(page).history).toContainEqual(expect.stringMatching(/^(Create|Add) .*Text/));

  await page.evaluate(() => window.plinth.run("asset.open", { path: "mono.woff2" }));
  const sample = page.getByRole("textbox", { name: "Sample" });
  await sample.fill("猫");
  await page.getByText("Not in this font: 猫").waitFor();
  await sample.fill("i");
  await page.getByRole("button", { name: "U+0041" }).click();
  expect(await sample.inputValue()).toBe("iA");
  const { width } = await page.getByRole("img", { name: "Sample line" }).locator("svg").boundingBox();
  expect(width).toBeCloseTo(2 * 0.6 * 28, 0);
  expect(errors).toEqual([]);
});

test("a build in 2D covers what the browser's own text covers, once a script has set the words", async () => {
  const words = "Sphinx &@8";
  const Text2D = { text: "", font: { path: "mono.woff2" }, size: 48, color: "#00ff00" };
  const folder = temporaryProject({
    settings: { space: "2d" },
    nodes: [
      { id: "camera", components: { Camera2D: { size: [320, 120] } } },
      { id: "sign", components: { Text2D, Write: {} } },
    ],
    files: {
      ...files,
      "scripts/write.ts": scriptText(
        "Write",
        `ready(self) { self.set("components.Text2D.text", "${words}"); },`,
      ),
    },
  });
  const site = temporaryFolder();
  const built = plinth(["build", folder, "-o", site]);
  expect(built, built.stderr).toMatchObject({ status: 0 });
  const { page, errors } = await openPage((await serveFiles(site)).url, {
    viewport: { width: 320, height: 120 },
  });
  await page.locator('[data-state="playing"]').waitFor();
  const inkOf = async () => {
    const { data, channels } = decode(await page.screenshot());
    return Array.from(
      { length: data.length / channels },
      (_, at) => data[at * channels + 1] - data[at * channels] > 127,
    );
  };
  const ours = await inkOf();
  await page.evaluate(
    async ([bytes, text]) => {
      document.fonts.add(await new FontFace("Mono", new Uint8Array(bytes)).load());
      const canvas = Object.assign(document.createElement("canvas"), { width: 320, height: 120 });
      canvas.style.cssText = "position:fixed;inset:0;background:#000";
      const look = {
        font: "48px Mono",
        fillStyle: "#0f0",
        textAlign: "center",
        textRendering: "geometricPrecision",
      };
      // The font's ascent is 1.02 and its descent 0.3. A line of CSS would round both.
      Object.assign(canvas.getContext("2d"), look).fillText(text, 160, 60 + ((1.02 - 0.3) / 2) * 48);
      document.body.append(canvas);
    },
    [[...MONO_WOFF2], words],
  );
  const theirs = await inkOf();
  const count = (holds) => ours.filter((ink, at) => holds(ink, theirs[at])).length;
  expect(count((a, b) => a && b) / count((a, b) => a || b)).toBeGreaterThan(0.8);
  expect(errors).toEqual([]);
});

test("a game draws text in 3D in its colour, with the default font, and frees what it no longer shows", async () => {
  const { page, errors } = await openGame({
    nodes: [{ id: "sign", components: { Text: { text: "O", size: 16, color: "#00ff00" } } }],
  });
  const [hole, stroke] = await page.evaluate(async () => {
    window.level = await window.game.load({ sky: false });
    return [0, 4.5].map((x) => window.game.look(window.level, x, 0));
  });
  expect([hole, stroke, errors]).toEqual([[255, 0, 255], [0, 255, 0], []]);
  const [early, late] = await page.evaluate(() =>
    [1, 2].map((round) => {
      for (let count = 0; count < 50; count++) {
        window.level.find("sign").set("components.Text.text", `${round} ${count}`);
        window.game.look(window.level, 0, 0);
      }
      return window.game.renderer.info.memory.geometries;
    }),
  );
  expect(late).toBe(early);
});
