import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { PLUGINS_FOLDER } from "../../features/plugins/commands.ts";
import { MANIFEST_FILE } from "../../project/index.ts";
import { undefinedIfMissing } from "./disk-errors.ts";

/** A plugin's entry files, in the order in which they are activated. */
export const ALL_ENTRIES = ["runtime", "commands", "editor"] as const;
export const HEADLESS_ENTRIES = ["runtime", "commands"] as const;
export const RUNTIME_ENTRIES = ["runtime"] as const;
const SUFFIXES = [".ts", ".tsx", ".js", ".jsx", ".mjs"];

export interface PluginSource {
  readonly name: string;
  /** For each kind of entry, what to import: a path from the project's root, or a package's export. */
  readonly entries: ReadonlyMap<string, string>;
  /** A package need not have each export. */
  readonly isPackage: boolean;
  readonly problem?: string;
}

const PACKAGE_NAME = /^(@[a-z0-9][\w.~-]*\/)?[a-z0-9][\w.~-]*$/i;

function fromPackage(name: string): PluginSource {
  const source = {
    name,
    isPackage: true,
    entries: new Map(ALL_ENTRIES.map((kind) => [kind, `${name}/${kind}`])),
  };
  if (PACKAGE_NAME.test(name)) return source;
  return {
    ...source,
    problem: `${MANIFEST_FILE} lists it under "plugins", but it is not an npm package's name.`,
  };
}

function fromFolder(root: string, name: string): PluginSource {
  const entries = new Map<string, string>();
  for (const kind of ALL_ENTRIES) {
    const paths = SUFFIXES.map((suffix) => `./${PLUGINS_FOLDER}/${name}/${kind}${suffix}`);
    const found = paths.find((path) => existsSync(join(root, path)));
    if (found) entries.set(kind, found);
  }
  return { name, entries, isPackage: false };
}

/** Packages come first, so that the project's own plugins override them. A folder replaces a package of its name. */
export async function findPlugins(root: string, packages: readonly string[]): Promise<PluginSource[]> {
  const names = (await readdir(join(root, PLUGINS_FOLDER)).catch(undefinedIfMissing)) ?? [];
  // A game may keep other things in a folder of this name, such as its bundler's plugins.
  const folders = names
    .filter((name) => !name.startsWith("."))
    .sort()
    .map((name) => fromFolder(root, name))
    .filter(({ entries }) => entries.size > 0);
  const wanted = [...new Set(packages)].filter((name) => !folders.some((folder) => folder.name === name));
  return [...wanted.map(fromPackage), ...folders];
}
