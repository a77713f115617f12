import { MathUtils, type Ray, Vector3 } from "three";
import type { Ground } from "./ground.ts";

export interface GroundHit {
  readonly point: Vector3;
  readonly normal: Vector3;
}

/** Keeps a flat terrain's box from having no inside. */
const SKIN = 1e-3;

/** The distances between which a ray is within the terrain's box. */
function spanIn({ bounds }: Ground, { origin, direction }: Ray): [number, number] {
  let [enter, leave] = [0, Infinity];
  for (const axis of ["x", "y", "z"] as const) {
    const skin = axis === "y" ? SKIN : 0;
    const [low, high] = [bounds.min[axis] - skin - origin[axis], bounds.max[axis] + skin - origin[axis]];
    if (direction[axis] === 0) {
      if (low > 0 || high < 0) return [1, 0];
      continue;
    }
    const [first, second] = [low / direction[axis], high / direction[axis]];
    [enter, leave] = [Math.max(enter, Math.min(first, second)), Math.min(leave, Math.max(first, second))];
  }
  return [enter, leave];
}

/**
 * Where a ray first goes down through the ground. It walks from one side of a triangle to the next, between which the
 * ray's height over the ground is a straight line, so no ray can slip between two triangles.
 */
export function raycastGround(ground: Ground, ray: Ray, { fillsHoles = false } = {}): GroundHit | undefined {
  const [enter, leave] = spanIn(ground, ray);
  if (!(enter <= leave) || leave === Infinity) return undefined;
  const point = new Vector3();
  const clearanceAt = (distance: number): number =>
    ray.at(distance, point).y - ground.heightAt(point.x, point.z);
  const [column, row] = [ground.columnAt(ray.origin.x), ground.rowAt(ray.origin.z)];
  const [perColumn, perRow] = [ray.direction.x / ground.cellWidth, ray.direction.z / ground.cellDepth];
  // The three sets of lines that the triangles' sides lie on.
  const lines = [
    crossings(column, perColumn, enter),
    crossings(row, perRow, enter),
    crossings(column + row, perColumn + perRow, enter),
  ] as const;
  for (let from = enter, before = clearanceAt(enter); from < leave; ) {
    const to = Math.min(lines[0].next, lines[1].next, lines[2].next, leave);
    for (const line of lines) if (line.next <= to) line.next += line.step;
    const after = clearanceAt(to);
    if (before >= 0 && after <= 0 && before !== after) {
      ray.at(MathUtils.lerp(from, to, before / (before - after)), point);
      if (fillsHoles || !ground.isHoleAt(point.x, point.z))
        return {
          point: point.setY(ground.heightAt(point.x, point.z)),
          normal: ground.normalAt(point.x, point.z),
        };
    }
    [from, before] = [to, after];
  }
  return undefined;
}

/** The distance at which `start + rate × distance` is next a whole number, and that from one to the next. */
function crossings(start: number, rate: number, from: number): { next: number; readonly step: number } {
  if (Math.abs(rate) < 1e-12) return { next: Infinity, step: Infinity };
  const here = start + rate * from;
  const whole = rate > 0 ? Math.floor(here) + 1 : Math.ceil(here) - 1;
  return { next: from + (whole - here) / rate, step: 1 / Math.abs(rate) };
}
