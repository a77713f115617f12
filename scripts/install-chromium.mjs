// Makes sure that the browser tests have a Chromium.
import { spawnSync } from "node:child_process";
import { findChromium } from "../test/support/chromium.mjs";
import { toolScript } from "./processes.mjs";

function attempt(program, ...args) {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  return spawnSync(program, args, { stdio: "inherit", env }).status === 0;
}

// The system's package comes first where we may install it, since it brings the libraries that it needs.
if (!findChromium() && process.platform === "linux" && process.getuid() === 0) {
  if (attempt("apt-get", "update"))
    attempt("apt-get", "install", "--yes", "--no-install-recommends", "chromium");
}
if (!findChromium())
  attempt(process.execPath, toolScript("playwright-core"), "install", "--no-shell", "chromium");
if (!findChromium()) {
  console.error("No Chromium could be found or installed. Install one, or name it in PLINTH_CHROMIUM.");
  process.exit(1);
}
