// Coordinates that follow the world make a mesh of each placement. A texture is worth that. A pattern that only
// marks lengths is not, past a point: it would cost a large repeat its one mesh, and with that its instancing.
import { Matrix4 } from "three";
import type { GltfProjection } from "../../project/index.ts";
import type { BakedPart } from "./bake-part.ts";
import { listNames } from "./list-names.ts";
import { projectUvs } from "./project-uvs.ts";

const MOST_PLACEMENTS = 32;
/** Placements that differ by less than one part in this many are one. */
const FINENESS = 10_000;
const OWN_AXES = new Matrix4();

/** The copies of one part that have one projection. */
interface Copies {
  readonly name: string;
  readonly byPlacement: Map<string, BakedPart | undefined>;
}

function placementKey({ elements }: Matrix4, period: number | undefined): string {
  const steps = elements.map((value) => Math.round(value * FINENESS));
  if (period === undefined) return steps.join();
  const length = period * FINENESS;
  return steps.map((value, index) => (index < 12 ? value : ((value % length) + length) % length)).join();
}

function areTooMany({ byPlacement }: Copies, { period }: GltfProjection): boolean {
  return period !== undefined && byPlacement.size > MOST_PLACEMENTS;
}

/** Projects parts, each once for the placements that look alike. Every copy is expected before any is asked for. */
export class ProjectedParts {
  private readonly copies = new Map<GltfProjection, Map<BakedPart, Copies>>();
  private readonly unaligned = new Set<string>();

  expect(part: BakedPart, projection: GltfProjection, world: Matrix4, name: string): void {
    const byPart = this.copies.get(projection) ?? new Map<BakedPart, Copies>();
    const copies = byPart.get(part) ?? { name, byPlacement: new Map() };
    this.copies.set(projection, byPart.set(part, copies));
    if (!areTooMany(copies, projection))
      copies.byPlacement.set(placementKey(world, projection.period), undefined);
  }

  at(part: BakedPart, projection: GltfProjection, world: Matrix4): BakedPart {
    const copies = this.copies.get(projection)?.get(part) as Copies;
    const share = areTooMany(copies, projection);
    if (share) this.unaligned.add(copies.name);
    const key = share ? "shared" : placementKey(world, projection.period);
    const projected = copies.byPlacement.get(key) ?? projectUvs(part, projection, share ? OWN_AXES : world);
    copies.byPlacement.set(key, projected);
    return projected;
  }

  losses(): string[] {
    if (this.unaligned.size === 0) return [];
    return [
      `The many copies of ${listNames([...this.unaligned])} share a mesh, so their grid follows their own axes and scale, and not the world's.`,
    ];
  }
}
