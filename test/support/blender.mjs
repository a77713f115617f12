import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const SCRIPT = fileURLToPath(new URL("open-in-blender.py", import.meta.url));
const ON_MAC = "/Applications/Blender.app/Contents/MacOS/Blender";

/** The path of a Blender: the one that PLINTH_BLENDER names, or else the first that is installed. */
export function findBlender() {
  const chosen = process.env.PLINTH_BLENDER;
  if (chosen && !existsSync(chosen)) throw new Error(`PLINTH_BLENDER is ${chosen}, which does not exist.`);
  const name = process.platform === "win32" ? "blender.exe" : "blender";
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return chosen || [...folders.map((folder) => join(folder, name)), ON_MAC].find(existsSync);
}

/** Imports each GLB of `folder` in one start of Blender. Gives the objects of each by its file's name, with Y up. */
export function openInBlender(folder) {
  const args = ["--background", "--factory-startup", "--python-exit-code", "1", "--python", SCRIPT];
  // Debian's Blender takes its Python from the first one on PATH, which must be the one that has NumPy.
  const env = { ...process.env, PATH: ["/usr/bin", process.env.PATH].join(delimiter) };
  const { status, stdout, stderr } = spawnSync(findBlender(), [...args, "--", folder], {
    encoding: "utf8",
    env,
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw new Error(`Blender failed:\n${stdout?.slice(-2000)}\n${stderr}`);
  return JSON.parse(readFileSync(join(folder, "objects.json"), "utf8"));
}
