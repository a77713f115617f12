// Glyphs of variable fonts overlap and cross themselves, which ear clipping can't fill. So an outline is cut into
// level strips, in each of which the non-zero rule is plain. Both the mesh and the picture are made from these.
import type { Vector2 } from "three";
import type { Outline } from "../fonts/schema.ts";

/** A side of a contour, from its lower end to its higher. */
export interface Edge {
  readonly low: Vector2;
  readonly high: Vector2;
  readonly winding: number;
}

export interface Trapezoid {
  readonly left: Edge;
  readonly right: Edge;
  readonly bottom: number;
  top: number;
}

const THINNEST = 1e-7;

export function xAt({ low, high }: Edge, y: number): number {
  return low.x + ((high.x - low.x) * (y - low.y)) / (high.y - low.y);
}

function edgesOf(outline: Outline): Edge[] {
  return outline.flatMap((points) =>
    points.flatMap((from, index) => {
      const to = points[(index + 1) % points.length] as Vector2;
      if (from.y === to.y) return [];
      return from.y < to.y ? { low: from, high: to, winding: 1 } : { low: to, high: from, winding: -1 };
    }),
  );
}

/** The heights at which an edge begins, ends or crosses another. */
function levelsOf(edges: readonly Edge[]): number[] {
  const levels = new Set(edges.flatMap(({ low, high }) => [low.y, high.y]));
  for (const [index, a] of edges.entries()) {
    for (let other = 0; other < index; other++) {
      const b = edges[other] as Edge;
      const [bottom, top] = [Math.max(a.low.y, b.low.y), Math.min(a.high.y, b.high.y)];
      if (bottom >= top) continue;
      const [below, above] = [xAt(a, bottom) - xAt(b, bottom), xAt(a, top) - xAt(b, top)];
      if (below * above < 0) levels.add(bottom + ((top - bottom) * below) / (below - above));
    }
  }
  return [...levels].sort((a, b) => a - b);
}

function* spansAt(edges: readonly Edge[], y: number): Iterable<[left: Edge, right: Edge]> {
  const crossed = edges
    .filter(({ low, high }) => low.y < y && y < high.y)
    .sort((a, b) => xAt(a, y) - xAt(b, y));
  let winding = 0;
  let left: Edge | undefined;
  for (const edge of crossed) {
    if (winding === 0) left = edge;
    winding += edge.winding;
    if (winding === 0 && left) yield [left, edge];
  }
}

function cut(outline: Outline): Trapezoid[] {
  const edges = edgesOf(outline);
  const [first = 0, ...levels] = levelsOf(edges);
  const all: Trapezoid[] = [];
  const lastByLeft = new Map<Edge, Trapezoid>();
  let bottom = first;
  for (const top of levels) {
    if (top - bottom < THINNEST) continue;
    for (const [left, right] of spansAt(edges, (bottom + top) / 2)) {
      const below = lastByLeft.get(left);
      const piece = below?.right === right && below.top === bottom ? below : { left, right, bottom, top };
      if (piece !== below) all.push(piece);
      piece.top = top;
      lastByLeft.set(left, piece);
    }
    bottom = top;
  }
  return all;
}

const known = new WeakMap<Outline, readonly Trapezoid[]>();

/** They cover the inside of the outline, and none overlaps another. */
export function trapezoidsOf(outline: Outline): readonly Trapezoid[] {
  const pieces = known.get(outline) ?? cut(outline);
  known.set(outline, pieces);
  return pieces;
}
