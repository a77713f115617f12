import { Quaternion, Vector3 } from "three";
import type { Block } from "../../scene/index.ts";

/** Position as 3 floats, rotation as 4 shorts, scale as a float, kind and flags as shorts, and a seed of 4 bytes. */
export const PLANT_BYTES = 32;
/** The side of a cell, in metres. */
export const CELL = 64;

const ON_TERRAIN = 1;
const UNIT = 32767;

/** One instance, in its foliage node's space. */
export interface Plant {
  readonly position: Vector3;
  readonly rotation: Quaternion;
  scale: number;
  kind: number;
  /** Set if it rises and falls with the terrain under it. */
  isOnTerrain: boolean;
  /** It is what tells the instance from others, and its scale and heading are drawn from it. */
  seed: number;
}

export function createPlant(): Plant {
  return {
    position: new Vector3(),
    rotation: new Quaternion(),
    scale: 1,
    kind: 0,
    isOnTerrain: false,
    seed: 0,
  };
}

export function cellIndex(coordinate: number): number {
  return Math.floor(Math.fround(coordinate) / CELL) || 0;
}

/** The instances of one cell, read in place. A cell may hold thousands, so none of them is an object. */
export class PlantList {
  count: number;
  protected bytes!: Block;
  protected floats!: Float32Array;
  protected shorts!: Int16Array;
  protected words!: Uint32Array;
  private counts: ReadonlyMap<number, number> | undefined;

  constructor(bytes: Block) {
    this.count = Math.floor(bytes.length / PLANT_BYTES);
    this.view(bytes);
  }

  coordinate(index: number, axis: number): number {
    return this.floats[index * 8 + axis] as number;
  }

  scaleOf(index: number): number {
    return this.floats[index * 8 + 5] as number;
  }

  kindOf(index: number): number {
    return (this.words[index * 8 + 6] as number) & 0xffff;
  }

  seedOf(index: number): number {
    return this.words[index * 8 + 7] as number;
  }

  /** By the kind's number. It is counted once, so it is not for a draft. */
  countKinds(): ReadonlyMap<number, number> {
    if (this.counts) return this.counts;
    const counts = new Map<number, number>();
    for (let index = 0; index < this.count; index++)
      counts.set(this.kindOf(index), (counts.get(this.kindOf(index)) ?? 0) + 1);
    this.counts = counts;
    return counts;
  }

  read(index: number, target = createPlant()): Plant {
    target.position.fromArray(this.floats, index * 8);
    target.rotation.fromArray(this.shorts, index * 16 + 6).normalize();
    target.scale = this.scaleOf(index);
    target.kind = this.kindOf(index);
    target.isOnTerrain = (((this.words[index * 8 + 6] as number) >>> 16) & ON_TERRAIN) !== 0;
    target.seed = this.seedOf(index);
    return target;
  }

  /** As `Matrix4.compose` would, with no object between, since thousands come into sight at once. */
  writeMatrix(index: number, target: Float32Array, at: number): void {
    const { floats, shorts } = this;
    const [x, y] = [shorts[index * 16 + 6] as number, shorts[index * 16 + 7] as number];
    const [z, w] = [shorts[index * 16 + 8] as number, shorts[index * 16 + 9] as number];
    const scale = this.scaleOf(index);
    const twice = (2 * scale) / (x * x + y * y + z * z + w * w || 1);
    target[at] = scale - twice * (y * y + z * z);
    target[at + 1] = twice * (x * y + w * z);
    target[at + 2] = twice * (x * z - w * y);
    target[at + 4] = twice * (x * y - w * z);
    target[at + 5] = scale - twice * (x * x + z * z);
    target[at + 6] = twice * (y * z + w * x);
    target[at + 8] = twice * (x * z + w * y);
    target[at + 9] = twice * (y * z - w * x);
    target[at + 10] = scale - twice * (x * x + y * y);
    for (let axis = 0; axis < 3; axis++) target[at + 12 + axis] = floats[index * 8 + axis] as number;
    target[at + 15] = 1;
  }

  protected view(bytes: Block): void {
    const words = bytes.length >> 2;
    this.bytes = bytes;
    this.floats = new Float32Array(bytes.buffer, 0, words);
    this.shorts = new Int16Array(bytes.buffer, 0, words * 2);
    this.words = new Uint32Array(bytes.buffer, 0, words);
  }
}

/** A copy that can be changed. */
export class PlantDraft extends PlantList {
  constructor(original: Block | undefined) {
    super(original?.slice() ?? new Uint8Array());
  }

  /** True if it is now another. */
  write(index: number, { position, rotation, scale, kind, isOnTerrain, seed }: Plant): boolean {
    const { floats, shorts, words } = this;
    const before = words.slice(index * 8, index * 8 + 8);
    position.toArray(floats, index * 8);
    rotation.toArray().forEach((part, place) => {
      shorts[index * 16 + 6 + place] = Math.round(part * UNIT);
    });
    floats[index * 8 + 5] = scale;
    words[index * 8 + 6] = kind | ((isOnTerrain ? ON_TERRAIN : 0) << 16);
    words[index * 8 + 7] = seed;
    return before.some((word, place) => word !== words[index * 8 + place]);
  }

  push(plant: Plant): void {
    if ((this.count + 1) * PLANT_BYTES > this.bytes.length) {
      const grown = new Uint8Array((this.count * 2 + 16) * PLANT_BYTES);
      grown.set(this.bytes);
      this.view(grown);
    }
    this.write(this.count++, plant);
  }

  /** Gives how many were removed. The rest keep their order. */
  removeWhere(test: (index: number) => boolean): number {
    const before = this.count;
    let kept = 0;
    for (let index = 0; index < before; index++)
      if (!test(index)) this.words.copyWithin(kept++ * 8, index * 8, index * 8 + 8);
    this.count = kept;
    return before - kept;
  }

  /** Undefined if it is empty. */
  toBlock(): Block | undefined {
    return this.count === 0 ? undefined : this.bytes.slice(0, this.count * PLANT_BYTES);
  }
}

/** False for the side file of something else. */
export function holdsPlants(block: Block): boolean {
  if (block.length % PLANT_BYTES !== 0) return false;
  const list = new PlantList(block);
  for (let index = 0; index < list.count; index++) {
    const sum = list.coordinate(index, 0) + list.coordinate(index, 1) + list.coordinate(index, 2);
    if (!Number.isFinite(sum + list.scaleOf(index))) return false;
  }
  return true;
}
