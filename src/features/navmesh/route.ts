import type { Vector3 } from "three";
import type { NavPath } from "../../simulation/index.ts";

/** In metres. */
const THERE = 1e-4;

/** The point at a share of the way over a link. The arc rises further on a slant, to clear the higher ledge. */
export function pointOnLink(start: Vector3, end: Vector3, share: number, jumpHeight: number): Vector3 {
  const point = start.clone().lerp(end, share);
  const rise = jumpHeight > 0 ? jumpHeight + Math.abs(end.y - start.y) / 3 : 0;
  return point.setY(point.y + 4 * rise * share * (1 - share));
}

/** A path, and how far along it an agent is. */
export class Route {
  readonly isComplete: boolean;
  remaining: number;
  private readonly points: readonly Vector3[];
  private readonly links: ReadonlySet<number>;
  private leg = 0;
  private along = 0;

  /** An agent that stands beside the mesh first walks onto it. */
  constructor(path: NavPath, position: Vector3) {
    this.points = [position, ...path.points];
    this.links = new Set(path.links.map((index) => index + 1));
    this.isComplete = path.complete;
    this.remaining = path.length + position.distanceTo(path.points[0] as Vector3);
  }

  get isOnLink(): boolean {
    return this.links.has(this.leg) && this.along > 0;
  }

  isWithin(margin: number): boolean {
    return !this.isOnLink && this.remaining <= margin + THERE;
  }

  /** Goes on until `margin` is left, but never stops on a link. It pauses at a link's end, where plans may change. */
  advance(distance: number, margin: number, jumpHeight: number): Vector3 {
    let allowed = distance;
    for (;;) {
      const [start, end] = this.points.slice(this.leg, this.leg + 2) as [Vector3, Vector3?];
      if (!end) {
        this.remaining = 0;
        return start;
      }
      const [length, isLink] = [start.distanceTo(end), this.links.has(this.leg)];
      const room = isLink && !this.isWithin(margin) ? Infinity : Math.max(0, this.remaining - margin);
      const wanted = Math.min(allowed, room);
      const gone = Math.min(wanted, length - this.along);
      this.remaining -= gone;
      allowed -= gone;
      this.along += gone;
      if (length - this.along > THERE)
        return pointOnLink(start, end, this.along / length, isLink ? jumpHeight : 0);
      this.leg++;
      this.along = 0;
      if (isLink) return end;
    }
  }
}
