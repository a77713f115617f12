// Rapier's shapes have no scale, so a node's is baked in: into a primitive where that is exact, and else into a hull.
import { Box3, Line3, type Matrix4, Plane, Triangle, Vector3 } from "three";
import type { Vec3 } from "../../document/index.ts";
import { type ColliderPart, heightsAsMesh } from "../../scene/index.ts";
import type { Primitive } from "./collider-settings.ts";
import type { BakedHeights, BakedShape, Dimension } from "./dimension.ts";

type Measures = Pick<Dimension, "is2d" | "unit">;

export interface BakedPart {
  readonly shape: BakedShape;
  readonly centre: Vector3;
}

/** In metres. Nothing is thinner, as Rapier can make no hull and no mass of what is flat. */
const THINNEST = 0.01;
/** In metres. A plane is this thick behind its face, so that what sinks in a little is pushed back up. */
const PLANE_DEPTH = 0.25;
const SIDES = 24;
const QUARTER_STEPS = 6;

type Round = Exclude<Primitive, { type: "box" }>;

/** Pairs of a radius and a height, from the bottom up. */
export function profileOf(part: Round): [number, number][] {
  const { type, radius } = part;
  const half = type === "sphere" ? radius : part.height / 2;
  if (type === "cylinder" || type === "cone")
    return [
      [radius, -half],
      [type === "cone" ? 0 : radius, half],
    ];
  const cap = Array.from({ length: QUARTER_STEPS + 1 }, (_, step): [number, number] => {
    const angle = (step / QUARTER_STEPS) * (Math.PI / 2);
    return [radius * Math.cos(angle), half - radius + radius * Math.sin(angle)];
  });
  return [...cap.map(([across, up]): [number, number] => [across, -up]).reverse(), ...cap];
}

function pointsOf(part: Primitive, is2d: boolean): Vector3[] {
  const at = (x: number, y: number, z: number): Vector3 =>
    new Vector3(x, y, z).add(new Vector3(...part.centre));
  if (part.type === "box") {
    const [x, y, z] = part.size;
    return Array.from({ length: 8 }, (_, corner) =>
      at(x * ((corner & 1) - 0.5), y * (((corner >> 1) & 1) - 0.5), z * ((corner >> 2) - 0.5)),
    );
  }
  const sides = is2d ? 2 : SIDES;
  return profileOf(part).flatMap(([radius, y]) =>
    Array.from({ length: sides }, (_, side) => {
      const angle = (side / sides) * 2 * Math.PI;
      return at(radius * Math.cos(angle), y, radius * Math.sin(angle));
    }),
  );
}

function exactShape(
  part: Primitive,
  { elements }: Matrix4,
  { is2d, unit }: Measures,
): BakedShape | undefined {
  const at = (index: number): number => Math.abs(elements[index] as number);
  const [x, y, z] = [at(0), at(5), at(10)];
  const isNil = (value: number): boolean => Math.abs(value) <= 1e-5 * Math.max(x, y, z);
  if (![1, 2, 4, 6, 8, 9].every((index) => isNil(at(index)))) return undefined;
  const least = THINNEST * unit;
  if (part.type === "box")
    return {
      type: "box",
      size: new Vector3(x, y, z).multiply(new Vector3(...part.size)).clampScalar(least, Infinity),
    };
  const hasFlatEnds = part.type === "cylinder" || part.type === "cone";
  if (!isNil(x - z) || (hasFlatEnds ? is2d : !isNil(x - y))) return undefined;
  const radius = Math.max(part.radius * x, least);
  return part.type === "sphere"
    ? { type: "sphere", radius }
    : { type: part.type, radius, height: Math.max(part.height * y, least) };
}

function withDepth(part: Primitive, stretch: Matrix4, { unit }: Measures): Primitive {
  if (part.type !== "box" || part.size[1] > 0) return part;
  const depth = (PLANE_DEPTH * unit) / (Math.abs(stretch.elements[5]) || 1);
  const { size, centre } = part;
  return {
    type: "box",
    size: [size[0], depth, size[2]],
    centre: [centre[0], centre[1] - depth / 2, centre[2]],
  };
}

function farthest(points: readonly Vector3[], distance: (point: Vector3) => number): Vector3 {
  return points.reduce((best, point) => (distance(point) > distance(best) ? point : best));
}

