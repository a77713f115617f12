import { type BufferGeometry, type Material, MathUtils, type Object3D } from "three";
import type { Dispose } from "../plugin/index.ts";
import { Chunk, type ChunkStyle, type Placement } from "./chunk.ts";
import { shadowMaterialOf } from "./material-builders.ts";
import type { MaterialSlot } from "./materials.ts";

/** A chunk, or a plane with a cell on each side. */
type Cell = { chunk: Chunk } | { axis: number; divide: number; halves: readonly [CellLink, CellLink] };
type CellLink = { cell: Cell };

export interface BatchOwner {
  readonly stage: Object3D;
  readonly maskStage: Object3D;
  touch(chunk: Chunk): void;
  /** A material arrived or was replaced. */
  restyled(): void;
}

/** Large enough that a draw call's overhead vanishes, and small enough that culling a chunk saves real work. */
const TRIANGLES_PER_CHUNK = 500_000;
const MOST_PER_CHUNK = 4096;

/**
 * All instances of one geometry, material and handedness. Its spatial cells are not a fixed grid: a cell
 * is halved when it gets too full, so a level costs few draw calls whether it is 10 m or 10 km across.
 */
export class Batch implements ChunkStyle {
  count = 0;
  readonly stage: Object3D;
  readonly maskStage: Object3D;
  private readonly links = new Map<Chunk, CellLink>();
  private readonly root: CellLink = { cell: { chunk: new Chunk(this) } };
  private blended: boolean;
  private readonly stopFollowing: Dispose;

  constructor(
    readonly geometry: BufferGeometry,
    readonly slot: MaterialSlot,
    readonly mirrored: boolean,
    private readonly owner: BatchOwner,
  ) {
    this.makeLeaf(this.root);
    this.stage = owner.stage;
    this.maskStage = owner.maskStage;
    this.blended = slot.value.transparent;
    this.stopFollowing = slot.subscribe(() => {
      this.restyle();
      owner.restyled();
    });
  }

  get material(): Material {
    return this.slot.value;
  }

  touch(chunk: Chunk): void {
    this.owner.touch(chunk);
  }

  add(placement: Placement): void {
    this.count++;
    this.chunkAt(placement).add(placement);
  }

  remove(placement: Placement): void {
    this.count--;
    placement.chunk?.remove(placement);
  }

  move(placement: Placement): void {
    const chunk = this.chunkAt(placement);
    if (chunk === placement.chunk) chunk.rewrite(placement);
    else {
      placement.chunk?.remove(placement);
      chunk.add(placement);
    }
  }

  /** Call this when the material may have changed. */
  restyle(): void {
    for (const { mesh } of this.links.keys()) {
      if (!mesh) continue;
      mesh.material = this.material;
      mesh.customDepthMaterial = shadowMaterialOf(this.material);
    }
    if (this.blended === this.material.transparent) return;
    this.blended = this.material.transparent;
    const placements = [...this.links.keys()].flatMap((chunk) => chunk.empty().placements);
    this.links.clear();
    this.makeLeaf(this.root);
    for (const placement of placements) this.chunkAt(placement).add(placement);
  }

  /** Halves a chunk that is too full, until its parts are not. They are touched, and so get their own turn. */
  splitIfFull(chunk: Chunk): void {
    const link = this.links.get(chunk);
    const limit = this.chunkLimit;
    if (!link || chunk.placements.length <= limit) return;
    this.links.delete(chunk);
    const all = chunk.empty();
    const waiting = [{ link, indexes: all.placements.map((_, index) => index) }];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      if (next.indexes.length <= limit) {
        this.makeLeaf(next.link).adopt(all, next.indexes);
        continue;
      }
      const { axis, divide, low, high } = halve(next.indexes, all.matrices, this.mirrored);
      const halves = [{ cell: next.link.cell }, { cell: next.link.cell }] as const;
      next.link.cell = { axis, divide, halves };
      waiting.push({ link: halves[0], indexes: low }, { link: halves[1], indexes: high });
    }
  }

  dispose(): void {
    this.stopFollowing();
    for (const chunk of this.links.keys()) chunk.release();
  }

  /** Blended surfaces must be sorted one by one, and three sorts objects, so each gets its own. */
  private get chunkLimit(): number {
    const triangles = (this.geometry.index ?? this.geometry.getAttribute("position")).count / 3;
    return this.blended
      ? 1
      : MathUtils.clamp(Math.floor(TRIANGLES_PER_CHUNK / triangles), 16, MOST_PER_CHUNK);
  }

  private makeLeaf(link: CellLink): Chunk {
    const chunk = new Chunk(this);
    link.cell = { chunk };
    this.links.set(chunk, link);
    return chunk;
  }

  private chunkAt({ node }: Placement): Chunk {
    let { cell } = this.root;
    while (!("chunk" in cell)) cell = cell.halves[node.worldCoordinate(cell.axis) < cell.divide ? 0 : 1].cell;
    return cell.chunk;
  }
}

const SAMPLE_SIZE = 128;

/** Divides at the median of the widest axis. Both are judged from an even sample, which is near enough. */
function halve(
  indexes: readonly number[],
  matrices: Float32Array,
  mirrored: boolean,
): { axis: number; divide: number; low: number[]; high: number[] } {
  const size = Math.min(indexes.length, SAMPLE_SIZE);
  const sample = Array.from(
    { length: size },
    (_, step) => indexes[Math.floor((step * indexes.length) / size)] as number,
  );
  const coordinate = (index: number, axis: number): number =>
    (matrices[index * 16 + 12 + axis] as number) * (mirrored && axis === 0 ? -1 : 1);
  const sorted = [0, 1, 2].map((axis) =>
    Float64Array.from(sample, (index) => coordinate(index, axis)).sort(),
  );
  const spreads = sorted.map((values) => (values[size - 1] as number) - (values[0] as number));
  const axis = Math.max(spreads.indexOf(Math.max(...spreads)), 0);
  const values = sorted[axis] as Float64Array;
  const divide = ((values[size >> 1] as number) + (values[(size >> 1) - 1] as number)) / 2;

  const low: number[] = [];
  const high: number[] = [];
  for (const index of indexes) {
    const value = coordinate(index, axis);
    // Instances on the plane itself are dealt out, or a stack in one spot could never be halved.
    const isLow = value < divide || (!(value > divide) && low.length <= high.length);
    (isLow ? low : high).push(index);
  }
  return { axis, divide, low, high };
}
