import type { Vec3 } from "../../document/index.ts";

function turnsLeft(first: Vec3, second: Vec3, third: Vec3): boolean {
  return (second[0] - first[0]) * (third[2] - first[2]) > (second[2] - first[2]) * (third[0] - first[0]);
}

function halfOutline(sorted: readonly Vec3[]): Vec3[] {
  const kept: Vec3[] = [];
  for (const point of sorted) {
    while (kept.length > 1 && !turnsLeft(kept.at(-2) as Vec3, kept.at(-1) as Vec3, point)) kept.pop();
    kept.push(point);
  }
  return kept.slice(0, -1);
}

/** The convex outline of some points, as seen from above. */
export function footprintOf(points: readonly Vec3[]): Vec3[] {
  const sorted = points.toSorted((first, second) => first[0] - second[0] || first[2] - second[2]);
  return [...halfOutline(sorted), ...halfOutline(sorted.toReversed())];
}
