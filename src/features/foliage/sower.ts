// Space is divided into slots, one for each instance that a kind's density allows, and each slot has one seeded spot.
// So painting again never piles instances up, and the outcome does not depend on how many stamps there were.
import { type Box3, Vector3 } from "three";
import type { SceneTab } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { hashOf, hashToUnit } from "../../scene/index.ts";
import { nameOfKind } from "./component.ts";
import { FoliageDraft, plotAround } from "./foliage-draft.ts";
import { kindsOf, type NumberedKind } from "./foliage-targets.ts";
import { LUCK, plantAt, type Site, Sites } from "./sites.ts";

/** In one stamp or fill. */
const MOST_SLOTS = 2_000_000;
/** Surfaces that are nearly edge on to the rays are left to a stamp that faces them. */
const LEAST_FACING = 0.3;

/** The axis that rays are cast against, with its sign, and the two across it. */
export interface Facing {
  readonly outward: Vector3;
  readonly across: readonly [number, number];
}

/** A terrain is always sown from above, so that density is measured on the map. */
export function facingOf({ normal, isOnTerrain }: Site): Facing {
  const sizes = normal.toArray().map(Math.abs);
  const axis = isOnTerrain ? 1 : sizes.indexOf(Math.max(...sizes));
  const outward = new Vector3().setComponent(axis, Math.sign(normal.getComponent(axis)) || 1);
  return { outward, across: [axis === 0 ? 1 : 0, axis === 2 ? 1 : 2] };
}

export interface Field {
  /** Only its extent across the facing counts. */
  readonly bounds: Box3;
  readonly facing: Facing;
  /** The share of the full density at a spot. */
  weightAt(spot: Vector3): number;
  siteAt(spot: Vector3): Site | undefined;
}

/** One stroke's planting. */
export class Sower {
  readonly draft: FoliageDraft;
  readonly sites: Sites;
  readonly kinds: ReadonlyMap<number, NumberedKind>;
  /** Why the last spot that a filter refused was refused. */
  private refusal: string | undefined;
  private crowded: NumberedKind | undefined;
  /** By seed, so that the stamps that overlap don't cast the same rays again. */
  private readonly tried = new Set<number>();

  constructor(
    tab: SceneTab,
    node: SceneNode,
    private readonly seed: number,
  ) {
    this.draft = new FoliageDraft(tab, node);
    this.sites = new Sites(tab.scene, node);
    this.kinds = new Map(kindsOf(node).map((kind) => [kind.number, kind]));
  }

  get ticked(): NumberedKind[] {
    return [...this.kinds.values()].filter(({ enabled }) => enabled);
  }

  get whyNothing(): string {
    if (this.crowded)
      return `${nameOfKind(this.crowded)} is already as dense here as its density and spacing allow`;
    return this.refusal ?? "The density is too low for so small an area";
  }

  /** Gives how many it planted. */
  sow(field: Field): number {
    return this.ticked.reduce((sum, kind) => sum + this.sowKind(kind, field), 0);
  }

  private sowKind(kind: NumberedKind, field: Field): number {
    const { bounds, facing } = field;
    const side = 10 / Math.sqrt(kind.density);
    const [first, second] = facing.across;
    const slotOf = (corner: Vector3, axis: number): number => Math.floor(corner.getComponent(axis) / side);
    const [left, right] = [slotOf(bounds.min, first), slotOf(bounds.max, first)];
    const [top, bottom] = [slotOf(bounds.min, second), slotOf(bounds.max, second)];
    const slots = (right - left + 1) * (bottom - top + 1);
    if (!(slots <= MOST_SLOTS))
      throw new UserError(
        `That would be about ${slots.toLocaleString("en")} of ${nameOfKind(kind)} at once, and the most is ${MOST_SLOTS.toLocaleString("en")}. Lower its density.`,
      );
    const [spot, salt] = [bounds.getCenter(new Vector3()), hashOf(this.seed, kind.number, first + second)];
    let planted = 0;
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const seed = hashOf(column, row, salt);
        spot.setComponent(first, (column + hashToUnit(seed, LUCK.x)) * side);
        spot.setComponent(second, (row + hashToUnit(seed, LUCK.z)) * side);
        if (hashToUnit(seed, LUCK.rank) >= field.weightAt(spot) || this.tried.has(seed)) continue;
        const site = field.siteAt(spot);
        if (site) this.tried.add(seed);
        if (site && this.plant(kind, seed, site, facing, side)) planted++;
      }
    }
    return planted;
  }

  private plant(kind: NumberedKind, slotSeed: number, site: Site, facing: Facing, side: number): boolean {
    if (!site.isOnTerrain && site.normal.dot(facing.outward) < LEAST_FACING) return false;
    // Floors above each other share their slots, and their instances must still be told apart.
    const seed = site.isOnTerrain
      ? slotSeed
      : hashOf(slotSeed, Math.round(site.position.dot(facing.outward) * 16));
    const refusal = this.sites.refusal(kind, site, hashToUnit(seed, LUCK.layer));
    this.refusal = refusal ?? this.refusal;
    if (refusal !== undefined) return false;
    if (this.isCrowded(kind, site.position, facing, side)) {
      this.crowded = kind;
      return false;
    }
    this.draft.add(plantAt(kind, kind.number, seed, site));
    return true;
  }

  private isCrowded(
    kind: NumberedKind,
    position: Vector3,
    { across, outward }: Facing,
    side: number,
  ): boolean {
    const other = new Vector3();
    const sharesSlot = (axis: number): boolean =>
      Math.floor(other.getComponent(axis) / side) === Math.floor(position.getComponent(axis) / side);
    return this.draft.some(plotAround(position, Math.max(side, kind.spacing)), (plants, index) => {
      const number = plants.kindOf(index);
      other.set(plants.coordinate(index, 0), plants.coordinate(index, 1), plants.coordinate(index, 2));
      if (
        other.distanceToSquared(position) <
        Math.min(kind.spacing, this.kinds.get(number)?.spacing ?? 0) ** 2
      )
        return true;
      if (number !== kind.number) return false;
      return (
        across.every(sharesSlot) && Math.abs(other.dot(outward) - position.dot(outward)) < Math.min(side, 2)
      );
    });
  }
}
