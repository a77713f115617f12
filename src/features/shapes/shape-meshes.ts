// Each shape as polygons. All fill their size, stand on the origin, and rise towards forward, which is -Z.
import { MathUtils } from "three";
import type { Vec2, Vec3 } from "../../document/index.ts";
import { tidy } from "../../scene/index.ts";
import { PLAIN_SURFACE, type PolyMesh, type Solid } from "../meshes/schema.ts";
import { type ShapeKind, type ShapeValues, solidSize } from "./shape.ts";
import { FLAT, LEAST_SMOOTH_SIDES, lathe, type OutlinePoint, prism, SMOOTH } from "./sweeps.ts";

/** An outline as seen from the right, where across is forward, given the shape's width. */
function fromTheSide(outline: readonly OutlinePoint[], width: number): PolyMesh {
  const { vertices, faces } = prism(outline, width);
  return { vertices: vertices.map(([forward, y, x]) => [x, y, -forward]), faces };
}

function stairs({ size: [width, height, depth], steps }: ShapeValues): PolyMesh {
  const outline: OutlinePoint[] = [
    [-depth / 2, 0],
    [depth / 2, 0],
  ];
  for (let step = steps; step > 0; step--) {
    const top = (height * step) / steps;
    outline.push([(step / steps - 0.5) * depth, top], [((step - 1) / steps - 0.5) * depth, top]);
  }
  return fromTheSide(outline, width);
}

/** A profile's rounded end, from its tip to its full width, in `count` pieces. Heights are shares of the end's. */
function quarterCircle(count: number): Vec2[] {
  return Array.from({ length: count + 1 }, (_, index) => {
    const angle = (index / count) * (Math.PI / 2);
    return [Math.sin(angle), index === count ? 1 : 1 - Math.cos(angle)];
  });
}

/** Two rounded ends, with a straight part between them if they leave room. */
function rounded({ size, sides }: ShapeValues, endHeight: number): PolyMesh {
  const end = quarterCircle(Math.max(Math.round(sides / 4), 1));
  const lower = end.map(([share, rise]): Vec2 => [share, rise * endHeight]);
  const upper = lower.map(([share, y]): Vec2 => [share, size[1] - y]).reverse();
  return lathe([...lower, ...upper.slice(size[1] - 2 * endHeight > 1e-5 ? 0 : 1)], sides, size);
}

/** Walls too thick for the shape still leave an opening. */
export function wallThickness({ kind, size: [width, height, depth], thickness }: ShapeValues): number {
  return Math.min(thickness, 0.45 * width, kind === "room" ? 0.45 * depth : 0.9 * height);
}

export function floorThickness(values: ShapeValues): number {
  return Math.min(wallThickness(values), 0.9 * values.size[1]);
}

/** The opening's outline, from its right foot over to its left. It is a half circle unless it is too low for one. */
export function archOpening(values: ShapeValues): OutlinePoint[] {
  const margin = values.filled ? 0 : wallThickness(values);
  const [half, top] = [values.size[0] / 2 - margin, values.size[1] - margin];
  const rise = Math.min(half, top);
  const surface = values.sides < LEAST_SMOOTH_SIDES ? FLAT : SMOOTH;
  const count = 2 * Math.max(Math.round(values.sides / 4), 1);
  const curve = Array.from({ length: count + 1 }, (_, index): OutlinePoint => {
    const angle = MathUtils.lerp(0, Math.PI, index / count);
    return [half * Math.cos(angle), top - rise + rise * Math.sin(angle), surface];
  });
  return top - rise > 1e-5 ? [[half, 0, surface], ...curve, [-half, 0, surface]] : curve;
}

function arch(values: ShapeValues): PolyMesh {
  const [width, height, depth] = values.size;
  const opening = values.filled ? archOpening(values) : archOpening(values).reverse();
  const [footX, footY] = opening.pop() as OutlinePoint;
  const frame: OutlinePoint[] = [
    [width / 2, 0],
    [width / 2, height],
    [-width / 2, height],
    [-width / 2, 0],
  ];
  return prism([...opening, [footX, footY, FLAT], ...(values.filled ? [] : frame)], depth);
}

/** Anticlockwise from above. */
function rectangle(width: number, y: number, depth: number): Vec3[] {
  const [x, z] = [width / 2, depth / 2];
  return [
    [-x, y, z],
    [x, y, z],
    [x, y, -z],
    [-x, y, -z],
  ];
}

/** Joins each rectangle to the next by four faces, and closes the first from below and the last from above. */
function stacked(rectangles: readonly Vec3[][]): PolyMesh {
  const around = (level: number): number[] => [0, 1, 2, 3].map((corner) => level * 4 + corner);
  const bands = rectangles.slice(1).flatMap((_, level) =>
    around(level).map((corner) => {
      const next = level * 4 + ((corner + 1) % 4);
      return [corner, next, next + 4, corner + 4];
    }),
  );
  const faces = [...bands, around(rectangles.length - 1), around(0).reverse()];
  return { vertices: rectangles.flat(), faces: faces.map((corners) => ({ corners, surface: FLAT })) };
}

function room(values: ShapeValues): PolyMesh {
  const [width, height, depth] = values.size;
  const walls = 2 * wallThickness(values);
  const inner = (y: number): Vec3[] => rectangle(width - walls, y, depth - walls);
  return stacked([
    rectangle(width, 0, depth),
    rectangle(width, height, depth),
    inner(height),
    inner(floorThickness(values)),
  ]);
}

const MESHES: Record<ShapeKind, (values: ShapeValues) => PolyMesh> = {
  box: ({ size: [width, height, depth] }) =>
    stacked([rectangle(width, 0, depth), rectangle(width, height, depth)]),
  plane: ({ size }) => ({
    vertices: rectangle(size[0], 0, size[2]),
    faces: [{ corners: [0, 1, 2, 3], surface: FLAT }],
  }),
  sphere: (values) => rounded(values, values.size[1] / 2),
  cylinder: ({ size, sides }) =>
    lathe(
      [
        [1, 0],
        [1, size[1]],
      ],
      sides,
      size,
    ),
  cone: ({ size, sides }) =>
    lathe(
      [
        [1, 0],
        [0, size[1]],
      ],
      sides,
      size,
    ),
  capsule: (values) => rounded(values, Math.min(...values.size) / 2),
  wedge: ({ size: [width, height, depth] }) =>
    fromTheSide(
      [
        [-depth / 2, 0],
        [depth / 2, 0],
        [depth / 2, height],
      ],
      width,
    ),
  stairs,
  arch,
  room,
};

const SURFACES = [PLAIN_SURFACE, { ...PLAIN_SURFACE, smooth: true }];

export function shapeSolid(values: ShapeValues): Solid {
  const size = solidSize(values.size);
  const { vertices, faces } = MESHES[values.kind]({ ...values, size });
  const mesh = { vertices: vertices.map(([x, y, z]): Vec3 => [tidy(x), tidy(y), tidy(z)]), faces };
  return { mesh, surfaces: SURFACES, material: values.material, uvBox: size };
}
