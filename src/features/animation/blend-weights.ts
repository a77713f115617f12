import type { Vec2 } from "../../document/index.ts";

/**
 * How much of each point's clip a place gets. They add up to 1, and a place on a point gets that alone. Each point's
 * weight falls evenly to nothing on the way to each other point, so points on a line blend with their two neighbours.
 */
export function blendWeights(points: readonly Vec2[], [x, y]: Vec2): number[] {
  const weights = points.map(([ownX, ownY], own) =>
    points.reduce((least, [otherX, otherY], other) => {
      const [across, up] = [otherX - ownX, otherY - ownY];
      const squared = across * across + up * up;
      // Of two points in one place, the first counts.
      if (squared === 0) return other < own ? 0 : least;
      return Math.min(least, Math.max(1 - ((x - ownX) * across + (y - ownY) * up) / squared, 0));
    }, 1),
  );
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}
