// How a project's files become a game's. The cooker walks from file to file, and these say what it finds in each.
import type { AssetReference, JsonObject } from "../document/index.ts";
import { defineExtensionPoint } from "../plugin/index.ts";
import type { Template } from "../scene/index.ts";
import type { FileSystem } from "./file-system.ts";
import { ownerOfSidecar } from "./identity.ts";
import type { Manifest } from "./manifest.ts";
import type { Project } from "./project.ts";

type Bytes = Uint8Array<ArrayBuffer>;

/** A path from the project's root, or the value of an asset field. Null and undefined are passed over. */
export type Dependency = string | AssetReference | null | undefined;

/** Tells the cooker of references that it can't see for itself. */
export type Analyser = { readonly id: string } & (
  | {
      /** The name of a component or a resource type. */
      readonly type: string;
      /** Gets the values of one, with their defaults filled in. */
      inValues(values: JsonObject): Iterable<Dependency>;
    }
  | {
      /** In lower case, with the dot. */
      readonly suffixes: readonly string[];
      inFile(file: {
        readonly path: string;
        readonly bytes: Bytes;
        readonly text: string;
      }): Iterable<Dependency> | Promise<Iterable<Dependency>>;
    }
);

export const analysers = defineExtensionPoint<Analyser>("analysers", (analyser) => analyser.id);

/**
 * What a cooker is given for one file. The result is reused for as long as all that was asked here has the same
 * answer. `via` says where in the file something is, as in `node "Door"`.
 */
export interface CookContext {
  readonly path: string;
  /** The file's own. */
  readonly bytes: Bytes;
  readonly files: FileSystem;
  /** What is read through it is not noted, so a cooker that does so calls `neverReuse`. */
  readonly project: Project;
  /** The files that have been read through `files`, and were there. */
  readonly filesRead: readonly string[];
  /** Brings a file into the game, and gives its path. Undefined if it is missing, which is not yet an error. */
  need(reference: AssetReference, via: string): Promise<string | undefined>;
  /** Brings a file into the game if this text happens to be its path. It is loaded only when it is asked for. */
  mention(text: string, via: string): Promise<void>;
  /** Notes that it places a file that it needs, which must then not place it in turn. `count` is how often. */
  place(path: string, count?: number): void;
  /** Notes the name of a type, a field or a format, by which the game's scripts and features are chosen. */
  use(word: string, via: string): void;
  /** The text of all of the project's scripts. */
  scriptText(): string;
  warn(message: string): void;
  /** Fails the build, once all else has been looked at. */
  refuse(message: string): void;
  neverReuse(): void;
}

export interface CookedFile {
  readonly bytes: Bytes;
  /** The ending of its package's name, if the format is no longer the file's. */
  readonly suffix?: string;
  /** What its loader is to find in its sidecar, besides the import settings. */
  readonly sidecar?: JsonObject;
}

/** Gives the form in which a kind of file ships. A file that no cooker takes ships as it is. */
export interface Cooker {
  readonly id: string;
  takes(path: string, project: Project): boolean;
  cook(context: CookContext): Promise<CookedFile>;
}

export const cookers = defineExtensionPoint<Cooker>("cookers", (cooker) => cooker.id);

/** After a loader has run on `context.files`: the game needs the side files that it read, and the types that it gave. */
export async function noteWhatWasLoaded(context: CookContext, template: Template | undefined): Promise<void> {
  for (const path of context.filesRead.toSorted()) {
    if (path !== context.path && !ownerOfSidecar(path)) await context.need({ path }, "a side file");
  }
  noteTypesOf(context, template);
}

export function noteTypesOf(context: CookContext, template: Template | undefined): void {
  for (const { record } of template?.nodes.values() ?? []) {
    for (const name in record.components) context.use(name, `node "${record.name ?? record.id}"`);
  }
}

export const REGISTRY_FILE = "registry.json";
export const PACKAGES_FOLDER = "packages";

export interface CookedPackage {
  /** From the registry's folder. Its name is the hash of its bytes. */
  readonly file: string;
  readonly size: number;
}

export interface CookedAsset extends CookedPackage {
  /** The assets that are loaded with it. */
  readonly needs?: readonly string[];
  readonly sidecar?: JsonObject;
}

/** All that a game knows of its project. */
export interface CookedRegistry extends Pick<Manifest, "name" | "input"> {
  readonly plinth: number;
  readonly entry: string;
  /** The parts of the runtime that it needs. */
  readonly features: readonly string[];
  /** Its scripts and plugins, as one module. */
  readonly code?: CookedPackage;
  /** By their paths in the project. */
  readonly assets: Readonly<Record<string, CookedAsset>>;
}