function isFlat(points: readonly Vector3[], least: number, is2d: boolean): boolean {
  const first = points[0] as Vector3;
  const line = new Line3(
    first,
    farthest(points, (point) => point.distanceTo(first)),
  );
  if (line.distance() < least) return true;
  const foot = new Vector3();
  const offLine = (point: Vector3): number => line.closestPointToPoint(point, false, foot).distanceTo(point);
  const third = farthest(points, offLine);
  if (offLine(third) < least) return true;
  const plane = new Plane().setFromCoplanarPoints(line.start, line.end, third);
  return !is2d && points.every((point) => Math.abs(plane.distanceToPoint(point)) < least);
}

function hullOf(points: Vector3[], { is2d, unit }: Measures): BakedShape | undefined {
  if (points.length === 0) return undefined;
  if (is2d) for (const point of points) point.z = 0;
  const half = (THINNEST * unit) / 2;
  if (!isFlat(points, half, is2d)) return { type: "convex", points };
  const pad = pointsOf({ type: "box", centre: [0, 0, 0], size: [half * 2, half * 2, half * 2] }, is2d);
  return {
    type: "convex",
    points: points.flatMap((point) => pad.map((corner) => corner.clone().add(point))),
  };
}

function meshOf(points: Vector3[], given: readonly number[], isMirrored: boolean): BakedShape | undefined {
  const triangles: number[] = [];
  const triangle = new Triangle();
  for (let at = 0; at + 2 < given.length; at += 3) {
    const [a, b, c] = given.slice(at, at + 3) as [number, number, number];
    if (triangle.setFromPointsAndIndices(points, a, b, c).getArea() > 1e-12)
      triangles.push(a, isMirrored ? c : b, isMirrored ? b : c);
  }
  return triangles.length > 0 ? { type: "mesh", points, triangles } : undefined;
}

/** Triangles have no inside, so a part that needs one gets its hull. Undefined if nothing is left of the part. */
export function bake(
  part: ColliderPart,
  stretch: Matrix4,
  dimension: Measures,
  needsInside: boolean,
): BakedPart | undefined {
  const stretched = (point: Vec3): Vector3 => new Vector3(...point).applyMatrix4(stretch);
  const whole = (shape: BakedShape | undefined): BakedPart | undefined =>
    shape && { shape, centre: new Vector3() };
  if (part.type === "heights") return bake(heightsAsMesh(part, part.centre), stretch, dimension, needsInside);
  if (part.type === "convex") return whole(hullOf(part.points.map(stretched), dimension));
  if (part.type === "mesh") {
    const points = part.vertices.map(stretched);
    return whole(
      needsInside || dimension.is2d
        ? hullOf(points, dimension)
        : meshOf(points, part.triangles, stretch.determinant() < 0),
    );
  }
  // A plane that falls is to lie flat on what it lands on.
  const solid = needsInside ? part : withDepth(part, stretch, dimension);
  const shape = exactShape(solid, stretch, dimension);
  if (shape) return { shape, centre: stretched(solid.centre) };
  return whole(
    hullOf(
      pointsOf(solid, dimension.is2d).map((point) => point.applyMatrix4(stretch)),
      dimension,
    ),
  );
}

/** Undefined unless the part is a grid of heights, and is still one once it is stretched. */
export function bakeHeights(
  part: ColliderPart,
  stretch: Matrix4,
): { readonly shape: BakedHeights; readonly centre: Vector3 } | undefined {
  const at = (index: number): number => stretch.elements[index] as number;
  const isUpright =
    [0, 5, 10].every((index) => at(index) > 0) &&
    [1, 2, 4, 6, 8, 9].every((index) => Math.abs(at(index)) < 1e-6);
  if (part.type !== "heights" || !isUpright) return undefined;
  const size = [part.size[0] * at(0), part.size[1] * at(10)] as const;
  const heights = part.heights.map((height) => height * at(5));
  return {
    shape: { type: "heights", cells: part.cells, size, heights },
    centre: new Vector3(...part.centre).applyMatrix4(stretch),
  };
}

/** Its least extent, in metres. */
export function thicknessOf(shape: BakedShape, { is2d, unit }: Measures): number {
  if ("radius" in shape)
    return Math.min(shape.radius * 2, "height" in shape ? shape.height : Infinity) / unit;
  const { x, y, z } =
    "size" in shape ? shape.size : new Box3().setFromPoints([...shape.points]).getSize(new Vector3());
  return Math.min(x, y, is2d ? Infinity : z) / unit;
}
