import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { decode } from "fast-png";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "../scripts/processes.mjs";
import { openInBrowser, openPage } from "./support/browser.ts";
import { plinth, temporaryFolder, temporaryProject } from "./support/cli.ts";
import { serveFiles } from "./support/file-server.ts";
import { openGame } from "./support/host-game.ts";
import { scriptText } from "./support/runs.ts";

const FONT = "node_modules/@fontsource/silkscreen/files/silkscreen-latin-400-normal.woff2";
const HUD = `<meta name="blackboard" content="../game.blackboard.json">
<link rel="stylesheet" href="look.css">
<p id="score">Score {{score}}</p><p id="last">{{last}}</p><p id="rich" data-show="score">Rich</p>
<img src="/art/a coin.svg"><div id="bar"></div>
<button data-signal="buy" data-value="<b>axe</b>">Buy</button>`;
const keys = { score: { type: "number" }, last: { type: "text", initial: "nothing" } };
const files = {
  "plinth.json": JSON.stringify({
    plinth: 1,
    entry: "scenes/main.scene.json",
    input: { fire: ["MouseLeft"], use: ["KeyE"] },
  }),
  "game.blackboard.json": JSON.stringify({ plinth: 1, id: "res_game", keys }),
  "ui/hud.ui.html": HUD,
  "ui/look.css": `@font-face { font-family: Pixel; src: url(../art/pixel.woff2); } p { font-family: Pixel; margin: 0; }
    #bar { width: calc(var(--score) * 10px); } button:hover { color: rgb(1, 2, 3); }`,
  "art/pixel.woff2": readFileSync(join(ROOT, FONT)),
  "art/a coin.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"><circle r="5"/></svg>',
  "scripts/shop.ts": scriptText(
    "Shop",
    `ready({ world }) { world.on("buy", (what) => { const board = world.blackboard("game.blackboard.json");
      board.add("score", 5); board.set("last", what); }); },
    input({ world }, { action, pressed }) { if (pressed) world.blackboard("game.blackboard.json").add("score", action === "use" ? 10 : 100); },`,
  ),
};
const nodes = [{ id: "hud", components: { Shop: {}, Interface: { document: { path: "ui/hud.ui.html" } } } }];

const shows = (frame, text) => frame.getByText(text, { exact: true }).waitFor();

/** The frame never has the pointer, so Playwright's own click would wait for ever. */
async function clickOn(page, target) {
  const { x, y, width, height } = await target.boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
}

async function play(page, frame) {
  await shows(frame, "Score 0");
  expect(await frame.locator("#rich").isVisible()).toBe(false);
  await expect.poll(() => frame.locator("img").evaluate((image) => image.naturalWidth)).toBe(7);
  expect(
    await frame.locator("body").evaluate(async () => (await document.fonts.load("9px Pixel")).length),
  ).toBe(1);
  await clickOn(page, frame.locator("button"));
  await shows(frame, "Score 5");
  await shows(frame, "<b>axe</b>");
  await shows(frame, "Rich");
  expect(await frame.locator("button").evaluate((button) => getComputedStyle(button).color)).toBe(
    "rgb(1, 2, 3)",
  );
  expect((await frame.locator("#bar").boundingBox()).width).toBe(50);
  await clickOn(page, frame.locator("#score"));
  await shows(frame, "Score 105");
  await clickOn(page, frame.locator("button"));
  await page.keyboard.press("e");
  await shows(frame, "Score 120");
}

