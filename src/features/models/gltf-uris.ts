import type { GLTF } from "@gltf-transform/core";
import { UserError } from "../../plugin/index.ts";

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

/** Some exporters escape nothing, so a "%" that starts no escape stands for itself. */
function unescapeUri(uri: string): string {
  return uri.replace(/(%[0-9a-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

/** The path that a URI means, from the model's folder. */
export function relativePathOf(name: string, uri: string): string {
  const path = unescapeUri(uri).replaceAll("\\", "/");
  if (!/^(\/|[a-z][a-z0-9+.-]*:)/i.test(path)) return path;
  throw new UserError(
    `${name} refers to ${path}, which is not a relative path. Export it as one GLB, or with its files beside it.`,
  );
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
