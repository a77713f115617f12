import { Matrix4, Vector2, Vector3 } from "three";
import {
  distanceBetween,
  type Editor,
  type Point,
  type PointerInput,
  pointOnPlane,
  roundToPointer,
} from "../../editor/index.ts";
import { type SceneNode, tidy, worldAxes, worldVertices } from "../../scene/index.ts";
import { solidComponentOf } from "../meshes/schema.ts";

/** A vertex, or a line through one, takes the pointer from the grid within this many pixels. */
const MAGNET_PIXELS = 8;
const ON_PLANE = 1e-4;
const MOST_GUIDE_VERTICES = 6000;

/** Rounds away what a matrix adds, so that a wall's normal is exactly an axis. */
function squared(direction: Vector3): Vector3 {
  return direction
    .fromArray(direction.toArray().map((part) => (Math.abs(part) < 1e-6 ? 0 : part)))
    .normalize();
}

function dominantAxis(direction: Vector3): Vector3 {
  const parts = direction.toArray();
  const axis = parts.map(Math.abs).indexOf(Math.max(...parts.map(Math.abs)));
  return new Vector3().setComponent(axis, Math.sign(direction.getComponent(axis)));
}

/** The nearest of some lines or the grid's. `pixel` is one pixel's length. */
export function snapLength(
  { snapping }: Editor,
  pointer: PointerInput,
  length: number,
  lines: readonly number[],
  pixel: number,
): number {
  if (!snapping.isOn(pointer)) return tidy(roundToPointer(length, pixel, 0.001));
  const onGrid = snapping.round("length", length);
  const line = lines.reduce(
    (best, one) => (Math.abs(one - length) < Math.abs(best - length) ? one : best),
    Infinity,
  );
  const lead = Math.min(MAGNET_PIXELS * pixel, snapping.step("length") / 4);
  return Math.abs(line - length) <= Math.max(Math.abs(onGrid - length), lead) ? line : onGrid;
}

/** The surface that a footprint is drawn on. Its own space has Y along the normal, and the surface at Y = 0. */
export class DrawingPlane {
  readonly normal: Vector3;
  readonly toWorld: Matrix4;
  /** The solid whose surface it is, if that may be cut. */
  readonly host: SceneNode | undefined;
  private readonly toPlane: Matrix4;
  private readonly touched: Vector3;
  private knownGuides: readonly Vector2[] | undefined;

  constructor(
    private readonly editor: Editor,
    at: Point,
  ) {
    const { scene, camera, scopes } = editor.tab;
    const hit = editor.picker.pick("snap", at);
    const { point, normal } = hit ?? editor.picker.surface("snap", at);
    const solid = hit && solidComponentOf(scene.registry, hit.source.record) ? hit.source : undefined;
    this.host = solid && !scene.isLocked(solid) && scopes.allows(solid) ? solid : undefined;
    this.touched = point;
    // With nothing under the pointer, as in a front view, it faces the camera and goes through the world's origin.
    this.normal = normal ? squared(normal.clone()) : dominantAxis(camera.forward).negate();
    if (!normal && camera.isOrthographic) point.projectOnPlane(this.normal);
    const across = this.acrossOn(solid);
    // The grid of a turned solid starts at that solid. Otherwise it is the world's.
    const isSquare = [across, this.normal].every((axis) =>
      axis.toArray().some((part) => Math.abs(part) === 1),
    );
    const origin = isSquare || !solid ? new Vector3() : solid.worldPosition();
    origin.addScaledVector(this.normal, tidy(point.clone().sub(origin).dot(this.normal)));
    this.toWorld = new Matrix4()
      .makeBasis(across, this.normal, across.clone().cross(this.normal))
      .setPosition(origin);
    this.toPlane = this.toWorld.clone().invert();
  }

  /** The host's vertices that lie in the plane. */
  get guides(): readonly Vector2[] {
    const { host } = this;
    const count =
      host?.parts.reduce((sum, { geometry }) => sum + geometry.getAttribute("position").count, 0) ?? 0;
    this.knownGuides ??=
      host && count <= MOST_GUIDE_VERTICES
        ? worldVertices([host]).flatMap((vertex) => this.within(vertex) ?? [])
        : [];
    return this.knownGuides;
  }

  pointAt({ x, y }: Vector2, height = 0): Vector3 {
    return new Vector3(x, height, y).applyMatrix4(this.toWorld);
  }

  heightOf(point: Vector3): number {
    return tidy(point.clone().applyMatrix4(this.toPlane).y);
  }

  /** The point under the pointer, as it is and as it snaps. Undefined beyond the plane's horizon. */
  locate(pointer: PointerInput): { free: Vector2; snapped: Vector2 } | undefined {
    const { editor } = this;
    const point = pointOnPlane(editor.tab.camera, pointer, this.touched, this.normal);
    const free = point && this.within(point, Infinity);
    if (!point || !free) return undefined;
    const vertex = this.vertexNear(pointer, () => true);
    const pixel = editor.tab.camera.metresPerPixel(point);
    const along = (axis: "x" | "y"): number =>
      snapLength(
        editor,
        pointer,
        free[axis],
        this.guides.map((guide) => guide[axis]),
        pixel,
      );
    return { free, snapped: (vertex && this.within(vertex)) ?? new Vector2(along("x"), along("y")) };
  }

  vertexNear(pointer: PointerInput, accept: (node: SceneNode) => boolean): Vector3 | undefined {
    const { snapping, tab } = this.editor;
    const vertex = snapping.isOn(pointer) ? snapping.vertexNear(pointer, accept) : undefined;
    return vertex && distanceBetween(tab.camera.toScreen(vertex), pointer) <= MAGNET_PIXELS
      ? vertex
      : undefined;
  }

  private within(point: Vector3, tolerance = ON_PLANE): Vector2 | undefined {
    const { x, y, z } = point.clone().applyMatrix4(this.toPlane);
    return Math.abs(y) <= tolerance
      ? new Vector2(Math.round(x * 1e5) / 1e5, Math.round(z * 1e5) / 1e5)
      : undefined;
  }

  /** Level, and on a floor along the solid's own X. */
  private acrossOn(solid: SceneNode | undefined): Vector3 {
    const { normal } = this;
    if (Math.abs(normal.y) < 0.9999) return squared(new Vector3(normal.z, 0, -normal.x));
    const axes = solid ? worldAxes(solid).map((axis) => axis.projectOnPlane(normal)) : [];
    const own = axes.find((axis) => axis.lengthSq() > 0.5)?.normalize();
    const isTurned = own && Math.abs(own.x * own.z) > 1e-6;
    return isTurned ? squared(own) : new Vector3(1, 0, 0).projectOnPlane(normal).normalize();
  }
}
