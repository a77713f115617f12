// Playwright sends a BiDi command that Firefox ESR lacks, so the walk uses Puppeteer in both browsers.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import puppeteer from "puppeteer-core";
import { CHROMIUM_FLAGS, findChromium } from "../support/chromium.mjs";

function findFirefox() {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const onPath = ["firefox-esr", "firefox"].flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.PLINTH_FIREFOX || onPath.find(existsSync);
}

const firefox = () => ({
  browser: "firefox",
  executablePath: findFirefox(),
  // With a window, it can get WebGL from Mesa on a machine with no graphics card.
  headless: false,
  extraPrefsFirefox: { "webgl.force-enabled": true },
});

const chromium = () => ({
  executablePath: findChromium(),
  args: [...CHROMIUM_FLAGS, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
});

export function launch(name) {
  const options = name === "firefox" ? firefox() : chromium();
  if (!options.executablePath)
    throw new Error(`No ${name} was found. Install it, or set PLINTH_${name.toUpperCase()}.`);
  return puppeteer.launch({ ...options, defaultViewport: { width: 1280, height: 720 } });
}
