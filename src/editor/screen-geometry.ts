import { distanceBetween, type Point } from "./input-events.ts";

export function squareAround({ x, y }: Point, half: number): Point[] {
  return [
    { x: x - half, y: y - half },
    { x: x + half, y: y - half },
    { x: x + half, y: y + half },
    { x: x - half, y: y + half },
  ];
}

/** The point that is `share` of the way from one to the other. */
export function pointBetween(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** How far along the line from `from` to `to` the point lies: 0 at the one and 1 at the other. */
export function shareAlong(point: Point, from: Point, to: Point): number {
  const lengthSquared = (to.x - from.x) ** 2 + (to.y - from.y) ** 2;
  const along = (point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y);
  return lengthSquared === 0 ? 0 : along / lengthSquared;
}

export function distanceToLine(point: Point, line: readonly Point[]): number {
  let nearest = Infinity;
  line.forEach((to, index) => {
    const from = line[index - 1] ?? to;
    const share = Math.max(0, Math.min(shareAlong(point, from, to), 1));
    nearest = Math.min(nearest, distanceBetween(point, pointBetween(from, to, share)));
  });
  return nearest;
}

/** Zero inside the polygon. */
export function distanceToPolygon(point: Point, corners: readonly Point[]): number {
  let inside = false;
  corners.forEach((to, index) => {
    const from = corners.at(index - 1) as Point;
    if (from.y > point.y === to.y > point.y) return;
    if (point.x < from.x + ((point.y - from.y) / (to.y - from.y)) * (to.x - from.x)) inside = !inside;
  });
  return inside ? 0 : distanceToLine(point, [...corners, ...corners.slice(0, 1)]);
}
