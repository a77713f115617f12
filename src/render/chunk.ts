import {
  Box3,
  type BufferGeometry,
  DoubleSide,
  type Material,
  MeshBasicMaterial,
  type Object3D,
} from "three";
import type { MeshPart, SceneNode } from "../scene/index.ts";
import { capacityFor, copyInstance, InstanceMesh, writeInstance } from "./instance-mesh.ts";

/** One part of one node, and where it is drawn. A node's placements form a list, to save an array per node. */
export class Placement {
  chunk: Chunk | undefined = undefined;
  index = 0;
  highlighted = false;

  constructor(
    readonly node: SceneNode,
    readonly part: MeshPart,
    readonly next: Placement | undefined,
  ) {}
}

/** What the chunks of one batch have in common. */
export interface ChunkStyle {
  readonly geometry: BufferGeometry;
  readonly material: Material;
  readonly mirrored: boolean;
  /** Gets each chunk's mesh. */
  readonly stage: Object3D;
  /** Gets a white copy of each chunk's highlighted instances. */
  readonly maskStage: Object3D;
  /** Called when a chunk first needs a `commit`. */
  touch(chunk: Chunk): void;
}

export const MASK_MATERIAL = new MeshBasicMaterial({ side: DoubleSide, depthTest: false, depthWrite: false });

/** Neighbouring instances of one batch: one draw call. Edits are written as they come, and sent once a frame. */
export class Chunk {
  placements: Placement[] = [];
  matrices = new Float32Array(0);
  mesh: InstanceMesh | undefined;
  private mask: InstanceMesh | undefined;
  /** One for each highlighted instance, so that the mask is gathered without visiting every placement. */
  private marks = new Uint8Array(0);
  private markCount = 0;
  private firstStale = Infinity;
  private lastStale = -1;
  private touched = false;

  constructor(readonly style: ChunkStyle) {}

  get hasHighlights(): boolean {
    return this.markCount > 0;
  }

  /** Of the highlighted instances, as of the last `commit`. */
  get maskBounds(): Box3 {
    return this.mask?.worldBounds ?? new Box3();
  }

  add(placement: Placement): void {
    const count = this.placements.length + 1;
    // Until it is first drawn it may be filling up with a whole scene, and doubling keeps that cheap.
    if (count > this.marks.length) this.resize(this.mesh ? capacityFor(count) : count * 2);
    this.append(placement);
    this.rewrite(placement);
  }

  /** Fills a new chunk with some of the instances of another, which is being split. */
  adopt(from: Pick<Chunk, "placements" | "matrices">, indexes: readonly number[]): void {
    this.resize(capacityFor(indexes.length));
    for (const index of indexes) {
      copyInstance(from.matrices, index, this.matrices, this.placements.length);
      this.append(from.placements[index] as Placement);
    }
    this.touch();
  }

  /** The last instance fills the gap, so nothing else moves. */
  remove(placement: Placement): void {
    const last = this.placements.pop() as Placement;
    const { index } = placement;
    this.markCount -= this.marks[index] as number;
    placement.chunk = undefined;
    this.touch();
    if (last === placement) return;
    copyInstance(this.matrices, last.index, this.matrices, index);
    this.marks[index] = this.marks[last.index] as number;
    this.placements[index] = last;
    last.index = index;
    this.noteStale(index);
  }

  rewrite({ node, part, index }: Placement): void {
    writeInstance(this.matrices, index, node.partAffine(part), this.style.mirrored);
    this.noteStale(index);
  }

  highlight(placement: Placement, highlighted: boolean): void {
    if (placement.highlighted === highlighted) return;
    placement.highlighted = highlighted;
    this.marks[placement.index] = highlighted ? 1 : 0;
    this.markCount += highlighted ? 1 : -1;
    this.touch();
  }

  commit(): void {
    this.touched = false;
    if (this.placements.length === 0) this.release();
    else {
      this.commitInstances();
      this.commitMask();
    }
    this.firstStale = Infinity;
    this.lastStale = -1;
  }

  /** Frees the GPU's buffers. */
  release(): void {
    this.mesh?.discard();
    this.mask?.discard();
    this.mesh = this.mask = undefined;
  }

  /** Hands over every instance and leaves the chunk empty. */
  empty(): Pick<Chunk, "placements" | "matrices"> {
    const { placements, matrices } = this;
    this.placements = [];
    this.markCount = 0;
    this.resize(0);
    this.release();
    this.touch();
    return { placements, matrices };
  }

  private append(placement: Placement): void {
    placement.chunk = this;
    placement.index = this.placements.push(placement) - 1;
    this.marks[placement.index] = placement.highlighted ? 1 : 0;
    if (placement.highlighted) this.markCount++;
  }

  private resize(capacity: number): void {
    const { matrices, marks, placements } = this;
    this.matrices = new Float32Array(capacity * 16);
    this.matrices.set(matrices.subarray(0, placements.length * 16));
    this.marks = new Uint8Array(capacity);
    this.marks.set(marks.subarray(0, placements.length));
  }

  private noteStale(index: number): void {
    if (index < this.firstStale) this.firstStale = index;
    if (index > this.lastStale) this.lastStale = index;
    this.touch();
  }

  private touch(): void {
    if (!this.touched) this.style.touch(this);
    this.touched = true;
  }

  private commitInstances(): void {
    const count = this.placements.length;
    const { geometry, material, mirrored, stage } = this.style;
    if (this.mesh?.matrices !== this.matrices) {
      if (this.marks.length > capacityFor(count)) this.resize(capacityFor(count));
      // A copy has none of the spare room that pushing leaves.
      this.placements = this.placements.slice();
      this.mesh?.discard();
      this.mesh = new InstanceMesh(geometry, material, this.matrices, mirrored);
      this.mesh.castShadow = this.mesh.receiveShadow = this.mesh.isMesh;
      stage.add(this.mesh);
      [this.firstStale, this.lastStale] = [0, count - 1];
    }
    this.mesh.count = count;
    if (this.firstStale < count) this.mesh.changed(this.firstStale, Math.min(this.lastStale, count - 1));
  }

  private commitMask(): void {
    const count = this.markCount;
    const { geometry, mirrored, maskStage } = this.style;
    // It is kept while unused, as a new one for each click would mean new buffers on the GPU.
    if (this.mask) Object.assign(this.mask, { count, visible: count > 0 });
    if (this.mask && this.mask.matrices.length < count * 16) {
      this.mask.discard();
      this.mask = undefined;
    }
    if (count === 0) return;
    if (!this.mask) {
      this.mask = new InstanceMesh(
        geometry,
        MASK_MATERIAL,
        new Float32Array(capacityFor(count) * 16),
        mirrored,
      );
      maskStage.add(this.mask);
    }
    for (let index = -1, written = 0; written < count; written++) {
      index = this.marks.indexOf(1, index + 1);
      copyInstance(this.matrices, index, this.mask.matrices, written);
    }
    this.mask.count = count;
    this.mask.changed(0, count - 1);
  }
}
