import { Box2, Matrix4, type Vector2, Vector3 } from "three";
import type { Vec3 } from "../../document/index.ts";
import { tidy } from "../../scene/index.ts";
import type { ShapeKind } from "../shapes/schema.ts";
import type { DrawingPlane } from "./drawing-plane.ts";

/** What has been drawn, in the plane's own space. */
export interface Sketch {
  readonly kind: ShapeKind;
  readonly from: Vector2;
  readonly to: Vector2;
  /** Below zero is into the surface. */
  readonly height: number;
  /** Quarter turns. */
  readonly turns: number;
}

export interface Placement {
  /** With no scale. */
  readonly matrix: Matrix4;
  readonly size: Vec3;
}

/** On a wall these stand out from it, so that a cylinder makes a round window. The others stay upright. */
const ALONG_NORMAL: readonly ShapeKind[] = ["cylinder", "cone", "plane"];

/** Slopes rise the way that the footprint was dragged, along its longer side. An arch spans that side. */
function turnsOnFloor({ kind, from, to }: Sketch): number {
  const { x, y } = to.clone().sub(from);
  const isWide = Math.abs(x) > Math.abs(y);
  if (kind === "arch") return isWide ? 0 : 1;
  if (kind !== "stairs" && kind !== "wedge") return 0;
  return isWide ? (x > 0 ? 3 : 1) : y > 0 ? 2 : 0;
}

function orientationOf(sketch: Sketch, normal: Vector3): Matrix4 {
  const { kind, height, turns } = sketch;
  const standsOnIt = normal.y > 0.5 || ALONG_NORMAL.includes(kind);
  const tipped = standsOnIt ? (kind === "cone" && height < 0 ? 2 : 0) : normal.y < -0.5 ? 2 : -1;
  const turned = turns + (Math.abs(normal.y) > 0.5 ? turnsOnFloor(sketch) : 0);
  const orientation = new Matrix4()
    .makeRotationX((tipped * Math.PI) / 2)
    .multiply(new Matrix4().makeRotationY((turned * Math.PI) / 2));
  return orientation.fromArray(orientation.elements.map(Math.round));
}

/** A doorway that was drawn down past the floor stops at it. Round shapes would lose their shape. */
function footprintOf({ kind, from, to, height }: Sketch, plane: DrawingPlane): Box2 {
  const drawn = new Box2().setFromPoints([from, to]);
  if (height >= 0 || (kind !== "box" && kind !== "arch")) return drawn;
  const clipped = drawn.clone().intersect(new Box2().setFromPoints([...plane.guides]));
  return clipped.max.x > clipped.min.x && clipped.max.y > clipped.min.y ? clipped : drawn;
}

export function placementOf(sketch: Sketch, plane: DrawingPlane): Placement {
  const { min, max } = footprintOf(sketch, plane);
  const orientation = orientationOf(sketch, plane.normal);
  const extent = new Vector3(max.x - min.x, sketch.height, max.y - min.y).applyMatrix4(
    orientation.clone().transpose(),
  );
  const size: Vec3 = [tidy(Math.abs(extent.x)), tidy(Math.abs(extent.y)), tidy(Math.abs(extent.z))];
  const centre = new Vector3((min.x + max.x) / 2, sketch.height / 2, (min.y + max.y) / 2);
  const base = centre.add(new Vector3(0, -size[1] / 2, 0).applyMatrix4(orientation));
  return { matrix: orientation.setPosition(base).premultiply(plane.toWorld), size };
}
