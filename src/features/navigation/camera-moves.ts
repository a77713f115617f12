import { Vector3 } from "three";
import type { Editor, Point, ViewCamera } from "../../editor/index.ts";
import { raycast } from "../../scene/index.ts";

const RADIANS_PER_PIXEL = 0.005;

/** The thing under the cursor, or else the point there that is as far off as the camera's target. */
export function anchorAt({ tab: { scene, camera } }: Editor, point: Point): Vector3 {
  return raycast(scene, camera.rayAt(point))?.point ?? camera.fromScreen(point, camera.pose.distance);
}

/** Swings the camera around its target. */
export function orbit(camera: ViewCamera, pixelsX: number, pixelsY: number): void {
  camera.set({
    yaw: camera.pose.yaw - pixelsX * RADIANS_PER_PIXEL,
    pitch: camera.pose.pitch - pixelsY * RADIANS_PER_PIXEL,
    projection: camera.freeProjection,
  });
}

/** Turns the camera where it stands. */
export function look(camera: ViewCamera, pixelsX: number, pixelsY: number): void {
  const eye = camera.eye.clone();
  orbit(camera, pixelsX * 0.7, pixelsY * 0.7);
  camera.set({ target: eye.addScaledVector(camera.forward, camera.pose.distance) });
}

export function translate(camera: ViewCamera, offset: Vector3): void {
  camera.set({ target: camera.pose.target.clone().add(offset) });
}

/** Slides the view so that `anchor` follows the pointer. */
export function pan(camera: ViewCamera, anchor: Vector3, pixelsX: number, pixelsY: number): void {
  const metres = camera.metresPerPixel(anchor);
  const offset = new Vector3().addScaledVector(camera.right, -pixelsX * metres);
  translate(camera, offset.addScaledVector(camera.up, pixelsY * metres));
}

const NEAREST = 0.05;

/** Scales the whole view about `anchor`, which therefore stays under the cursor. A factor below one zooms in. */
export function zoom(camera: ViewCamera, anchor: Vector3, factor: number): void {
  if (camera.isOrthographic) {
    const { target, distance } = camera.pose;
    const level = anchor.clone().addScaledVector(camera.forward, distance - camera.depthOf(anchor));
    const scale = Math.max(factor, NEAREST / distance);
    camera.set({ target: level.lerp(target, scale), distance: distance * scale });
    return;
  }
  const depth = camera.depthOf(anchor);
  const scale = Math.max(factor, Math.min(1, NEAREST / depth));
  const eye = anchor.clone().lerp(camera.eye, scale);
  // The target keeps near what is being looked at, or orbiting would soon swing around nothing.
  const distance = Math.min(Math.max(camera.pose.distance, depth / 4), depth * 4) * scale;
  camera.set({ target: eye.addScaledVector(camera.forward, distance), distance });
}
