import { statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"];

export const CHROMIUM_FLAGS = [
  // WebGL2 in software, which draws the same on every machine.
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

function isFile(path) {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function usualLocations() {
  const { PROGRAMFILES, LOCALAPPDATA, "PROGRAMFILES(X86)": programFiles32 } = process.env;
  const onWindows = [PROGRAMFILES, programFiles32, LOCALAPPDATA]
    .filter(Boolean)
    .flatMap((folder) => [
      join(folder, "Google/Chrome/Application/chrome.exe"),
      join(folder, "Microsoft/Edge/Application/msedge.exe"),
    ]);
  const onMac = ["Chromium", "Google Chrome", "Microsoft Edge"].map(
    (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
  );
  return [...onMac, ...onWindows, "/usr/bin/chromium", "/snap/bin/chromium", "/opt/google/chrome/chrome"];
}

/** The path of a Chromium: the one that PLINTH_CHROMIUM names, or else the first that is installed. */
export function findChromium() {
  const chosen = process.env.PLINTH_CHROMIUM;
  if (chosen && !isFile(chosen)) throw new Error(`PLINTH_CHROMIUM is ${chosen}, which is not a file.`);
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return chosen || [...onPath, ...usualLocations(), chromium.executablePath()].find(isFile);
}

/** A headless Playwright browser with WebGL2. `args` are added to the usual flags. */
export function launchChromium({ args = [], ...options } = {}) {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('No Chromium was found. Set PLINTH_CHROMIUM, or run "npm test".');
  return chromium.launch({ executablePath, args: [...CHROMIUM_FLAGS, ...args], ...options });
}
