// Where a file keeps its id: scenes and resources in their own "id", and any other file in a sidecar beside it.
import {
  decodeText,
  FORMAT_VERSION,
  isObject,
  type JsonObject,
  newResourceFileId,
  parseJsonText,
  randomId,
  resourceTypeOfPath,
} from "../document/index.ts";
import type { Registry } from "../plugin/index.ts";
import type { FileSystem } from "./file-system.ts";
import { hasSuffix, SCENE_SUFFIX, SIDECAR_SUFFIX } from "./paths.ts";

export function holdsOwnId(registry: Registry, path: string): boolean {
  return hasSuffix(path, SCENE_SUFFIX) || resourceTypeOfPath(registry, path) !== undefined;
}

export function newIdFor(registry: Registry, path: string): string {
  if (hasSuffix(path, SCENE_SUFFIX)) return `scn_${randomId()}`;
  return holdsOwnId(registry, path) ? newResourceFileId() : `ast_${randomId()}`;
}

/** The file that a sidecar belongs to. Undefined for any other path. */
export function ownerOfSidecar(path: string): string | undefined {
  return hasSuffix(path, SIDECAR_SUFFIX) ? path.slice(0, -SIDECAR_SUFFIX.length) : undefined;
}

export function sidecarText(content: JsonObject): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(`${JSON.stringify({ plinth: FORMAT_VERSION, ...content }, null, 2)}\n`);
}

/** Undefined if the file is missing or damaged: the path alone still finds an asset, so that must not stop a load. */
export async function readJsonObject(files: FileSystem, path: string): Promise<JsonObject | undefined> {
  try {
    const file = await files.read(path);
    const content = file && parseJsonText(decodeText(file.bytes, path), path);
    return isObject(content) ? content : undefined;
  } catch {
    return undefined;
  }
}

/** As the writers begin a file, which spares parsing a large scene. */
const WRITTEN_ID = /^\{\s*"plinth":\s*\d+,\s*"id":\s*"([\w-]+)"/;

export async function readIdIn(files: FileSystem, path: string): Promise<string | undefined> {
  try {
    const file = await files.read(path);
    if (!file) return undefined;
    const written = WRITTEN_ID.exec(new TextDecoder().decode(file.bytes.subarray(0, 256)))?.[1];
    const content =
      written === undefined ? parseJsonText(decodeText(file.bytes, path), path) : { id: written };
    return isObject(content) && typeof content.id === "string" ? content.id : undefined;
  } catch {
    return undefined;
  }
}
