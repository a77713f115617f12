// Putting flush faces back where they belong leaves triangles with no area. They are taken out by the two changes
// that move no surface, and only where every edge keeps exactly two faces, so a few may stay.
import { Vector3 } from "three";
import type { Vec3 } from "../../document/index.ts";

export interface Triangle {
  readonly corners: readonly number[];
  readonly origin: number;
}

type Corners = [number, number, number];

/** In metres, as vertices are rounded to a millionth. */
const NO_WIDTH = 2e-6;
const MOST_ROUNDS = 32;

class Triangles {
  readonly all = new Set<Triangle>();
  private readonly byVertex: Set<Triangle>[];

  constructor(private readonly vertices: readonly Vec3[]) {
    this.byVertex = vertices.map(() => new Set());
  }

  add(triangle: Triangle): void {
    this.all.add(triangle);
    for (const corner of triangle.corners) this.around(corner).add(triangle);
  }

  /** True if it was a sliver and has gone. */
  mend(triangle: Triangle): boolean {
    const turns = [0, 1, 2].map(
      (start) => [0, 1, 2].map((step) => triangle.corners[(start + step) % 3]) as Corners,
    );
    const [shortest, , longest] = turns.sort((a, b) => this.length(a) - this.length(b)) as [
      Corners,
      Corners,
      Corners,
    ];
    if (this.length(shortest) < NO_WIDTH) return this.collapse(shortest[0], shortest[1]);
    const [from, to, middle] = longest.map((corner) => this.point(corner)) as [Vector3, Vector3, Vector3];
    const width = middle.sub(from).cross(to.sub(from).normalize()).length();
    return width < NO_WIDTH && this.flip(triangle, longest);
  }

  private remove(triangle: Triangle): void {
    this.all.delete(triangle);
    for (const corner of triangle.corners) this.around(corner).delete(triangle);
  }

  private around(vertex: number): Set<Triangle> {
    return this.byVertex[vertex] as Set<Triangle>;
  }

  private neighbours(vertex: number): Set<number> {
    return new Set(
      [...this.around(vertex)].flatMap(({ corners }) => corners).filter((other) => other !== vertex),
    );
  }

  private point(vertex: number): Vector3 {
    return new Vector3(...(this.vertices[vertex] as Vec3));
  }

  private length([from, to]: Corners): number {
    return this.point(from).distanceTo(this.point(to));
  }

  private collapse(kept: number, gone: number): boolean {
    const [near, far] = [this.neighbours(kept), this.neighbours(gone)];
    if ([...far].filter((other) => near.has(other)).length !== 2 || near.size + far.size <= 6) return false;
    for (const triangle of [...this.around(gone)]) {
      this.remove(triangle);
      if (!triangle.corners.includes(kept))
        this.add({
          ...triangle,
          corners: triangle.corners.map((corner) => (corner === gone ? kept : corner)),
        });
    }
    return true;
  }

  /** The triangle across the long side is divided at the sliver's middle corner. */
  private flip(sliver: Triangle, [from, to, middle]: Corners): boolean {
    const other = [...this.around(from)].find((one) => one !== sliver && one.corners.includes(to));
    const tip = other?.corners.find((corner) => corner !== from && corner !== to);
    if (!other || tip === undefined || tip === middle || this.neighbours(middle).has(tip)) return false;
    this.remove(sliver);
    this.remove(other);
    this.add({ origin: other.origin, corners: [to, middle, tip] });
    this.add({ origin: other.origin, corners: [middle, from, tip] });
    return true;
  }
}

export function withoutSlivers(vertices: readonly Vec3[], given: readonly Triangle[]): Triangle[] {
  const triangles = new Triangles(vertices);
  for (const triangle of given) triangles.add(triangle);
  let waiting = given;
  for (let round = 0; round < MOST_ROUNDS && waiting.length > 0; round++) {
    const mended = waiting.filter((triangle) => triangles.all.has(triangle) && triangles.mend(triangle));
    waiting = mended.length > 0 ? [...triangles.all] : [];
  }
  return [...triangles.all];
}
