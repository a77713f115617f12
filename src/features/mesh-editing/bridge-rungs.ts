// Which vertex of one end of a bridge is joined to which of the other.
import type { Vector3 } from "three";
import { centreOf, type PolyMesh, vertexAt } from "../meshes/schema.ts";
import { around, upTo } from "./adjacency.ts";
import type { Rung } from "./quad-strip.ts";

/** Places in the two ends' lists. */
type Pair = readonly [number, number];
type Cost = (pair: Pair) => number;

/** About the origin and of unit size, so that only the shapes of the ends are compared. */
function shapeOf(mesh: PolyMesh, vertices: readonly number[]): Vector3[] {
  const centre = centreOf(mesh, vertices);
  const arms = vertices.map((vertex) => vertexAt(mesh, vertex).sub(centre));
  const size = arms.reduce((sum, arm) => sum + arm.length(), 0) / arms.length;
  return arms.map((arm) => arm.divideScalar(size || 1));
}

function cheapest<Item>(items: readonly Item[], cost: (item: Item) => number): Item {
  const costs = items.map(cost);
  return items[costs.indexOf(costs.reduce((a, b) => Math.min(a, b)))] as Item;
}

/** The cheapest way from the first pair to the last, stepping along one end or both. */
function cheapestWay([nearSteps, farSteps]: Pair, cost: Cost): Pair[] {
  const totals = new Float64Array((nearSteps + 1) * (farSteps + 1));
  const placeOf = ([near, far]: Pair): number => near * (farSteps + 1) + far;
  const totalAt = (pair: Pair): number =>
    Math.min(...pair) < 0 ? Number.POSITIVE_INFINITY : (totals[placeOf(pair)] as number);
  const before = ([near, far]: Pair): Pair =>
    cheapest<Pair>(
      [
        [near - 1, far - 1],
        [near - 1, far],
        [near, far - 1],
      ],
      totalAt,
    );
  for (let place = 1; place < totals.length; place++) {
    const pair: Pair = [Math.floor(place / (farSteps + 1)), place % (farSteps + 1)];
    totals[place] = totalAt(before(pair)) + cost(pair);
  }
  const way: Pair[] = [[nearSteps, farSteps]];
  while (placeOf(around(way, -1)) > 0) way.push(before(around(way, -1)));
  return way.reverse();
}

/** Where two loops are to start for the least twist. */
function bestStart(nearCount: number, farCount: number, cost: Cost): Pair {
  if (nearCount !== farCount) {
    const partnerOf = (near: number): Pair => [near, cheapest(upTo(farCount), (far) => cost([near, far]))];
    return cheapest(upTo(nearCount).map(partnerOf), cost);
  }
  const twist = (shift: number): number =>
    upTo(nearCount).reduce((sum, at) => sum + cost([at, at + shift]), 0);
  return [0, cheapest(upTo(farCount), twist)];
}

/** The ends run the same way. For loops, the first rung is not repeated at the end. */
export function rungsBetween(
  mesh: PolyMesh,
  near: readonly number[],
  far: readonly number[],
  isLoop: boolean,
): Rung[] {
  const [nearShape, farShape] = [shapeOf(mesh, near), shapeOf(mesh, far)];
  const cost: Cost = ([a, b]) => around(nearShape, a).distanceToSquared(around(farShape, b));
  const [nearStart, farStart] = isLoop ? bestStart(near.length, far.length, cost) : [0, 0];
  const steps: Pair = isLoop ? [near.length, far.length] : [near.length - 1, far.length - 1];
  const way =
    near.length === far.length
      ? upTo(steps[0] + 1).map((at): Pair => [at, at])
      : cheapestWay(steps, ([a, b]) => cost([a + nearStart, b + farStart]));
  return way.slice(isLoop ? 1 : 0).map(([a, b]) => [around(near, a + nearStart), around(far, b + farStart)]);
}
