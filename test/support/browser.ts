import { afterAll, onTestFinished } from "vitest";
import { launchChromium } from "./chromium.mjs";
import { startPlinth, temporaryProject } from "./cli.ts";

/** Without these, the panels too are painted through the emulated GPU, which is far slower than plain software. */
const SOFTWARE_PAGES = ["--disable-gpu-compositing", "--disable-gpu-rasterization"];

/** Each context would start a renderer for the address bar's pop-ups, which costs half as much as the editor does. */
const UNUSED_FEATURES = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"];
/** The flag replaces Playwright's own, so those of its features that matter to our pages are named again. */
const PLAYWRIGHT_FEATURES = [
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsUpgrades",
  "HttpsFirstBalancedModeAutoEnable",
  "LensOverlay",
  "MediaRouter",
  "PaintHolding",
  "OptimizationHints",
  "NetworkTimeServiceQuerying",
  "AimEnabled",
  "PreconnectToSearch",
];
const FLAGS = [...SOFTWARE_PAGES, `--disable-features=${[...UNUSED_FEATURES, ...PLAYWRIGHT_FEATURES]}`];

let sharedBrowser: ReturnType<typeof launchChromium> | undefined;

afterAll(async () => {
  await (await sharedBrowser)?.close();
  sharedBrowser = undefined;
});

/** Resolves when the page has started the editor and it is idle. Call it again after a reload. */
export async function waitForEditor(page) {
  await page.waitForFunction(() => window.plinth !== undefined, undefined, { timeout: 60_000 });
  await page.evaluate(() => window.plinth.idle());
}

/**
 * Runs in the page. Filling pixels in software is most of what an editor costs, so the draw calls onto canvases on
 * show are dropped. Shaders are still compiled, and shadow maps, id pictures and thumbnails are still drawn.
 */
function leaveViewsBlank() {
  const { prototype } = WebGL2RenderingContext;
  for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
    const draw = prototype[name];
    prototype[name] = function (...args) {
      if (!this.canvas.isConnected || this.getParameter(this.DRAW_FRAMEBUFFER_BINDING))
        draw.apply(this, args);
    };
  }
}

function refuseScreenshot() {
  throw new Error("The views of this page are blank. Open it with `pixels: true` to look at them.");
}

/** Opens a page in a fresh browser context. `errors` collects its uncaught errors and console errors. */
export async function openPage(
  url,
  { viewport = { width: 1280, height: 800 }, deviceScaleFactor = 1, pixels = true } = {},
) {
  sharedBrowser ??= launchChromium({ args: FLAGS });
  const context = await (await sharedBrowser).newContext({ viewport, deviceScaleFactor });
  onTestFinished(() => context.close());
  if (!pixels) {
    await context.addInitScript(leaveViewsBlank);
    context.on("page", (opened) => Object.assign(opened, { screenshot: refuseScreenshot }));
  }
  const page = await context.newPage();
  const errors = [];
  page.setDefaultTimeout(Number(process.env.PLINTH_PATIENCE ?? 30_000));
  page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(url);
  return { page, errors };
}

/**
 * Opens the built editor on a temporary project, which is described as for `temporaryProject`. `flags` and
 * `env` are the server's. A test that looks at what the views draw asks for `pixels`. Everything is cleaned up
 * when the test ends.
 */
export async function openInBrowser({
  viewport,
  deviceScaleFactor,
  pixels = false,
  flags = [],
  env,
  ...project
} = {}) {
  const folder = temporaryProject(project);
  const { url, stop: stopServer } = await startPlinth(folder, ["--port", "0", ...flags], { env });
  const { page, errors } = await openPage(url, { viewport, deviceScaleFactor, pixels });
  const close = async () => {
    await page.context().close();
    await stopServer();
  };
  await waitForEditor(page).catch((error) => {
    throw new Error(`The editor did not start. ${errors.join("\n")}`, { cause: error });
  });
  return { page, folder, url, errors, close, stopServer };
}
