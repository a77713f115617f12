import { type Box3, type BufferGeometry, Group, Scene as Stage } from "three";
import { type MeshPart, NO_PARTS, type Picture, type SceneNode } from "../scene/index.ts";
import { canMerge } from "./baked-vertices.ts";
import { Batch } from "./batch.ts";
import { type Chunk, Placement } from "./chunk.ts";
import { DeformedMeshes } from "./deformed-meshes.ts";
import { isMirrored } from "./instance-mesh.ts";
import type { MaterialSlot, SceneMaterials } from "./materials.ts";
import { MergeablePlacement } from "./merged-buffers.ts";
import { type Instancer, Merger } from "./merger.ts";
import type { PartStyles } from "./part-styles.ts";
import type { PictureLook } from "./picture-look.ts";
import type { StackedPicture } from "./picture-run.ts";
import { PictureStack } from "./picture-stack.ts";

function batchOf(placement: Placement): Batch {
  return placement.chunk?.style as Batch;
}

/** A part that is a picture is drawn by the stack, and is in no chunk. */
class PicturePlacement extends Placement implements StackedPicture {
  run: StackedPicture["run"] = undefined;

  get picture(): Picture {
    return this.part.picture as Picture;
  }

  affine(): Float64Array {
    return this.node.partAffine(this.part);
  }
}

/** Draws the parts of any number of nodes as instances or merged, with no three.js object for each. */
export class Batches implements Instancer {
  readonly stage = new Group();
  /** The highlighted instances, in white. */
  readonly maskStage = new Stage();
  readonly pictures: PictureStack;
  readonly deformed: DeformedMeshes;
  /** Nodes that something else draws. Call `update` after adding one. */
  readonly withheld = new Set<SceneNode>();
  private readonly merger = new Merger(this);
  private readonly byGeometry = new Map<BufferGeometry, Map<MaterialSlot, [Batch?, Batch?]>>();
  private readonly bySlot: (Placement | undefined)[] = [];
  private readonly touched = new Set<Chunk>();
  private readonly withHighlights = new Set<Chunk>();

  constructor(
    private readonly materials: SceneMaterials,
    private readonly styles: PartStyles,
    look: PictureLook,
    readonly restyled: () => void,
  ) {
    this.pictures = new PictureStack(look, this.stage, this.maskStage);
    this.deformed = new DeformedMeshes(materials, this.stage, this.maskStage, restyled);
  }

  touch(chunk: Chunk): void {
    this.touched.add(chunk);
  }

  addInstance(placement: Placement): void {
    this.batchFor(placement).add(placement);
  }

  removeInstance(placement: Placement): void {
    batchOf(placement).remove(placement);
  }

  /** Call this when a node is new, or its matrix, parts or visibility may have changed. True if it was not drawn before. */
  update(node: SceneNode): boolean {
    const isWithheld = this.withheld.size > 0 && this.withheld.has(node);
    const isDrawn = !node.hidden && (!isWithheld || node.parts[0]?.deformation);
    const all = isDrawn ? this.styles.partsOf(node) : NO_PARTS;
    if (!all[0]?.deformation) {
      if (!this.deformed.isEmpty) this.deformed.remove(node);
      return this.updateRigid(node, all);
    }
    const appeared = this.deformed.show(
      node,
      all.filter((part) => part.deformation),
    );
    return (
      this.updateRigid(node, isWithheld ? NO_PARTS : all.filter((part) => !part.deformation)) || appeared
    );
  }

  private updateRigid(node: SceneNode, parts: readonly MeshPart[]): boolean {
    const first = this.bySlot[node.slot];
    if (first && hasSameParts(first, parts)) {
      for (let placement: Placement | undefined = first; placement; placement = placement.next)
        this.move(placement);
      return false;
    }
    if (first) this.removeRigid(node);
    if (parts.length === 0 || parts.some(({ bulk }) => bulk)) return false;
    let list: Placement | undefined;
    for (let index = parts.length - 1; index >= 0; index--) {
      const part = parts[index] as MeshPart;
      list = this.placementOf(node, part, list);
      list.highlighted = first?.highlighted ?? false;
      if (part.picture) this.pictures.add(list as PicturePlacement);
      else if (list instanceof MergeablePlacement) this.merger.add(list);
      else this.addInstance(list);
    }
    while (this.bySlot.length < node.slot) this.bySlot.push(undefined);
    this.bySlot[node.slot] = list;
    return first === undefined;
  }

  remove(node: SceneNode): void {
    this.deformed.remove(node);
    this.removeRigid(node);
  }

