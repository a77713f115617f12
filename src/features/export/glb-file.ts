import type { GLTF } from "@gltf-transform/core";

const GLB_MAGIC = 0x46546c67;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;
const SPACE = 0x20;

export function paddedLength(length: number): number {
  return Math.ceil(length / 4) * 4;
}

/** A glTF's JSON and its one buffer, which can still grow. */
export class GlbFile {
  private readonly pieces: { readonly offset: number; readonly bytes: Uint8Array }[] = [];
  private length = 0;

  constructor(
    readonly json: GLTF.IGLTF,
    binary: Uint8Array | undefined,
  ) {
    if (binary) this.append(binary);
  }

  /** Gives the offset, which is a multiple of four. */
  append(data: ArrayBufferView): number {
    const offset = this.length;
    this.pieces.push({ offset, bytes: new Uint8Array(data.buffer, data.byteOffset, data.byteLength) });
    this.length += paddedLength(data.byteLength);
    return offset;
  }

  get bufferLength(): number {
    return this.length;
  }

  toBytes(): Uint8Array<ArrayBuffer> {
    const buffers = this.length > 0 ? [{ byteLength: this.length }] : undefined;
    const text = new TextEncoder().encode(JSON.stringify({ ...this.json, buffers }));
    const textEnd = 20 + paddedLength(text.length);
    const file = new Uint8Array(textEnd + (buffers ? 8 + this.length : 0));
    const view = new DataView(file.buffer);
    const setWords = (start: number, ...words: number[]): void => {
      for (const [index, word] of words.entries()) view.setUint32(start + index * 4, word, true);
    };
    setWords(0, GLB_MAGIC, 2, file.length, textEnd - 20, JSON_CHUNK);
    file.fill(SPACE, 20, textEnd).set(text, 20);
    if (buffers) setWords(textEnd, this.length, BINARY_CHUNK);
    for (const { offset, bytes } of this.pieces) file.set(bytes, textEnd + 8 + offset);
    return file;
  }
}
