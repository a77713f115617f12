import type Rapier from "@dimforge/rapier3d-compat";
import { Vector3 } from "three";
import type { SimulatedBody } from "./body.ts";
import { type Colliders, groupsOf, type Piece } from "./colliders.ts";
import { vectorFrom } from "./dimension.ts";
import type { Solver } from "./solver.ts";

export interface Obstacle {
  /** How much of the motion comes before it. */
  readonly share: number;
  readonly point: Vector3;
  /** Away from the obstacle. */
  readonly normal: Vector3;
  readonly body: SimulatedBody | undefined;
}

interface Probe {
  readonly shape: Rapier.Shape;
  readonly offset: Vector3;
  readonly rotation: Rapier.Rotation;
  readonly groups: number;
}

const DOWN = new Vector3(0, -1, 0);

/** Asks what a body's solid colliders would meet if it stood somewhere else. */
export class Sweeper {
  /** The side of a cube, or a square, as large as the body. */
  readonly reach: number;
  private readonly probes: Probe[];

  constructor(
    private readonly body: SimulatedBody,
    private readonly solver: Solver,
    private readonly colliders: Colliders,
  ) {
    const { turn } = body.target;
    const probesOf = ({ parts, placement, settings }: Piece): Probe[] =>
      parts.map(({ collider, centre }) => ({
        shape: collider.shape,
        offset: placement.toWorld(centre).applyQuaternion(turn),
        rotation: solver.dimension.rotation(turn.clone().multiply(placement.turn)),
        groups: groupsOf(settings),
      }));
    const solids = colliders.solidsOf(body);
    const volume = solids
      .flatMap(({ parts }) => parts)
      .reduce((sum, { collider }) => sum + collider.volume(), 0);
    this.probes = solids.flatMap(probesOf);
    this.reach = volume ** (solver.dimension.is2d ? 1 / 2 : 1 / 3) || solver.dimension.unit;
  }

  /** The first thing that comes within `gap` along the way. */
  cast(from: Vector3, motion: Vector3, gap: number): Obstacle | undefined {
    const length = motion.length();
    if (length === 0) return undefined;
    const direction = motion.clone().divideScalar(length);
    let first: Obstacle | undefined;
    for (const { shape, offset, rotation, groups } of this.probes) {
      const start = from.clone().add(offset);
      const hit = this.solver.world.castShape(
        start,
        rotation,
        direction,
        shape,
        gap,
        length,
        false,
        this.solidsOnly,
        groups,
        undefined,
        this.body.rigid,
      );
      if (!hit || hit.time_of_impact / length >= (first?.share ?? Infinity)) continue;
      const { body } = this.colliders.byHandle.get(hit.collider.handle) ?? {};
      first = {
        share: hit.time_of_impact / length,
        point: vectorFrom(hit.witness1),
        normal: vectorFrom(hit.normal1),
        body,
      };
    }
    return first;
  }

  /** Moves a position out of what it overlaps, to `gap` away. Dynamic bodies give way by themselves. */
  pushOut(position: Vector3, gap: number): void {
    const flags = this.solidsOnly | this.solver.dimension.rapier.QueryFilterFlags.EXCLUDE_DYNAMIC;
    for (const { shape, offset, rotation, groups } of this.probes) {
      const met: Rapier.Collider[] = [];
      const centre = (): Vector3 => position.clone().add(offset);
      const note = (collider: Rapier.Collider): boolean => met.push(collider) > 0;
      this.solver.world.intersectionsWithShape(
        centre(),
        rotation,
        shape,
        note,
        flags,
        groups,
        undefined,
        this.body.rigid,
      );
      // Feet that are exactly on a floor give no reliable normal, and are best just lifted off it.
      if (met.length > 0) position.y += gap;
      for (const collider of met) {
        const contact = collider.contactShape(shape, centre(), rotation, gap);
        if (contact && contact.distance < gap / 2)
          position.addScaledVector(vectorFrom(contact.normal1), gap - contact.distance);
      }
    }
  }

  /** The normal of the surface that lies within `depth` below a point. */
  surfaceBelow(point: Vector3, depth: number): Vector3 | undefined {
    const { world, dimension } = this.solver;
    const ray = new dimension.rapier.Ray(point, DOWN);
    const hit = world.castRayAndGetNormal(
      ray,
      depth,
      true,
      this.solidsOnly,
      this.probes[0]?.groups,
      undefined,
      this.body.rigid,
    );
    return hit && hit.timeOfImpact > 0 ? vectorFrom(hit.normal) : undefined;
  }

  private get solidsOnly(): Rapier.QueryFilterFlags {
    return this.solver.dimension.rapier.QueryFilterFlags.EXCLUDE_SENSORS;
  }
}
