// Rapier's sweeps lose accuracy with the size of what they meet: on one box of 2 km, a walker sinks 15 cm and sticks.
// So very large boxes and triangles are cut up.
import { Box3, Vector3 } from "three";
import type { BakedPart } from "./bake.ts";
import type { BakedShape, Dimension } from "./dimension.ts";

/** In metres. */
const LONGEST_SIDE = 128;
const MOST_TILES_ACROSS = 32;

function cutBox(centre: Vector3, size: Vector3, longest: number): BakedPart[] {
  const axis = size.toArray().findIndex((length) => length > longest);
  if (axis < 0) return [{ centre, shape: { type: "box", size } }];
  const half = size.getComponent(axis) / 2;
  return [-half / 2, half / 2].flatMap((shift) =>
    cutBox(
      new Vector3().setComponent(axis, shift).add(centre),
      size.clone().setComponent(axis, half),
      longest,
    ),
  );
}

function cutTriangles(mesh: Extract<BakedShape, { type: "mesh" }>, longest: number): BakedShape {
  const points = [...mesh.points];
  const triangles: number[] = [];
  const at = (index: number): Vector3 => points[index] as Vector3;
  const cut = (a: number, b: number, c: number): void => {
    const [first, second, third] = [
      at(a).distanceTo(at(b)),
      at(b).distanceTo(at(c)),
      at(c).distanceTo(at(a)),
    ];
    if (Math.max(first, second, third) <= longest) triangles.push(a, b, c);
    else if (first < Math.max(second, third)) cut(b, c, a);
    else {
      const middle = points.push(at(a).clone().add(at(b)).multiplyScalar(0.5)) - 1;
      cut(a, middle, c);
      cut(middle, b, c);
    }
  };
  for (let start = 0; start < mesh.triangles.length; start += 3)
    cut(...(mesh.triangles.slice(start, start + 3) as [number, number, number]));
  return { type: "mesh", points, triangles };
}

export function inTiles(part: BakedPart, { unit }: Dimension): BakedPart[] {
  const { shape, centre } = part;
  if (shape.type !== "box" && shape.type !== "mesh") return [part];
  const size =
    shape.type === "box" ? shape.size : new Box3().setFromPoints([...shape.points]).getSize(new Vector3());
  const extent = Math.max(size.x, size.y, size.z);
  if (extent <= LONGEST_SIDE * unit) return [part];
  const longest = Math.max(LONGEST_SIDE * unit, extent / MOST_TILES_ACROSS);
  return shape.type === "box"
    ? cutBox(centre, size, longest)
    : [{ centre, shape: cutTriangles(shape, longest) }];
}
