import { afterAll, onTestFinished } from "vitest";
import { launchChromium } from "./chromium.mjs";
import { startPlinth, temporaryProject } from "./cli.ts";

/** Without these, the panels too are painted through the emulated GPU, which is far slower than plain software. */
const SOFTWARE_PAGES = ["--disable-gpu-compositing", "--disable-gpu-rasterization"];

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

/** Opens a page in a fresh browser context. `errors` collects its uncaught errors and console errors. */
export async function openPage(url, { viewport = { width: 1280, height: 800 }, deviceScaleFactor = 1 } = {}) {
  sharedBrowser ??= launchChromium({ args: SOFTWARE_PAGES });
  const context = await (await sharedBrowser).newContext({ viewport, deviceScaleFactor });
  onTestFinished(() => context.close());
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
 * `env` are the server's. Everything is cleaned up when the test ends.
 */
export async function openInBrowser({ viewport, deviceScaleFactor, flags = [], env, ...project } = {}) {
  const folder = temporaryProject(project);
  const { url, stop: stopServer } = await startPlinth(folder, ["--port", "0", ...flags], { env });
  const { page, errors } = await openPage(url, { viewport, deviceScaleFactor });
  const close = async () => {
    await page.context().close();
    await stopServer();
  };
  await waitForEditor(page).catch((error) => {
    throw new Error(`The editor did not start. ${errors.join("\n")}`, { cause: error });
  });
  return { page, folder, url, errors, close, stopServer };
}
