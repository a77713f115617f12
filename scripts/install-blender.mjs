// Gets a Blender for the test that opens exports in it. With --require, having none is an error.
import { spawnSync } from "node:child_process";
import { findBlender } from "../test/support/blender.mjs";

/** The glTF importer needs NumPy, which the package does not bring. Not syncing each file saves time. */
const INSTALL = [
  "install",
  "--yes",
  "--no-install-recommends",
  "-o",
  "Dpkg::Options::=--force-unsafe-io",
  "blender",
  "python3-numpy",
];

function aptGet(...args) {
  const options = { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } };
  return spawnSync("apt-get", args, options).status === 0;
}

// The package lists are fetched only if those at hand won't do: installing Chromium has often just done it.
if (!findBlender() && process.platform === "linux" && process.getuid() === 0) {
  if (!aptGet(...INSTALL) && aptGet("update")) aptGet(...INSTALL);
}
if (!findBlender()) {
  console.error("No Blender could be found or installed. Install one, or name it in PLINTH_BLENDER.");
  if (process.argv.includes("--require")) process.exit(1);
  console.error("The test that needs it will be skipped.");
}
