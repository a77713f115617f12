import type { Box3, BufferGeometry, Material } from "three";
import type { Dispose } from "../plugin/index.ts";
import { isWorthCopying } from "./baked-vertices.ts";
import type { BatchOwner } from "./batch.ts";
import type { Placement } from "./chunk.ts";
import { traitsOf } from "./material-inputs.ts";
import type { MaterialSlot } from "./materials.ts";
import { MergedBatch } from "./merged-batch.ts";
import type { MergeablePlacement } from "./merged-buffers.ts";

/** Draws the mergeable parts that are better not merged. */
export interface Instancer extends BatchOwner {
  addInstance(placement: Placement): void;
  removeInstance(placement: Placement): void;
}

/** The mergeable parts that wear one material, whether they are merged or not. */
interface Wearers {
  readonly placements: Set<MergeablePlacement>;
  readonly batch: MergedBatch;
  readonly stopFollowing: Dispose;
  areApart: boolean;
}

/**
 * Decides which mergeable parts are merged: not those whose geometry is large or much shared, and not those whose
 * material keeps them apart. It decides at `commit`, when all the copies of a geometry are known.
 */
export class Merger {
  private readonly byGeometry = new Map<BufferGeometry, Set<MergeablePlacement>>();
  private readonly byMaterial = new Map<MaterialSlot, Wearers>();
  private readonly undecided = new Set<MergeablePlacement>();

  constructor(private readonly instancer: Instancer) {}

  add(placement: MergeablePlacement): void {
    const { geometry } = placement.part;
    const copies = this.byGeometry.get(geometry) ?? new Set();
    this.byGeometry.set(geometry, copies.add(placement));
    this.wearersOf(placement.slot).placements.add(placement);
    this.undecided.add(placement);
    if (isAtLimit(geometry, copies.size - 1)) this.reconsider(copies);
  }

  remove(placement: MergeablePlacement): void {
    const { geometry } = placement.part;
    this.withdraw(placement);
    this.undecided.delete(placement);
    this.wearersOf(placement.slot).placements.delete(placement);
    const copies = this.byGeometry.get(geometry);
    copies?.delete(placement);
    if (!copies?.size) this.byGeometry.delete(geometry);
    else if (isAtLimit(geometry, copies.size)) this.reconsider(copies);
  }

  /** This and `highlight` are for a placement that is in no chunk of instances. */
  move(placement: MergeablePlacement): void {
    this.wearersOf(placement.slot).batch.move(placement);
  }

  highlight(placement: MergeablePlacement, highlighted: boolean): void {
    if (placement.highlighted === highlighted) return;
    placement.highlighted = highlighted;
    this.wearersOf(placement.slot).batch.followHighlight(placement);
  }

  growAroundHighlights(bounds: Box3): void {
    for (const { batch } of this.byMaterial.values()) batch.growAroundHighlights(bounds);
  }

  /** Call this when materials were changed in place. */
  restyle(): void {
    for (const wearers of this.byMaterial.values()) this.follow(wearers);
  }

  /** It may add and remove instances, so commit those after it. */
  commit(): void {
    for (const placement of this.undecided) this.decide(placement);
    this.undecided.clear();
    for (const [slot, wearers] of this.byMaterial) {
      if (wearers.placements.size > 0) wearers.batch.commit();
      else this.drop(slot, wearers);
    }
  }

  dispose(): void {
    for (const [slot, wearers] of this.byMaterial) this.drop(slot, wearers);
  }

  private decide(placement: MergeablePlacement): void {
    const { geometry } = placement.part;
    const { batch, areApart } = this.wearersOf(placement.slot);
    const merges = !areApart && isWorthCopying(geometry, this.byGeometry.get(geometry)?.size ?? 1);
    if (merges ? batch.has(placement) : placement.chunk) return;
    this.withdraw(placement);
    if (merges) batch.add(placement);
    else this.instancer.addInstance(placement);
  }

  private withdraw(placement: MergeablePlacement): void {
    if (placement.chunk) this.instancer.removeInstance(placement);
    else this.wearersOf(placement.slot).batch.remove(placement);
  }

  private reconsider(placements: Iterable<MergeablePlacement>): void {
    for (const placement of placements) this.undecided.add(placement);
  }

  private follow(wearers: Wearers): void {
    const { batch, placements } = wearers;
    batch.restyle();
    const areApart = keepsApart(batch.material);
    if (wearers.areApart !== areApart) this.reconsider(placements);
    wearers.areApart = areApart;
  }

  private wearersOf(slot: MaterialSlot): Wearers {
    return this.byMaterial.get(slot) ?? this.startFollowing(slot);
  }

  private startFollowing(slot: MaterialSlot): Wearers {
    const wearers: Wearers = {
      placements: new Set(),
      batch: new MergedBatch(slot, this.instancer.stage, this.instancer.maskStage),
      areApart: keepsApart(slot.value),
      stopFollowing: slot.subscribe(() => {
        this.follow(wearers);
        this.instancer.restyled();
      }),
    };
    this.byMaterial.set(slot, wearers);
    return wearers;
  }

  private drop(slot: MaterialSlot, { batch, stopFollowing }: Wearers): void {
    stopFollowing();
    batch.dispose();
    this.byMaterial.delete(slot);
  }
}

/** Blended parts must be sorted one by one, and a merged vertex knows only its place in the world. */
function keepsApart(material: Material): boolean {
  return material.transparent || traitsOf(material).readsLocalPosition === true;
}

/** True if this many copies are merged, and one more would not be. */
function isAtLimit(geometry: BufferGeometry, copies: number): boolean {
  return isWorthCopying(geometry, copies) && !isWorthCopying(geometry, copies + 1);
}
