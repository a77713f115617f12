import type { Vec3 } from "../../document/index.ts";
import { composeLocal } from "../../scene/index.ts";

// Four quarter turns should give back the very numbers that a node started with. Arithmetic can't promise
// that: 270° comes back as −90°, and a position that swung round a pivot is off in its last digit. So each
// value that a drag leaves behind remembers the few before it, and a result that amounts to one of those is it.
const trails = new WeakMap<Vec3, readonly Vec3[]>();
const LONGEST_TRAIL = 24;

type Alike = (a: Vec3, b: Vec3) => boolean;

export const samePlace: Alike = (a, b) =>
  a.every((value, axis) => Math.abs(value - (b[axis] as number)) < 2e-5);

export const sameTurn: Alike = (a, b) => {
  const other = composeLocal({ rotation: b }).elements;
  return composeLocal({ rotation: a }).elements.every(
    (value, index) => Math.abs(value - (other[index] as number)) < 5e-7,
  );
};

/** `result`, or an earlier value of the same node that it amounts to. */
export function backAlongTrail(start: Vec3, result: Vec3, alike: Alike): Vec3 {
  const trail = [...(trails.get(start) ?? []), start].slice(-LONGEST_TRAIL);
  const earlier = trail.find((value) => alike(value, result));
  if (!earlier) trails.set(result, trail);
  return earlier ?? result;
}
