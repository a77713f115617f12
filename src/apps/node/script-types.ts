// A project has no node_modules, so its tsconfig.json extends one in the local folder, which says where this
// installation keeps its types. That one is written again whenever the project is served.
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { LOCAL_FOLDER, writeLocalFile } from "../../project/index.ts";
import { LIBRARY_URL } from "./installation.ts";
import type { NodeFileSystem } from "./node-file-system.ts";

const LOCAL_CONFIG = `${LOCAL_FOLDER}/tsconfig.json`;

export const PROJECT_CONFIG = `${JSON.stringify({ extends: `./${LOCAL_CONFIG}`, include: ["scripts"] }, null, 2)}\n`;

function localConfig(): string {
  const types = join(dirname(fileURLToPath(LIBRARY_URL)), "types", "apps");
  const three = dirname(createRequire(LIBRARY_URL).resolve("@types/three/package.json"));
  const compilerOptions = {
    target: "ES2022",
    module: "ESNext",
    moduleResolution: "Bundler",
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    allowImportingTsExtensions: true,
    types: [],
    paths: {
      "plinth-editor": [join(types, "library", "index.d.ts")],
      three: [join(three, "index.d.ts")],
      "three/addons/*": [join(three, "examples", "jsm", "*")],
    },
  };
  return `${JSON.stringify({ compilerOptions }, null, 2)}\n`;
}

/** It leaves alone a project whose tsconfig.json is its own. */
export async function writeScriptTypes(files: NodeFileSystem): Promise<void> {
  const config = await readFile(join(files.root, "tsconfig.json"), "utf8").catch(() => "");
  if (config.includes(LOCAL_CONFIG)) await writeLocalFile(files, LOCAL_CONFIG, localConfig());
}
