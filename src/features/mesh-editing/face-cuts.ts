import type { Vector2 } from "three";
import { UserError } from "../../plugin/index.ts";
import type { Edge } from "../meshes/schema.ts";
import { around, unique } from "./adjacency.ts";
import { crossing, distanceToSegment } from "./flat-geometry.ts";
import { SAME_PLACE } from "./refusals.ts";

/** A face's outline and the cuts within it, as a flat drawing whose areas become faces. */
export class FaceCuts {
  /** Those of the outline go one way, and cuts go both. */
  private readonly sides: Edge[];

  constructor(
    outline: readonly number[],
    private readonly flat: (vertex: number) => Vector2,
  ) {
    this.sides = outline.map((from, index) => [from, around(outline, index + 1)]);
  }

  add(from: number, to: number): void {
    this.sides.push([from, to], [to, from]);
  }

  /** Adds the shortest cut from one of some vertices to one of some corners that runs into nothing. */
  connect(vertices: readonly number[], corners: readonly number[]): Edge {
    const length = ([from, to]: Edge): number => this.flat(from).distanceTo(this.flat(to));
    const cut = vertices
      .flatMap((from) => corners.map((to): Edge => [from, to]))
      .sort((a, b) => length(a) - length(b))
      .find((candidate) => this.isClear(candidate));
    if (!cut) throw new UserError("The cut has no clear line to a corner, so end it on the face's border");
    this.add(...cut);
    return cut;
  }

  /** Each area's corners, anticlockwise. */
  areas(): number[][] {
    const waiting = new Set(this.sides);
    const areas: number[][] = [];
    for (const first of waiting) {
      const corners: number[] = [];
      for (let side = first; waiting.delete(side); side = this.leftmostAfter(side)) corners.push(side[0]);
      areas.push(corners);
    }
    return areas;
  }

  private isClear([from, to]: Edge): boolean {
    const [start, end] = [this.flat(from), this.flat(to)];
    const isInTheWay = (vertex: number): boolean =>
      vertex !== from && vertex !== to && distanceToSegment(start, end, this.flat(vertex)) <= SAME_PLACE;
    const blocks = ([a, b]: Edge): boolean =>
      (a === from && b === to) || crossing(start, end, this.flat(a), this.flat(b)) !== undefined;
    return !unique(this.sides.flat()).some(isInTheWay) && !this.sides.some(blocks);
  }

  private leftmostAfter([from, to]: Edge): Edge {
    const bearing = (vertex: number): number => this.flat(vertex).clone().sub(this.flat(to)).angle();
    const sweep = ([, next]: Edge): number =>
      (bearing(from) - bearing(next) + 2 * Math.PI) % (2 * Math.PI) || 2 * Math.PI;
    return this.sides.filter(([start]) => start === to).reduce((a, b) => (sweep(b) < sweep(a) ? b : a));
  }
}
