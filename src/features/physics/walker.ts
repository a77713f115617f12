// Walking is built from sweeps. A stride goes up a little, across and down again, so it never drags over the floor's
// seams, and one that is blocked is tried again from a step higher. A round foot rests on the edges of stairs, where
// the contact looks too steep to stand on, so the surface just behind the edge decides. That is what lets it climb
// treads of any depth at full speed.
import { MathUtils, Vector3 } from "three";
import { type SlideResult, STEP } from "../../simulation/index.ts";
import type { SimulatedBody } from "./body.ts";
import { vectorFrom } from "./dimension.ts";
import type { Obstacle, Sweeper } from "./sweeper.ts";

export interface Gait {
  readonly stepHeight: number;
  /** In degrees. */
  readonly maxSlope: number;
}

/** Where it stands. */
export interface Footing {
  readonly height: number;
  /** On a kinematic body: the point that it stands on, in that body's space and as it then lay in the world. */
  readonly ride?: { readonly body: SimulatedBody; readonly local: Vector3; readonly world: Vector3 };
}

interface Way {
  readonly end: Vector3;
  readonly walls: readonly Obstacle[];
  readonly floor?: Obstacle | undefined;
}

/** Shares of the body's size: the gap kept to a floor, and the longest stride. Walls are kept twice as far. */
const GAP = 0.01;
const STRIDE = 0.12;
const MOST_STRIDES = 32;
const MOST_SLIDES = 4;
/** In newtons. */
const PUSH = 800;
/** In kilograms. A lighter body is pushed along, and not stepped on. */
const LIGHTEST_STEP = 40;

const up = (height: number): Vector3 => new Vector3(0, height, 0);

/** One move of a kinematic body. */
export class Walker {
  private readonly gap: number;
  private readonly leastFloorNormal: number;
  private readonly pushed = new Set<SimulatedBody>();
  private onCeiling = false;

  constructor(
    private readonly sweeper: Sweeper,
    private readonly gait: Gait,
    private readonly unit: number,
    public footing: Footing | undefined,
  ) {
    this.gap = sweeper.reach * GAP;
    this.leastFloorNormal = Math.cos(MathUtils.degToRad(Math.min(gait.maxSlope + 0.5, 89)));
  }

  /** Changes `position`. */
  move(position: Vector3, motion: Vector3): SlideResult {
    this.ride(position);
    this.sweeper.pushOut(position, this.gap);
    const start = position.clone();
    const across = motion.clone().setY(0);
    if (motion.y > 0) this.footing = undefined;
    const wasStanding = this.footing !== undefined;
    const strides = MathUtils.clamp(
      Math.ceil(across.length() / (this.sweeper.reach * STRIDE)),
      1,
      MOST_STRIDES,
    );
    for (let count = 0; count < strides; count++) {
      const stride = across.clone().divideScalar(strides);
      const way = this.footing ? this.stride(position, stride, this.footing) : this.slide(position, stride);
      for (const wall of way.walls) this.push(wall, across);
      position.copy(way.end);
      this.stand(way.floor);
    }
    if (!wasStanding || !this.footing) this.moveVertically(position, motion.y);
    // Sweeps are a little inexact, which must not shake a body that stands still.
    else if (across.lengthSq() === 0 && position.distanceTo(start) < this.gap / 4) position.copy(start);
    return {
      moved: position.clone().sub(start),
      onFloor: this.footing !== undefined,
      onCeiling: this.onCeiling,
    };
  }

  private ride(position: Vector3): void {
    const ride = this.footing?.ride;
    if (!this.footing || !ride?.body.isAlive) return;
    const shift = ride.body.current.toWorld(ride.local).sub(ride.world);
    position.y += shift.y;
    this.footing = { height: this.footing.height + shift.y };
    position.copy(this.slide(position.add(up(this.gap * 2)), shift.setY(0)).end).sub(up(this.gap * 2));
  }

  private stand(floor: Obstacle | undefined): void {
    const body = floor?.body?.type === "kinematic" ? floor.body : undefined;
    this.footing = floor && {
      height: floor.point.y,
      ...(body && { ride: { body, local: body.current.toLocal(floor.point), world: floor.point } }),
    };
  }

