import { ShapeUtils, Vector2, Vector3 } from "three";
import { type Face, loopsOf } from "./shell.ts";

/** A point of a face, and where it lies within the face's plane. */
export type Corner = Vector2 & { readonly point: Vector3 };

function encloses(loop: readonly Corner[], { x, y }: Vector2): boolean {
  const crossed = loop.filter((from, at) => {
    const to = loop[(at + 1) % loop.length] as Corner;
    return from.y > y !== to.y > y && x < from.x + ((y - from.y) / (to.y - from.y)) * (to.x - from.x);
  });
  return crossed.length % 2 === 1;
}

/** Three corners for each triangle, counter-clockwise from outside. */
export function trianglesOfFace({ edges, normal }: Face<unknown>, points: readonly Vector3[]): Corner[] {
  const across = (Math.abs(normal.y) < 0.9 ? new Vector3(0, 1, 0) : new Vector3(0, 0, -1))
    .cross(normal)
    .normalize();
  const up = normal.clone().cross(across);
  const cornerOf = (index: number): Corner => {
    const point = points[index] as Vector3;
    return Object.assign(new Vector2(point.dot(across), point.dot(up)), { point });
  };
  const loops = loopsOf(edges).map((loop) => loop.map(cornerOf));
  const outlines = loops
    .filter((loop) => ShapeUtils.area(loop) > 0)
    .sort((one, other) => ShapeUtils.area(one) - ShapeUtils.area(other));
  const holes = loops.filter((loop) => ShapeUtils.area(loop) < 0);
  const holders = holes.map((hole) =>
    outlines.find(
      (outline) => ShapeUtils.area(outline) > -ShapeUtils.area(hole) && encloses(outline, hole[0] as Corner),
    ),
  );
  return outlines.flatMap((outline) => {
    const within = holes.filter((_, at) => holders[at] === outline);
    const triangles = ShapeUtils.triangulateShape(outline, within);
    // Only now, as triangulating drops a last point that repeats the first.
    const all = [outline, ...within].flat();
    return triangles.flatMap((triangle) => {
      const corners = triangle.map((index) => all[index] as Corner);
      return ShapeUtils.area(corners) < 0 ? corners.reverse() : corners;
    });
  });
}