test("a document is edited beside its preview, shows in Play and not in Simulate, and runs and fetches nothing", async () => {
  let connections = 0;
  const server = createServer((_, response) => response.end()).on("connection", () => connections++);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${server.address().port}/x`;
  const unruly = `<meta http-equiv="refresh" content="0;${url}"><link rel="preconnect" href="${url}">
    <script>parent.ran = true</script><img src="data:," onerror="parent.ran = true"><iframe src="${url}"></iframe>
    <svg onload="parent.ran = true"><image href="${url}"/></svg><img srcset="${url}"><style>@import "${url}";</style>
    <p style="background: image-set('/escaped.png' 1x)">Unruly {{last}}</p>`;
  const { page, folder, errors } = await openInBrowser({
    pixels: true,
    nodes,
    files: { ...files, "unruly.ui.html": unruly },
  });
  const run = (id, args) =>
    page.evaluate(([command, values]) => window.plinth.run(command, values), [id, args]);

  await run("simulate.start");
  await page.evaluate(() => window.plinth.idle());
  expect(await page.locator("iframe").count()).toBe(0);
  await run("simulate.stop");
  await run("play.start");
  await play(page, page.frameLocator(".game iframe"));
  const { data, channels, width, height } = decode(
    await page.screenshot({ clip: await page.locator(".game canvas").boundingBox() }),
  );
  const middle = (Math.floor(height / 2) * width + Math.floor(width / 2)) * channels;
  // A frame that is painted opaque is white.
  expect([...data.slice(middle, middle + 3)]).not.toEqual([255, 255, 255]);
  await run("play.stop");
  expect(await page.locator("iframe").count()).toBe(0);

  const opened = page.context().waitForEvent("page");
  await page.getByRole("menuitem", { name: "Run", exact: true }).click();
  await page.getByRole("menuitem", { name: "Play in New Tab" }).click();
  const tab = await opened;
  await shows(tab.frameLocator("iframe"), "Score 0");
  await clickOn(tab, tab.frameLocator("iframe").locator("button"));
  await shows(tab.frameLocator("iframe"), "Score 5");
  await tab.close();

  await run("asset.open", { path: "ui/hud.ui.html" });
  const preview = page.frameLocator('iframe[title="ui/hud.ui.html"]');
  await shows(preview, "nothing");
  await page.getByRole("region", { name: "Values to try out" }).getByLabel("last").fill("tried");
  await page.keyboard.press("Enter");
  await shows(preview, "tried");
  await clickOn(page, preview.locator("button"));
  await shows(page, 'Signal "buy" with "<b>axe</b>"');
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("<i>{{lives}}</i>");
  await shows(preview, "{{lives}}");
  await page.getByRole("button", { name: /Line 5: .* no key "lives"/ }).waitFor();
  await page.keyboard.press("Control+s");
  await expect
    .poll(() => readFileSync(join(folder, "ui/hud.ui.html"), "utf8"))
    .toBe(`${HUD}<i>{{lives}}</i>`);
  expect(errors).toEqual([]);

  await run("asset.open", { path: "unruly.ui.html" });
  await shows(page.frameLocator('iframe[title="unruly.ui.html"]'), "Unruly {{last}}");
  await page.getByRole("button", { name: "Choose a Blackboard" }).click();
  await page.getByRole("menu").getByText("game.blackboard.json").click();
  await shows(page.frameLocator('iframe[title="unruly.ui.html"]'), "Unruly nothing");
  // What gets past the rewriting of addresses meets the frame's policy, even on the editor's own server.
  await expect.poll(() => errors.join()).toMatch(/escaped\.png.*Content Security Policy/);
  expect([await page.evaluate(() => window.ran), connections]).toEqual([undefined, 0]);
});

test("a built game has the document with its sheet, picture and font, and a missing one fails the build", async () => {
  const site = temporaryFolder();
  expect(plinth(["build", temporaryProject({ nodes, files }), "-o", site])).toMatchObject({ status: 0 });
  const { page, errors } = await openPage((await serveFiles(site)).url, {
    viewport: { width: 320, height: 240 },
  });
  await play(page, page.frameLocator("iframe"));
  expect(errors).toEqual([]);
  const broken = temporaryProject({
    nodes,
    files: { ...files, "ui/look.css": "p { background: url(gone.png) }" },
  });
  expect(plinth(["build", broken, "-o", site])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("ui/look.css:1: ui/gone.png is missing."),
  });
});

test("in a game's own page it covers the canvas, follows its node, and goes with the level", async () => {
  const { page, errors } = await openGame({ nodes, files });
  await page.evaluate(async () => {
    const { renderer, load, camera } = window.game;
    renderer.setSize(300, 200);
    document.body.append(renderer.domElement);
    renderer.domElement.style.margin = "40px";
    window.level = await load({ simulate: true, input: renderer.domElement });
    renderer.setAnimationLoop(() => window.level.update(camera, 1 / 60));
  });
  await play(page, page.frameLocator("iframe"));
  expect(await page.locator("iframe").boundingBox()).toEqual(await page.locator("canvas").boundingBox());
  await page.evaluate(() => Object.assign(window.level.find("hud"), { hidden: true }).id);
  await page.locator("iframe").waitFor({ state: "hidden" });
  await page.evaluate(() => window.level.dispose());
  expect([await page.locator("iframe").count(), errors]).toEqual([0, []]);
});