  private stride(from: Vector3, motion: Vector3, footing: Footing): Way {
    const low = this.hop(from, motion, this.gap * 2);
    const isLight = ({ body }: Obstacle): boolean =>
      body?.type === "dynamic" && body.rigid.mass() < LIGHTEST_STEP;
    if (low.walls.length === 0 || low.walls.some(isLight)) return low;
    const progress = ({ end }: Way): number => end.clone().sub(from).dot(motion);
    // The lower try is for a step under a low lintel.
    for (const lift of [this.gait.stepHeight, this.gait.stepHeight / 2]) {
      const high = this.hop(from, motion, lift + this.gap * 2);
      const rise = (high.floor?.point.y ?? Infinity) - footing.height;
      if (
        rise <= this.gait.stepHeight + this.gap &&
        progress(high) > progress(low) + motion.lengthSq() * 0.01
      )
        return high;
    }
    return low;
  }

  /** Up by `lift`, across, and down onto a floor that is no more than a step below where it began. */
  private hop(from: Vector3, motion: Vector3, lift: number): Way {
    const risen = lift * (this.sweeper.cast(from, up(lift), this.gap)?.share ?? 1);
    const { end, walls } = this.slide(from.clone().add(up(risen)), motion);
    const downhill = motion.length() * Math.tan(Math.acos(this.leastFloorNormal));
    const drop = risen + this.gait.stepHeight + downhill + this.gap * 2;
    const below = this.sweeper.cast(end, up(-drop), this.gap);
    const floor = below && this.isFloor(below) ? below : undefined;
    const fall = drop * (below?.share ?? 1);
    end.y -= floor ? fall : Math.min(risen, fall);
    return { end, walls, floor };
  }

  /** Goes level, along walls and up floors. */
  private slide(from: Vector3, motion: Vector3): Way {
    const end = from.clone();
    const rest = motion.clone();
    const walls: Obstacle[] = [];
    for (let slide = 0; slide < MOST_SLIDES && rest.dot(motion) > 0; slide++) {
      // Each try may go a little closer, or it would catch on the wall that it runs along.
      const hit = this.sweeper.cast(end, rest, this.gap * (2 - slide * 0.2));
      end.addScaledVector(rest, hit?.share ?? 1);
      if (!hit) break;
      rest.multiplyScalar(1 - hit.share);
      const { normal } = hit;
      if (normal.y >= this.leastFloorNormal) rest.y -= Math.min(rest.dot(normal), 0) / normal.y;
      else {
        walls.push(hit);
        const level = normal.clone().setY(0).normalize();
        rest.setY(0).addScaledVector(level, -Math.min(rest.dot(level), 0) * 1.001);
      }
    }
    return { end, walls };
  }

  /** Rises or falls, and slips down what is too steep to stand on. */
  private moveVertically(position: Vector3, height: number): void {
    const rest = up(height);
    for (let slide = 0; slide < MOST_SLIDES; slide++) {
      const hit = this.sweeper.cast(position, rest, this.gap * (1 - slide * 0.2));
      position.addScaledVector(rest, hit?.share ?? 1);
      if (!hit) return;
      this.onCeiling = height > 0 && hit.normal.y < -0.5;
      // What wedges it between two steep faces holds it up as a floor does.
      if (height < 0 && (this.isFloor(hit) || slide === MOST_SLIDES - 1)) this.stand(hit);
      if (this.onCeiling || this.footing) return;
      rest.multiplyScalar(1 - hit.share).projectOnPlane(hit.normal);
    }
  }

  private isFloor({ normal, point }: Obstacle): boolean {
    if (normal.y >= this.leastFloorNormal) return true;
    if (normal.y < 0.01) return false;
    const behind = normal
      .clone()
      .setY(0)
      .setLength(-this.gap * 2)
      .add(point)
      .add(up(this.gap * 2));
    return (this.sweeper.surfaceBelow(behind, this.gap * 5)?.y ?? 0) >= this.leastFloorNormal;
  }

  /** Brings a dynamic body up to the walker's speed, as far as a person's strength goes. */
  private push({ body, normal }: Obstacle, motion: Vector3): void {
    if (body?.type !== "dynamic" || this.pushed.has(body)) return;
    this.pushed.add(body);
    const way = normal.clone().setY(0).normalize().negate();
    const lacking = motion.dot(way) / STEP - vectorFrom(body.rigid.linvel()).dot(way);
    const impulse = Math.min(lacking * body.rigid.mass(), PUSH * this.unit * STEP);
    if (impulse > 0) body.rigid.applyImpulse(way.multiplyScalar(impulse), true);
  }
}
