import { defineExtensionPoint, type Registry } from "../plugin/index.ts";
import type { FileSystem } from "./file-system.ts";
import { hasSuffix } from "./paths.ts";

/** Lets one kind of foreign file into a project. Its methods throw a UserError that names the file and the cause. */
export interface Importer {
  readonly id: string;
  /** In lower case, with the dot. */
  readonly suffixes: readonly string[];
  /** The only kinds of side file that are copied, so that a file from a stranger can't pull in a private one. */
  readonly sideSuffixes: readonly string[];
  /** The files that this one refers to, from its own folder, with forward slashes. They may start with "..". */
  sideFiles(name: string, bytes: Uint8Array<ArrayBuffer>): readonly string[];
  /** Reads the file whole before anything is copied, and gives warnings. `files` has it and its side files. */
  check(path: string, files: FileSystem): Promise<readonly string[]>;
}

export const importers = defineExtensionPoint<Importer>("importers", (importer) => importer.id);

export function findImporter(registry: Registry, path: string): Importer | undefined {
  return registry.all(importers).findLast(({ suffixes }) => suffixes.some((end) => hasSuffix(path, end)));
}
