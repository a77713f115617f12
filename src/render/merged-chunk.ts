import { Box3, type BufferGeometry, type Material, Matrix4, type Object3D } from "three";
import { MASK_MATERIAL } from "./chunk.ts";
import { InstanceMesh } from "./instance-mesh.ts";
import { shadowMaterialOf } from "./material-builders.ts";
import { type MergeablePlacement, MergedBuffers } from "./merged-buffers.ts";

/** What the merged chunks of one material have in common. */
export interface MergedStyle {
  readonly material: Material;
  readonly stage: Object3D;
  readonly maskStage: Object3D;
}

const nodeBounds = new Box3();

function growAround(bounds: Box3, placements: Iterable<MergeablePlacement>): void {
  for (const { node } of placements) bounds.union(node.worldBounds(nodeBounds));
}

/** Room to spare, so that adding or growing a part rarely needs new buffers. */
function capacityFor(vertices: number): number {
  return vertices + (vertices >> 3) + 512;
}

/** One instance that is not moved, so that it shares each material's shader program with the instanced meshes. */
function meshOf(geometry: BufferGeometry, material: Material, bounds: Box3): InstanceMesh {
  geometry.boundingBox = bounds;
  const mesh = new InstanceMesh(geometry, material, Float32Array.from(new Matrix4().elements), false);
  mesh.count = 1;
  return mesh;
}

/** Neighbouring parts of one material, as one draw call. Edits are noted as they come, and written once a frame. */
export class MergedChunk {
  readonly placements = new Set<MergeablePlacement>();
  vertices = 0;
  /** Of the highlighted parts, as of the last `commit`. */
  readonly maskBounds = new Box3();
  private readonly bounds = new Box3();
  private readonly stale = new Set<MergeablePlacement>();
  private readonly highlighted = new Set<MergeablePlacement>();
  private buffers: MergedBuffers | undefined;
  private mesh: InstanceMesh | undefined;
  private mask: InstanceMesh | undefined;
  private touched = false;
  private maskStale = false;
  private editsSinceFitted = 0;

  constructor(private readonly style: MergedStyle) {}

  add(placement: MergeablePlacement): void {
    this.placements.add(placement);
    this.vertices += placement.vertices;
    placement.start = undefined;
    this.rewrite(placement);
    if (placement.highlighted) this.followHighlight(placement);
  }

  remove(placement: MergeablePlacement): void {
    this.placements.delete(placement);
    this.vertices -= placement.vertices;
    this.stale.delete(placement);
    this.buffers?.erase(placement);
    if (this.highlighted.delete(placement)) this.maskStale = true;
    this.noteEdit();
  }

  rewrite(placement: MergeablePlacement): void {
    if (this.buffers) this.stale.add(placement);
    this.noteEdit();
  }

  /** Call this when a placement's `highlighted` has changed. */
  followHighlight(placement: MergeablePlacement): void {
    if (placement.highlighted) this.highlighted.add(placement);
    else this.highlighted.delete(placement);
    this.touched = this.maskStale = true;
  }

  restyle(): void {
    if (!this.mesh) return;
    this.mesh.material = this.style.material;
    this.mesh.customDepthMaterial = shadowMaterialOf(this.style.material);
  }

  commit(): void {
    if (!this.touched) return;
    this.touched = false;
    if (this.vertices === 0) this.release();
    else {
      const buffers = this.patch() ?? this.rebuild();
      this.commitBounds();
      this.commitMask(buffers);
    }
    this.stale.clear();
  }

  /** Frees the GPU's buffers. */
  release(): void {
    this.mesh?.discard();
    this.mask?.discard();
    this.buffers?.dispose();
    this.mesh = this.mask = this.buffers = undefined;
    this.maskBounds.makeEmpty();
  }

  private noteEdit(): void {
    this.touched = true;
    this.editsSinceFitted++;
  }

  /** Writes only what is stale. Undefined if the buffers are too small for that, or have become wasteful. */
  private patch(): MergedBuffers | undefined {
    const { buffers, vertices } = this;
    if (!buffers || buffers.capacity > capacityFor(vertices) * 2) return undefined;
    for (const placement of this.stale) if (!buffers.write(placement)) return undefined;
    return vertices >= buffers.length * 0.75 ? buffers : undefined;
  }

  private rebuild(): MergedBuffers {
    this.release();
    this.buffers = new MergedBuffers(capacityFor(this.vertices), this.placements);
    this.mesh = meshOf(this.buffers.geometry, this.style.material, this.bounds);
    this.mesh.castShadow = this.mesh.receiveShadow = true;
    this.style.stage.add(this.mesh);
    this.editsSinceFitted = Infinity;
    this.maskStale = true;
    return this.buffers;
  }

  /** An edit only grows them. They are fitted afresh once there have been as many edits as there are parts. */
  private commitBounds(): void {
    if (this.editsSinceFitted >= this.placements.size) {
      growAround(this.bounds.makeEmpty(), this.placements);
      this.editsSinceFitted = 0;
    } else growAround(this.bounds, this.stale);
    this.mesh?.changed(0, 0);
  }

  private commitMask(buffers: MergedBuffers): void {
    growAround(this.maskBounds.makeEmpty(), this.highlighted);
    if (this.mask) this.mask.visible = this.highlighted.size > 0;
    if (this.highlighted.size === 0) return;
    if (this.maskStale) buffers.mask(this.highlighted);
    this.maskStale = false;
    if (!this.mask) {
      this.mask = meshOf(buffers.maskGeometry, MASK_MATERIAL, this.maskBounds);
      this.style.maskStage.add(this.mask);
    }
    this.mask.changed(0, 0);
  }
}
