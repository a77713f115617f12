import type Rapier from "@dimforge/rapier3d-compat";
import type { Vector3 } from "three";
import { type DebugLines, STEP } from "../../simulation/index.ts";
import { type Dimension, vectorFrom } from "./dimension.ts";
import { GRAVITY } from "./schema.ts";

/** Rapier's world, and all else that holds its memory. */
export class Solver {
  readonly world: Rapier.World;
  /** Set when a collider has come or jumped. Queries learn of that only in a step. */
  isStale = false;
  /** Of the last step, for colliders that ask. The impulse is what the second took. */
  readonly hits: { readonly handles: readonly [number, number]; readonly impulse: Vector3 }[] = [];
  private readonly events: Rapier.EventQueue;

  constructor(
    readonly dimension: Dimension,
    private readonly onTouch: (first: number, second: number, started: boolean) => void,
  ) {
    const { rapier, unit } = dimension;
    this.world = new rapier.World({ x: 0, y: -GRAVITY * unit, z: 0 });
    this.world.lengthUnit = unit;
    this.events = new rapier.EventQueue(true);
  }

  step(seconds = STEP): void {
    const { world } = this;
    world.timestep = seconds;
    // `world.step` also looks through every collider for pieces of soft bodies, which is 20 ms in a large level.
    world.physicsPipeline.step(
      world.gravity,
      world.integrationParameters,
      world.islands,
      world.broadPhase,
      world.narrowPhase,
      world.bodies,
      world.colliders,
      world.softBodies,
      world.impulseJoints,
      world.multibodyJoints,
      world.ccdSolver,
      this.events,
    );
    this.events.drainCollisionEvents(this.onTouch);
    if (seconds > 0) this.hits.length = 0;
    this.events.drainContactForceEvents((event) => {
      const impulse = vectorFrom(event.totalForce()).multiplyScalar(seconds);
      if (seconds > 0) this.hits.push({ handles: [event.collider1(), event.collider2()], impulse });
    });
    this.isStale = false;
  }

  /** A step of no length moves nothing. */
  prepareQueries(): void {
    if (this.isStale) this.step(0);
  }

  debugLines(): DebugLines {
    const { vertices, colors } = this.world.debugRender();
    if (!this.dimension.is2d) return { points: vertices, colors };
    const points = new Float32Array(vertices.length * 1.5);
    for (let point = 0; point < vertices.length / 2; point++)
      points.set(vertices.subarray(point * 2, point * 2 + 2), point * 3);
    return { points, colors };
  }

  dispose(): void {
    this.events.free();
    this.world.free();
  }
}
