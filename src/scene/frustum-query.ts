import { type Box3, Matrix4, type Plane, Vector3 } from "three";
import { applyPartTransform, type MeshPart } from "./mesh-part.ts";
import { triangleTree } from "./raycast.ts";
import type { Scene } from "./scene.ts";
import type { SceneNode } from "./scene-node.ts";
import { shownGeometry } from "./shown-geometry.ts";

// A frustum here is any list of planes whose normals point inwards.

/** How far inside a plane the box's deepest corner is, or with `side` −1, its shallowest. */
function reachInside({ normal, constant }: Plane, { min, max }: Box3, side: 1 | -1): number {
  return (
    normal.x * (normal.x * side > 0 ? max.x : min.x) +
    normal.y * (normal.y * side > 0 ? max.y : min.y) +
    normal.z * (normal.z * side > 0 ? max.z : min.z) +
    constant
  );
}

function mayTouch(frustum: readonly Plane[], box: Box3): boolean {
  return frustum.every((plane) => reachInside(plane, box, 1) >= 0);
}

export function frustumEncloses(frustum: readonly Plane[], box: Box3): boolean {
  return frustum.every((plane) => reachInside(plane, box, -1) >= 0);
}

/** The visible nodes whose boxes may reach into a frustum. */
export function nodesNearFrustum(scene: Scene, frustum: readonly Plane[]): SceneNode[] {
  return scene.spatial.search((bounds) => mayTouch(frustum, bounds));
}

/** True if anything is left of a polygon after cutting away what is outside each plane. */
function survivesClipping(corners: readonly Vector3[], frustum: readonly Plane[]): boolean {
  let polygon = corners;
  for (const plane of frustum) {
    polygon = polygon.flatMap((corner, index, all) => {
      const previous = all.at(index - 1) as Vector3;
      const [from, to] = [plane.distanceToPoint(previous), plane.distanceToPoint(corner)];
      const crossing = from * to < 0 ? [previous.clone().lerp(corner, from / (from - to))] : [];
      return to >= 0 ? [...crossing, corner] : crossing;
    });
  }
  return polygon.length > 0;
}

/** Offers a part's triangles near a frustum, in its own space with the frustum brought there, until one is taken. */
function someTriangle(
  node: SceneNode,
  part: MeshPart,
  frustum: readonly Plane[],
  take: (corners: readonly Vector3[], local: readonly Plane[], toWorld: Matrix4) => boolean,
): boolean {
  const toWorld = applyPartTransform(node.worldMatrix(), part);
  if (!(Math.abs(toWorld.determinant()) > 1e-30)) return false;
  const toLocal = new Matrix4().copy(toWorld).invert();
  const local = frustum.map((plane) => plane.clone().applyMatrix4(toLocal));
  return triangleTree(shownGeometry(node, part)).shapecast({
    intersectsBounds: (box) => mayTouch(local, box),
    intersectsTriangle: ({ a, b, c }) => take([a, b, c], local, toWorld),
  });
}

/** Exact: true only if one of the node's triangles reaches into the frustum. */
export function touchesFrustum(node: SceneNode, frustum: readonly Plane[]): boolean {
  if (frustumEncloses(frustum, node.worldBounds())) return true;
  return node.parts.some((part) => someTriangle(node, part, frustum, survivesClipping));
}

/** The node's vertices inside a frustum, in world space. One that triangles share comes once for each. */
export function verticesInFrustum(node: SceneNode, frustum: readonly Plane[]): Vector3[] {
  const found: Vector3[] = [];
  for (const part of node.parts) {
    someTriangle(node, part, frustum, (corners, local, toWorld) => {
      for (const corner of corners) {
        if (local.every((plane) => plane.distanceToPoint(corner) >= 0))
          found.push(new Vector3().copy(corner).applyMatrix4(toWorld));
      }
      return false;
    });
  }
  return found;
}