  private removeRigid(node: SceneNode): void {
    const first = this.bySlot[node.slot];
    if (first?.node !== node) return;
    for (let placement: Placement | undefined = first; placement; placement = placement.next) {
      if (placement.part.picture) this.pictures.remove(placement as PicturePlacement);
      else if (placement instanceof MergeablePlacement) this.merger.remove(placement);
      else this.removeInstance(placement);
    }
    this.bySlot[node.slot] = undefined;
  }

  highlight(node: SceneNode, highlighted: boolean): void {
    if (!this.deformed.isEmpty) this.deformed.highlight(node, highlighted);
    for (let placement = this.bySlot[node.slot]; placement?.node === node; placement = placement.next) {
      if (placement.part.picture) {
        placement.highlighted = highlighted;
        this.pictures.rewrite(placement as PicturePlacement);
      } else if (placement.chunk) placement.chunk.highlight(placement, highlighted);
      else this.merger.highlight(placement as MergeablePlacement, highlighted);
    }
  }

  /** The world box of all that is highlighted, as of the last `commit`. */
  highlightBounds(): Box3 {
    const bounds = this.pictures.highlightBounds();
    for (const chunk of this.withHighlights) bounds.union(chunk.maskBounds);
    this.merger.growAroundHighlights(bounds);
    this.deformed.growAroundHighlights(bounds);
    return bounds;
  }

  /** Call this when materials were changed in place. */
  restyle(): void {
    for (const batch of this.all()) batch.restyle();
    this.merger.restyle();
    this.deformed.restyle();
  }

  /** Writes the edits since the last call into the buffers. */
  commit(): void {
    this.merger.commit();
    // A set visits what is added while it is being visited, so the halves of a split chunk come round too.
    for (const chunk of this.touched) {
      const batch = chunk.style as Batch;
      batch.splitIfFull(chunk);
      chunk.commit();
      if (chunk.hasHighlights) this.withHighlights.add(chunk);
      else this.withHighlights.delete(chunk);
      if (batch.count === 0) this.drop(batch);
    }
    this.touched.clear();
    this.pictures.commit();
  }

  dispose(): void {
    for (const batch of [...this.all()]) this.drop(batch);
    this.merger.dispose();
    this.deformed.dispose();
    this.pictures.dispose();
  }

  private *all(): Iterable<Batch> {
    for (const byMaterial of this.byGeometry.values()) {
      for (const pair of byMaterial.values()) for (const batch of pair) if (batch) yield batch;
    }
  }

  private placementOf(node: SceneNode, part: MeshPart, next: Placement | undefined): Placement {
    if (part.picture) return new PicturePlacement(node, part, next);
    if (!canMerge(part)) return new Placement(node, part, next);
    return new MergeablePlacement(node, part, next, this.materials.slotFor(part.material));
  }

  private move(placement: Placement): void {
    if (placement.part.picture) this.pictures.rewrite(placement as PicturePlacement);
    else if (placement.chunk) this.moveInstance(placement);
    else this.merger.move(placement as MergeablePlacement);
  }

  private moveInstance(placement: Placement): void {
    const batch = batchOf(placement);
    if (batch.mirrored === isMirrored(placement.node, placement.part)) batch.move(placement);
    else {
      batch.remove(placement);
      this.addInstance(placement);
    }
  }

  private batchFor({ node, part }: Placement): Batch {
    const slot = this.materials.slotFor(part.material);
    const mirrored = isMirrored(node, part);
    const known = this.byGeometry.get(part.geometry)?.get(slot)?.[mirrored ? 1 : 0];
    if (known) return known;
    const byMaterial = this.byGeometry.get(part.geometry) ?? new Map<MaterialSlot, [Batch?, Batch?]>();
    const pair = byMaterial.get(slot) ?? [];
    const batch = new Batch(part.geometry, slot, mirrored, this);
    pair[mirrored ? 1 : 0] = batch;
    this.byGeometry.set(part.geometry, byMaterial.set(slot, pair));
    return batch;
  }

  private drop(batch: Batch): void {
    const byMaterial = this.byGeometry.get(batch.geometry);
    const pair = byMaterial?.get(batch.slot);
    if (!byMaterial || pair?.[batch.mirrored ? 1 : 0] !== batch) return;
    batch.dispose();
    pair[batch.mirrored ? 1 : 0] = undefined;
    if (!pair[0] && !pair[1]) byMaterial.delete(batch.slot);
    if (byMaterial.size > 0) return;
    this.byGeometry.delete(batch.geometry);
    // This frees only the GPU's copy. If another scene still draws the geometry, three sends it again.
    batch.geometry.dispose();
  }
}

function hasSameParts(first: Placement, parts: readonly MeshPart[]): boolean {
  let index = 0;
  for (let placement: Placement | undefined = first; placement; placement = placement.next) {
    if (placement.part !== parts[index++]) return false;
  }
  return index === parts.length;
}
