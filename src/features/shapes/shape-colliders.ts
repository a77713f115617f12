import type { Vec3 } from "../../document/index.ts";
import { type ColliderPart, tidy } from "../../scene/index.ts";
import { type ShapeKind, type ShapeValues, solidSize } from "./shape.ts";
import { archOpening, floorThickness, shapeSolid, wallThickness } from "./shape-meshes.ts";
import type { OutlinePoint } from "./sweeps.ts";

/** From here on, the facets stand for the curve, and lie within 2% of it. */
const LEAST_ROUND_SIDES = 16;

const tidied = ([x, y, z]: Vec3): Vec3 => [tidy(x), tidy(y), tidy(z)];

/** A box that stands on a point. */
function box([x, y, z]: Vec3, size: Vec3): ColliderPart {
  return { type: "box", centre: tidied([x, y + size[1] / 2, z]), size: tidied(size) };
}

function hull(values: ShapeValues): ColliderPart[] {
  return [{ type: "convex", points: shapeSolid(values).mesh.vertices }];
}

function round(type: "sphere" | "cylinder" | "cone" | "capsule"): (values: ShapeValues) => ColliderPart[] {
  return (values) => {
    const [width, height, depth] = values.size;
    const heightFits = type === "sphere" ? height === width : type !== "capsule" || height >= width;
    if (width !== depth || !heightFits || values.sides < LEAST_ROUND_SIDES) return hull(values);
    const placed = { centre: [0, height / 2, 0], radius: width / 2 } as const;
    return [type === "sphere" ? { type, ...placed } : { type, ...placed, height }];
  };
}

function stairs({ size: [width, height, depth], steps }: ShapeValues): ColliderPart[] {
  return Array.from({ length: steps }, (_, step) =>
    box([0, 0, (0.5 - (step + 0.5) / steps) * depth], [width, (height * (step + 1)) / steps, depth / steps]),
  );
}

/** Two piers, and what lies above each piece of the curve. */
function arch(values: ShapeValues): ColliderPart[] {
  if (values.filled) return hull(values);
  const [width, height, depth] = values.size;
  const pier = wallThickness(values);
  const opening = archOpening(values);
  const spans = opening.slice(1).flatMap((to, index): ColliderPart[] => {
    const from = opening[index] as OutlinePoint;
    if (Math.abs(from[0] - to[0]) < 1e-9) return [];
    const outline = [from, to, [to[0], height], [from[0], height]] as const;
    const points = [depth / 2, -depth / 2].flatMap((z) => outline.map(([x, y]) => tidied([x, y, z])));
    return [{ type: "convex", points }];
  });
  return [
    ...[-1, 1].map((side) => box([(side * (width - pier)) / 2, 0, 0], [pier, height, depth])),
    ...spans,
  ];
}

function room(values: ShapeValues): ColliderPart[] {
  const [width, height, depth] = values.size;
  const [wall, floor] = [wallThickness(values), floorThickness(values)];
  const walls = [-1, 1].flatMap((side) => [
    box([0, floor, (side * (depth - wall)) / 2], [width, height - floor, wall]),
    box([(side * (width - wall)) / 2, floor, 0], [wall, height - floor, depth - 2 * wall]),
  ]);
  return [box([0, 0, 0], [width, floor, depth]), ...walls];
}

const COLLIDERS: Record<ShapeKind, (values: ShapeValues) => ColliderPart[]> = {
  box: ({ size }) => [box([0, 0, 0], size)],
  plane: ({ size }) => [box([0, 0, 0], [size[0], 0, size[2]])],
  sphere: round("sphere"),
  cylinder: round("cylinder"),
  cone: round("cone"),
  capsule: round("capsule"),
  wedge: hull,
  stairs,
  arch,
  room,
};

/** A primitive where one is exact, and otherwise convex parts that fill the shape and don't overlap. */
export function shapeColliders(values: ShapeValues): ColliderPart[] {
  return values.collide ? COLLIDERS[values.kind]({ ...values, size: solidSize(values.size) }) : [];
}
