import { defineExtensionPoint, type Registry, UserError } from "../plugin/index.ts";
import type { FileSystem } from "./file-system.ts";
import { findBySuffix } from "./paths.ts";
import type { TaskControls } from "./pending-work.ts";

export interface Converted {
  readonly suffix: string;
  readonly content: string | Uint8Array;
}

/** Lets one kind of foreign file into a project. Its methods throw a UserError that names the file and the cause. */
export interface Importer {
  readonly id: string;
  /** In lower case, with the dot. */
  readonly suffixes: readonly string[];
  /** The only kinds of side file that are copied, so that a file from a stranger can't pull in a private one. */
  readonly sideSuffixes?: readonly string[];
  /** The files that this one refers to, from its own folder, with forward slashes. They may start with "..". */
  sideFiles?(name: string, bytes: Uint8Array<ArrayBuffer>): readonly string[];
  /**
   * Those that it can do without, such as textures. They are searched for nearby if they are not where it says.
   * It is called with each side file too, which may name more.
   */
  optionalSideFiles?(name: string, bytes: Uint8Array<ArrayBuffer>): readonly string[];
  /** Reads the file whole before anything is copied, and gives warnings. `files` has it and its side files. */
  check?(path: string, files: FileSystem, controls?: TaskControls): Promise<readonly string[]>;
  /** Makes the file that is stored in place of the one given. `suffix` replaces the one that it had. */
  convert?(name: string, bytes: Uint8Array<ArrayBuffer>): Converted | Promise<Converted>;
}

export const importers = defineExtensionPoint<Importer>("importers", (importer) => importer.id);

export function findImporter(registry: Registry, path: string): Importer | undefined {
  return findBySuffix(registry.all(importers), path);
}

export function refuseLfsPointer(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  if (!new TextDecoder().decode(bytes.subarray(0, 64)).startsWith("version https://git-lfs")) return;
  throw new UserError(`${name} is a Git LFS pointer, not the file itself. Run "git lfs pull".`);
}
