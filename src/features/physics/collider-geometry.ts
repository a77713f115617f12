import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  Matrix4,
  Quaternion,
  SphereGeometry,
  Vector3,
} from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { ColliderData, ColliderShape } from "./collider-data.ts";

const ROUND = 12;

function shapeGeometry(shape: ColliderShape): BufferGeometry {
  switch (shape.type) {
    case "box":
      return new BoxGeometry(...shape.size);
    case "sphere":
      return new SphereGeometry(shape.radius, ROUND, ROUND / 2 + 2);
    case "cylinder":
      return new CylinderGeometry(shape.radius, shape.radius, shape.height, ROUND);
    case "cone":
      return new ConeGeometry(shape.radius, shape.height, ROUND);
    case "capsule":
      return new CapsuleGeometry(shape.radius, Math.max(shape.height - 2 * shape.radius, 0), 3, ROUND);
    case "convex":
      return new ConvexGeometry(
        Array.from({ length: shape.points.length / 3 }, (_, at) =>
          new Vector3().fromArray(shape.points, at * 3),
        ),
      );
    case "mesh":
      return new BufferGeometry()
        .setAttribute("position", new BufferAttribute(shape.points, 3))
        .setIndex(new BufferAttribute(shape.triangles, 1));
  }
}

/** The triangles of some colliders, in the world. */
export function colliderGeometry(colliders: readonly ColliderData[]): BufferGeometry {
  return mergeGeometries(
    colliders.map(({ shape, position, quaternion }) => {
      const geometry = shapeGeometry(shape).deleteAttribute("normal").deleteAttribute("uv");
      const matrix = new Matrix4()
        .makeRotationFromQuaternion(new Quaternion(...quaternion))
        .setPosition(...position);
      return (geometry.index ? geometry.toNonIndexed() : geometry).applyMatrix4(matrix);
    }),
  );
}
