import { blockNamesIn, type SceneSnapshot, scenePieces } from "../document/index.ts";
import type { Registry } from "../plugin/index.ts";

export interface EncodedScene {
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** The names of the side files that it needs. */
  readonly blocks: ReadonlySet<string>;
}

/** The bytes of a scene's file, for `inSlices`. */
export function* encodeScene(
  registry: Registry,
  snapshot: SceneSnapshot,
): Generator<undefined, EncodedScene> {
  const [encoder, parts, blocks] = [new TextEncoder(), [] as Uint8Array[], new Set<string>()];
  for (const piece of scenePieces(registry, snapshot)) {
    if (piece !== undefined) parts.push(encoder.encode(piece));
    for (const name of blockNamesIn(piece ?? "")) blocks.add(name);
    yield;
  }
  const bytes = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let filled = 0;
  for (const part of parts) {
    bytes.set(part, filled);
    filled += part.length;
    yield;
  }
  return { bytes, blocks };
}
