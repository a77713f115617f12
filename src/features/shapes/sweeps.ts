import type { Vec2, Vec3 } from "../../document/index.ts";
import type { Face, PolyMesh } from "../meshes/schema.ts";

/** The two surfaces of every shape. */
export const FLAT = 0;
export const SMOOTH = 1;

/** With fewer sides than this, they are what the shape is about. */
export const LEAST_SMOOTH_SIDES = 9;

/** A corner of an outline, and the surface of the side that leads from it to the next. */
export type OutlinePoint = readonly [across: number, up: number, surface?: number];

/** An anticlockwise outline in the XY plane, given a depth about Z = 0. */
export function prism(outline: readonly OutlinePoint[], depth: number): PolyMesh {
  const count = outline.length;
  const vertices = [depth / 2, -depth / 2].flatMap((z) => outline.map(([x, y]): Vec3 => [x, y, z]));
  const front = outline.map((_, index) => index);
  const sides = outline.map(([, , surface = FLAT], index): Face => {
    const next = (index + 1) % count;
    return { corners: [index, index + count, next + count, next], surface };
  });
  const back = front.map((corner) => corner + count).reverse();
  return { vertices, faces: [{ corners: front, surface: FLAT }, { corners: back, surface: FLAT }, ...sides] };
}

/** A regular polygon as X and Z, stretched to fill a square of side 1 whatever its number of sides. */
function filledRing(sides: number): Vec2[] {
  const angles = Array.from({ length: sides }, (_, index) => (index / sides) * 2 * Math.PI);
  const [xs, zs] = [Math.sin, Math.cos].map((wave) => {
    const values = angles.map((angle) => wave(angle));
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return values.map((value) => (value - least) / (most - least) - 0.5);
  }) as [number[], number[]];
  return xs.map((x, index) => [x, zs[index] as number]);
}

/** Turns a profile about Y. It lists `[share of the width, height]` from the bottom up. A share of 0 is a tip. */
export function lathe(profile: readonly Vec2[], sides: number, [width, , depth]: Vec3): PolyMesh {
  const ring = filledRing(sides);
  const surface = sides < LEAST_SMOOTH_SIDES ? FLAT : SMOOTH;
  const vertices: Vec3[] = [];
  const rows = profile.map(([share, y]) => {
    const tip = share === 0 ? vertices.push([0, y, 0]) - 1 : undefined;
    return ring.map(([x, z]) => tip ?? vertices.push([x * width * share, y, z * depth * share]) - 1);
  });
  const bands = rows.slice(1).map((upper, row) =>
    ring.map((_, side): Face => {
      const [lower, next] = [rows[row] as number[], (side + 1) % sides];
      return {
        corners: [...new Set([lower[side], lower[next], upper[next], upper[side]] as number[])],
        surface,
      };
    }),
  );
  // Textures are unrolled from the first face, so the widest band comes first.
  const middle = bands.splice(bands.length >> 1, 1);
  const caps = [(rows[0] as number[]).toReversed(), rows.at(-1) as number[]]
    .filter(([first, second]) => first !== second)
    .map((corners) => ({ corners, surface: FLAT }));
  return { vertices, faces: [...middle.flat(), ...bands.flat(), ...caps] };
}
