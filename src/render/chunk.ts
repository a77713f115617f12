import {
  Box3,
  type BufferGeometry,
  DoubleSide,
  type Material,
  MeshBasicMaterial,
  type Object3D,
} from "three";
import type { MeshPart, SceneNode } from "../scene/index.ts";
import { capacityFor, InstanceMesh } from "./instance-mesh.ts";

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

const MASK_MATERIAL = new MeshBasicMaterial({ side: DoubleSide, depthTest: false, depthWrite: false });

const box = new Box3();

/** Neighbouring instances of one batch: one draw call. Edits are noted as they come and written once a frame. */
export class Chunk {
  placements: Placement[] = [];
  mesh: InstanceMesh | undefined;
  /** Of the highlighted instances. */
  readonly maskBounds = new Box3();
  private mask: InstanceMesh | undefined;
  private readonly bounds = new Box3();
  private stale: number[] = [];
  private allStale = false;
  private touched = false;
  private highlightCount = 0;

  constructor(readonly style: ChunkStyle) {}

  get hasHighlights(): boolean {
    return this.highlightCount > 0;
  }

  add(placement: Placement): void {
    placement.chunk = this;
    placement.index = this.placements.push(placement) - 1;
    if (placement.highlighted) this.highlightCount++;
    this.rewrite(placement);
  }

  /** The last instance fills the gap, so nothing else moves. */
  remove(placement: Placement): void {
    const last = this.placements.pop() as Placement;
    if (placement.highlighted) this.highlightCount--;
    placement.chunk = undefined;
    this.touch();
    if (last === placement) return;
    last.index = placement.index;
    this.placements[last.index] = last;
    this.rewrite(last);
  }

  rewrite(placement: Placement): void {
    if (!this.mesh || this.stale.length >= this.placements.length) this.allStale = true;
    if (!this.allStale) this.stale.push(placement.index);
    this.touch();
  }

  highlight(placement: Placement, highlighted: boolean): void {
    if (placement.highlighted === highlighted) return;
    placement.highlighted = highlighted;
    this.highlightCount += highlighted ? 1 : -1;
    this.touch();
  }

  commit(): void {
    this.touched = false;
    if (this.placements.length === 0) this.release();
    else {
      this.writeInstances();
      this.writeMask();
    }
  }

  /** Frees the GPU's buffers. */
  release(): void {
    this.mesh?.discard();
    this.mask?.discard();
    this.mesh = this.mask = undefined;
    this.stale = [];
  }

  /** Hands over every placement and leaves the chunk empty. */
  empty(): Placement[] {
    const { placements } = this;
    this.placements = [];
    this.highlightCount = 0;
    this.release();
    this.touch();
    return placements;
  }

  private touch(): void {
    if (!this.touched) this.style.touch(this);
    this.touched = true;
  }

  private writeInstances(): void {
    const count = this.placements.length;
    if (!this.mesh || this.mesh.capacity < count) {
      this.mesh?.discard();
      this.mesh = new InstanceMesh(
        this.style.geometry,
        this.style.material,
        capacityFor(count),
        this.style.mirrored,
      );
      this.mesh.castShadow = this.mesh.receiveShadow = true;
      this.style.stage.add(this.mesh);
      this.allStale = true;
    }
    const { mesh } = this;
    if (this.allStale) this.bounds.makeEmpty();
    let first = count;
    let last = -1;
    for (let step = 0, steps = this.allStale ? count : this.stale.length; step < steps; step++) {
      const index = this.allStale ? step : (this.stale[step] as number);
      const placement = this.placements[index];
      if (!placement) continue;
      mesh.writeMatrix(index, placement.node.partAffine(placement.part));
      this.bounds.union(placement.node.worldBounds(box));
      first = Math.min(first, index);
      last = Math.max(last, index);
    }
    if (last >= 0) mesh.upload(first, last);
    mesh.count = count;
    mesh.setWorldBounds(this.bounds);
    this.stale.length = 0;
    this.allStale = false;
  }

  private writeMask(): void {
    const count = this.highlightCount;
    if (this.mask && (count === 0 || this.mask.capacity < count)) {
      this.mask.discard();
      this.mask = undefined;
    }
    if (count === 0 || !this.mesh) return;
    if (!this.mask) {
      this.mask = new InstanceMesh(
        this.style.geometry,
        MASK_MATERIAL,
        capacityFor(count),
        this.style.mirrored,
      );
      this.style.maskStage.add(this.mask);
    }
    const from = this.mesh.matrices;
    const to = this.mask.matrices;
    let written = 0;
    this.maskBounds.makeEmpty();
    for (const { highlighted, index, node } of this.placements) {
      if (!highlighted) continue;
      for (let element = 0; element < 16; element++)
        to[written * 16 + element] = from[index * 16 + element] as number;
      this.maskBounds.union(node.worldBounds(box));
      if (++written === count) break;
    }
    this.mask.count = count;
    this.mask.upload(0, count - 1);
    this.mask.setWorldBounds(this.maskBounds);
  }
}
