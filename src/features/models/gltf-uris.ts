import type { GLTF } from "@gltf-transform/core";
import { UserError } from "../../plugin/index.ts";
import { unescapePercents } from "../../project/index.ts";

export function isDataUri(uri: string): boolean {
  return /^data:/i.test(uri);
}

/** Every URI of a buffer or an image, once. */
export function urisOf(json: GLTF.IGLTF): string[] {
  const holders = [json.buffers, json.images].flatMap(
    (list) => (Array.isArray(list) ? list : []) as unknown[],
  );
  const uris = holders.map((holder) => (holder as { uri?: unknown } | null)?.uri);
  return [...new Set(uris.filter((uri): uri is string => typeof uri === "string" && uri !== ""))];
}

export function pathOfUri(uri: string): string {
  return unescapePercents(uri).replaceAll("\\", "/");
}

export function decodeDataUri(name: string, uri: string): Uint8Array<ArrayBuffer> {
  const comma = uri.indexOf(",");
  try {
    const text = uri
      .slice(comma + 1)
      .replace(/%([0-9a-f]{2})/gi, (_escape, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
    const characters = /;base64$/i.test(uri.slice(0, comma)) ? atob(text) : text;
    const bytes = new Uint8Array(characters.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
    return bytes;
  } catch {
    throw new UserError(`${name} is damaged: the data that it embeds is not valid base64.`);
  }
}
