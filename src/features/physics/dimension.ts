// Rapier's 2D and 3D builds have the same interface but for turns and shapes. The rest of this folder is written
// against the 3D one, whose vectors the 2D build reads too, and comes here for what differs.
import type Rapier from "@dimforge/rapier3d-compat";
import { type Quaternion, Vector3 } from "three";
import type { Space } from "../../document/index.ts";
import type { HeightGrid } from "../../scene/index.ts";
import { UNITS_PER_METRE } from "./schema.ts";

/** A shape about its own centre. Round ones stand upright, and `height` is overall. */
export type BakedShape =
  | { readonly type: "box"; readonly size: Vector3 }
  | { readonly type: "sphere"; readonly radius: number }
  | { readonly type: "cylinder" | "cone" | "capsule"; readonly radius: number; readonly height: number }
  | { readonly type: "convex"; readonly points: readonly Vector3[] }
  | { readonly type: "mesh"; readonly points: readonly Vector3[]; readonly triangles: readonly number[] };

/** Only Rapier is given one. All else gets its triangles. */
export type BakedHeights = { readonly type: "heights" } & HeightGrid;

export interface Dimension {
  readonly rapier: typeof Rapier;
  readonly is2d: boolean;
  /** How many of the scene's units make a metre. */
  readonly unit: number;
  /**
   * Set where bodies only fall. Rapier can smooth over the edges between a terrain's triangles, so that what slides
   * does not trip on them, but a hull that lands flat then sometimes sinks in.
   */
  readonly keepsTerrainEdges?: boolean;
  rotation(turn: Quaternion): Rapier.Rotation;
  readRotation(source: Rapier.RigidBody, target: Quaternion): void;
  /** An angular velocity or a torque. */
  spin(vector: Vector3): Rapier.Vector;
  readSpin(body: Rapier.RigidBody): Vector3;
  shape(shape: BakedShape): Rapier.Shape;
}

function packed(points: readonly Vector3[], axes: number): Float32Array {
  const numbers = new Float32Array(points.length * axes);
  points.forEach((point, index) => {
    for (let axis = 0; axis < axes; axis++) numbers[index * axes + axis] = point.getComponent(axis);
  });
  return numbers;
}

function solidShape(rapier: typeof Rapier, shape: BakedShape): Rapier.Shape {
  switch (shape.type) {
    case "box":
      return new rapier.Cuboid(shape.size.x / 2, shape.size.y / 2, shape.size.z / 2);
    case "sphere":
      return new rapier.Ball(shape.radius);
    case "capsule":
      return shape.height > shape.radius * 2.001
        ? new rapier.Capsule(shape.height / 2 - shape.radius, shape.radius)
        : new rapier.Ball(shape.radius);
    case "cylinder":
      return new rapier.Cylinder(shape.height / 2, shape.radius);
    case "cone":
      return new rapier.Cone(shape.height / 2, shape.radius);
    case "convex":
      return new rapier.ConvexPolyhedron(packed(shape.points, 3), null);
    case "mesh":
      return new rapier.TriMesh(
        packed(shape.points, 3),
        Uint32Array.from(shape.triangles),
        rapier.TriMeshFlags.FIX_INTERNAL_EDGES_TWO_SIDED,
      );
  }
}

/** Rapier wants the heights column by column. */
export function heightsShape(
  { rapier, keepsTerrainEdges }: Dimension,
  { size, cells: [across, down], heights }: BakedHeights,
): Rapier.Shape {
  const byColumn = heights.map(
    (_, at) => heights[(at % (down + 1)) * (across + 1) + Math.floor(at / (down + 1))] as number,
  );
  const scale = { x: size[0], y: 1, z: size[1] };
  const flags = keepsTerrainEdges ? undefined : rapier.HeightFieldFlags.FIX_INTERNAL_EDGES;
  return new rapier.Heightfield(down, across, byColumn, scale, flags);
}

async function load3d(): Promise<Dimension> {
  const { default: rapier } = await import("@dimforge/rapier3d-compat");
  await rapier.init();
  const read = { x: 0, y: 0, z: 0, w: 1 };
  return {
    rapier,
    is2d: false,
    unit: UNITS_PER_METRE["3d"],
    rotation: (turn) => turn,
    readRotation(source, target) {
      source.rotation(read);
      target.set(read.x, read.y, read.z, read.w);
    },
    spin: (vector) => vector,
    readSpin: (body) => vectorFrom(body.angvel()),
    shape: (shape) => solidShape(rapier, shape),
  };
}

async function load2d(): Promise<Dimension> {
  const { default: flat } = await import("@dimforge/rapier2d-compat");
  await flat.init();
  const rapier = flat as unknown as typeof Rapier;
  return {
    rapier,
    is2d: true,
    unit: UNITS_PER_METRE["2d"],
    rotation: ({ z, w }) => (2 * Math.atan2(z, w)) as unknown as Rapier.Rotation,
    readRotation(source, target) {
      const half = (source.rotation() as unknown as number) / 2;
      target.set(0, 0, Math.sin(half), Math.cos(half));
    },
    spin: ({ z }) => z as unknown as Rapier.Vector,
    readSpin: (body) => new Vector3(0, 0, body.angvel() as unknown as number),
    shape: (shape) =>
      "points" in shape
        ? (new flat.ConvexPolygon(packed(shape.points, 2), false) as unknown as Rapier.Shape)
        : solidShape(rapier, shape),
  };
}

const loaded: Partial<Record<Space, Promise<Dimension>>> = {};

/** Each build is over 3 MB, so it loads when a scene of its space first runs. */
export function loadDimension(space: Space): Promise<Dimension> {
  loaded[space] ??= space === "2d" ? load2d() : load3d();
  return loaded[space];
}

/** The 2D build's vectors have no Z. */
export function vectorFrom({ x, y, z = 0 }: { x: number; y: number; z?: number }): Vector3 {
  return new Vector3(x, y, z);
}
