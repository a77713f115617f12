import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/processes.mjs";
import { filesIn } from "./cli.ts";

export const FIXTURES = join(ROOT, "test/fixtures");
export const FORMAT_1 = join(FIXTURES, "format-1");
export const FLAT_SCENE = "scenes/flat.scene.json";

/** The bytes of a project's files by path, without the local state that opening it leaves. */
export function filesOf(folder) {
  const paths = filesIn(folder).filter((path) => !path.startsWith(".plinth/"));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path))]));
}
