import type { GLTF } from "@gltf-transform/core";
import { decodeText, isObject, parseJsonText } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import { hasSuffix, refuseLfsPointer } from "../../project/index.ts";

type Bytes = Uint8Array<ArrayBuffer>;

export interface GltfContainer {
  readonly json: GLTF.IGLTF;
  /** The binary chunk of a GLB. */
  readonly binary?: Bytes | undefined;
}

const GLB_HEADER = 12;
const CHUNK_HEADER = 8;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;

function opening(bytes: Bytes): string {
  return new TextDecoder().decode(bytes.subarray(0, 64));
}

/** Opens a GLB or a glTF text. It goes by the content, because files are often named for the other kind. */
export function openContainer(name: string, bytes: Bytes): GltfContainer {
  if (bytes.length === 0) throw new UserError(`${name} is empty.`);
  refuseLfsPointer(name, bytes);
  if (opening(bytes).startsWith("glTF")) return openGlb(name, bytes);
  if (hasSuffix(name, ".glb") && !opening(bytes).trimStart().startsWith("{")) {
    throw new UserError(`${name} is not a glTF model: it does not start as a GLB file does.`);
  }
  return { json: parseGltfJson(name, bytes) };
}

function openGlb(name: string, bytes: Bytes): GltfContainer {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const need = (length: number): void => {
    if (length <= bytes.length) return;
    throw new UserError(
      `${name} is truncated: it has ${bytes.length} bytes and needs ${length}. Export or download it again.`,
    );
  };
  need(GLB_HEADER + CHUNK_HEADER);
  if (view.getUint32(4, true) !== 2) throw wrongVersion(name, String(view.getUint32(4, true)));
  const end = view.getUint32(8, true);
  need(end);

  const chunks = new Map<number, Bytes>();
  for (let start = GLB_HEADER + CHUNK_HEADER; start <= end; ) {
    const chunkEnd = start + view.getUint32(start - 8, true);
    const type = view.getUint32(start - 4, true);
    need(chunkEnd);
    if (!chunks.has(type)) chunks.set(type, bytes.subarray(start, chunkEnd));
    start = chunkEnd + CHUNK_HEADER;
  }
  const text = chunks.get(JSON_CHUNK);
  if (!text) throw new UserError(`${name} is damaged: it has no JSON chunk.`);
  // Some exporters pad the text with zeros where it should have spaces.
  const unpadded = text.subarray(0, text.findLastIndex((byte) => byte !== 0) + 1);
  return { json: parseGltfJson(name, unpadded), binary: chunks.get(BINARY_CHUNK) };
}

function wrongVersion(name: string, version: string): UserError {
  return new UserError(`${name} is glTF ${version}, and Plinth reads glTF 2. Export it again as glTF 2.0.`);
}

function parseGltfJson(name: string, bytes: Bytes): GLTF.IGLTF {
  const json = parseJsonText(decodeText(bytes, name), name);
  if (!isObject(json) || !isObject(json.asset) || json.asset.version === undefined) {
    throw new UserError(`${name} is not a glTF model: it has no "asset" with a "version".`);
  }
  const version = String(json.asset.version);
  if (!/^2(\.|$)/.test(version)) throw wrongVersion(name, version);
  // Later minor versions are bound to stay readable as 2.0.
  return { ...json, asset: { ...json.asset, version: "2.0" } } as GLTF.IGLTF;
}
