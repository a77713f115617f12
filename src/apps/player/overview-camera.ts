import { type Camera, OrthographicCamera, PerspectiveCamera, Sphere, Vector3 } from "three";
import type { Scene } from "../../scene/index.ts";

const FIELD_OF_VIEW = 50;
const FROM = new Vector3(0.6, 0.55, 1).normalize();
const FLAT_REACH = 1e6;

/** For a scene that has no camera: one that sees all of it. */
export function overviewOf(scene: Scene, aspect: number): Camera {
  const bounds = scene.spatial.looseBounds;
  const all = bounds.isEmpty()
    ? new Sphere(new Vector3(), scene.is2d ? 320 : 5)
    : bounds.getBoundingSphere(new Sphere());
  const half = Math.max(all.radius, 0.5) / Math.min(aspect, 1);
  const distance = half / Math.sin((FIELD_OF_VIEW / 360) * Math.PI);
  const camera = scene.is2d
    ? new OrthographicCamera(-half * aspect, half * aspect, half, -half, -FLAT_REACH, FLAT_REACH)
    : new PerspectiveCamera(FIELD_OF_VIEW, aspect, distance / 100, distance * 100);
  camera.position.copy(all.center);
  if (!scene.is2d) {
    camera.position.addScaledVector(FROM, distance);
    camera.lookAt(all.center);
  }
  camera.updateMatrixWorld();
  return camera;
}
