import { Matrix4, OrthographicCamera, PerspectiveCamera, type Camera as ThreeCamera, Vector3 } from "three";
import { own, readValues } from "../../document/index.ts";
import type { View } from "../../render/index.ts";
import { columnsOf, inTreeOrder, orthonormalBasis, type Scene, type SceneNode } from "../../scene/index.ts";
import { Camera, textureNameOf } from "../cameras/schema.ts";
import { Camera2D } from "../cameras-2d/schema.ts";

/** In 2D, Z only layers things. */
const FLAT_REACH = 1e6;

/** The camera that is marked active, or else the first that renders to no texture. */
export function activeCameraOf(scene: Scene): SceneNode | undefined {
  const { name } = scene.is2d ? Camera2D : Camera;
  const cameras = [...scene.withComponent(name)];
  return (
    cameras.find(({ record }) => own(record.components, name)?.active === true) ??
    inTreeOrder(cameras).find((node) => textureNameOf(node) === "")
  );
}

function boxCamera(height: number, aspect: number, near: number, far: number): OrthographicCamera {
  return new OrthographicCamera(
    (-height * aspect) / 2,
    (height * aspect) / 2,
    height / 2,
    -height / 2,
    near,
    far,
  );
}

function lensOf(
  { record: { components } }: SceneNode,
  is2d: boolean,
  aspect: number,
): PerspectiveCamera | OrthographicCamera {
  if (is2d) {
    const { size, zoom } = readValues(Camera2D, own(components, Camera2D.name));
    // All of its rectangle shows, and more along the side that has room.
    return boxCamera(Math.max(size[1], size[0] / aspect) / zoom, aspect, -FLAT_REACH, FLAT_REACH);
  }
  const { projection, fov, height, near, far } = readValues(Camera, own(components, Camera.name));
  const farthest = Math.max(far, near * 1.001);
  return projection === "perspective"
    ? new PerspectiveCamera(fov, aspect, near, farthest)
    : boxCamera(height, aspect, near, farthest);
}

/** What a camera node sees in a picture of this size. Its scale is left out. */
export function cameraFor(
  node: SceneNode,
  is2d: boolean,
  { width, height }: { readonly width: number; readonly height: number },
): PerspectiveCamera | OrthographicCamera {
  const camera = lensOf(node, is2d, width / height);
  camera.quaternion.setFromRotationMatrix(orthonormalBasis(columnsOf(node.worldMatrix()), new Matrix4()));
  node.worldPosition(camera.position);
  camera.updateMatrixWorld();
  return camera;
}

/** How far ahead of the camera shadows are sharpest. */
const FOCUS_METRES = 12;

/** The Game panel and a built game both draw this, so that they give the same pixels. */
export function viewThrough(camera: ThreeCamera): View {
  const ahead = camera.getWorldDirection(new Vector3()).multiplyScalar(FOCUS_METRES);
  const target = camera.getWorldPosition(new Vector3()).add(ahead);
  return { camera, focus: { target, distance: FOCUS_METRES }, background: "sky" };
}

export function earOf({ matrixWorld }: ThreeCamera): { position: Vector3; right: Vector3 } {
  return {
    position: new Vector3().setFromMatrixPosition(matrixWorld),
    right: new Vector3().setFromMatrixColumn(matrixWorld, 0),
  };
}
