import { Box3, type BufferGeometry, type Material, MathUtils, type Object3D, Vector3 } from "three";
import type { Dispose } from "../plugin/index.ts";
import { Chunk, type ChunkStyle, type Placement } from "./chunk.ts";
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

const point = new Vector3();

function coordinate({ node }: Placement, axis: number): number {
  return node.worldPosition(point).getComponent(axis);
}

/**
 * All instances of one geometry, material and handedness. Its spatial cells are not a fixed grid: a cell
 * is halved when it gets too full, so a level costs few draw calls whether it is 10 m or 10 km across.
 */
export class Batch implements ChunkStyle {
  count = 0;
  readonly stage: Object3D;
  readonly maskStage: Object3D;
  private readonly links = new Map<Chunk, CellLink>();
  private root = this.createLeaf();
  private blended: boolean;
  private readonly stopFollowing: Dispose;

  constructor(
    readonly geometry: BufferGeometry,
    readonly slot: MaterialSlot,
    readonly mirrored: boolean,
    private readonly owner: BatchOwner,
  ) {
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

  get chunks(): Iterable<Chunk> {
    return this.links.keys();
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
    for (const { mesh } of this.links.keys()) if (mesh) mesh.material = this.material;
    if (this.blended === this.material.transparent) return;
    this.blended = this.material.transparent;
    const placements = [...this.links.keys()].flatMap((chunk) => chunk.empty());
    this.links.clear();
    this.root = this.createLeaf();
    for (const placement of placements) this.chunkAt(placement).add(placement);
  }

  /** Halves a chunk that is too full. The halves are touched, and so get their own turn. */
  splitIfFull(chunk: Chunk): void {
    const link = this.links.get(chunk);
    if (!link || chunk.placements.length <= this.chunkLimit) return;
    const placements = chunk.empty();
    const spread = new Box3();
    for (const { node } of placements) spread.expandByPoint(node.worldPosition(point));
    const { x, y, z } = spread.getSize(point);
    const axis = x >= y && x >= z ? 0 : y >= z ? 1 : 2;
    const coordinates = new Float64Array(placements.length);
    placements.forEach((placement, index) => {
      coordinates[index] = coordinate(placement, axis);
    });
    const divide = medianOf(coordinates);

    const halves = [this.createLeaf(), this.createLeaf()] as const;
    const [low, high] = halves.map(({ cell }) => (cell as { chunk: Chunk }).chunk) as [Chunk, Chunk];
    placements.forEach((placement, index) => {
      const value = coordinates[index] as number;
      // Instances on the plane itself are dealt out, or a stack in one spot could never be halved.
      const isLow = value < divide || (!(value > divide) && low.placements.length <= high.placements.length);
      (isLow ? low : high).add(placement);
    });
    this.links.delete(chunk);
    link.cell = { axis, divide, halves };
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

  private createLeaf(): CellLink {
    const chunk = new Chunk(this);
    const link = { cell: { chunk } };
    this.links.set(chunk, link);
    return link;
  }

  private chunkAt(placement: Placement): Chunk {
    let { cell } = this.root;
    while (!("chunk" in cell))
      cell = cell.halves[coordinate(placement, cell.axis) < cell.divide ? 0 : 1].cell;
    return cell.chunk;
  }
}

/** Of an even sample, which is near enough and spares sorting them all. */
function medianOf(values: Float64Array): number {
  const stride = Math.ceil(values.length / 256);
  const sample = values.filter((_, index) => index % stride === 0).sort();
  const middle = sample.length >> 1;
  return ((sample[middle] as number) + (sample[Math.max(middle - 1, 0)] as number)) / 2;
}
