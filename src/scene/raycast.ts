import { type BufferGeometry, DoubleSide, FrontSide, Matrix3, Matrix4, Ray, Vector3 } from "three";
import { MeshBVH } from "three-mesh-bvh";
import { applyPartTransform, geometryBounds, type MeshPart } from "./mesh-part.ts";
import { compareDrawOrder, isSolidAt, type Picture } from "./picture.ts";
import type { Scene } from "./scene.ts";
import type { SceneNode } from "./scene-node.ts";
import { shownGeometry } from "./shown-geometry.ts";
import { StrokeGeometry } from "./strokes.ts";

export interface RayHit {
  readonly node: SceneNode;
  readonly point: Vector3;
  /** Of the triangle, on the side that the ray came from. */
  readonly normal: Vector3;
  readonly distance: number;
  readonly picture?: Picture | undefined;
}

const trees = new WeakMap<BufferGeometry, MeshBVH>();

export function triangleTree(geometry: BufferGeometry): MeshBVH {
  const known = trees.get(geometry);
  if (known) return known;
  const triangles = geometry instanceof StrokeGeometry ? geometry.toTriangles() : geometry;
  // Indirect, because the default reorders the index of a geometry that is shared and may be on the GPU.
  const tree = new MeshBVH(triangles, { indirect: true, setBoundingBox: false });
  trees.set(geometry, tree);
  return tree;
}

function hitTriangles(
  ray: Ray,
  node: SceneNode,
  part: MeshPart,
): Pick<RayHit, "point" | "normal"> | undefined {
  if (part.fillsBounds) {
    const point = ray.intersectBox(geometryBounds(part.geometry), new Vector3());
    return point ? { point, normal: new Vector3(0, 0, 1) } : undefined;
  }
  const hit = triangleTree(shownGeometry(node, part)).raycastFirst(
    ray,
    part.doubleSided ? DoubleSide : FrontSide,
  );
  return hit ? { point: hit.point, normal: hit.face?.normal ?? ray.direction } : undefined;
}

function hitPart(ray: Ray, node: SceneNode, part: MeshPart): RayHit | undefined {
  const matrix = applyPartTransform(node.worldMatrix(), part);
  if (!(Math.abs(matrix.determinant()) > 1e-30)) return undefined;
  const localRay = new Ray().copy(ray).applyMatrix4(new Matrix4().copy(matrix).invert());
  const hit = part.bulk ? part.bulk.raycast(localRay) : hitTriangles(localRay, node, part);
  const { picture } = part;
  if (!hit || (picture && !part.fillsBounds && !isSolidAt(picture, hit.point.x, hit.point.y)))
    return undefined;
  const point = hit.point.clone().applyMatrix4(matrix);
  const normal = new Vector3().copy(hit.normal).applyNormalMatrix(new Matrix3().getNormalMatrix(matrix));
  if (normal.dot(ray.direction) > 0) normal.negate();
  return { node, point, normal, distance: point.distanceTo(ray.origin), picture };
}

/** The nearest of one node's triangles, whether or not the node is visible. */
export function raycastNode(ray: Ray, node: SceneNode): RayHit | undefined {
  let nearest: RayHit | undefined;
  for (const part of node.parts) {
    const hit = hitPart(ray, node, part);
    if (hit && (!nearest || hit.distance < nearest.distance)) nearest = hit;
  }
  return nearest;
}

/** The distances at which a ray enters and leaves a node's geometry, nearest first. */
export function crossingsOf(ray: Ray, node: SceneNode): number[] {
  const distances = node.parts.flatMap((part) => {
    const matrix = applyPartTransform(node.worldMatrix(), part);
    const hits = triangleTree(part.geometry).raycast(
      ray.clone().applyMatrix4(matrix.clone().invert()),
      DoubleSide,
    );
    return hits.map(({ point }) => point.applyMatrix4(matrix).distanceTo(ray.origin));
  });
  return distances.sort((a, b) => a - b);
}

/** As a 2D scene is drawn: pictures by their order, over any meshes. */
function frontFirstIn2d(a: RayHit, b: RayHit): number {
  if (a.picture && b.picture)
    return compareDrawOrder({ node: b.node, picture: b.picture }, { node: a.node, picture: a.picture });
  return Number(b.picture !== undefined) - Number(a.picture !== undefined) || a.distance - b.distance;
}

/** The foremost triangle of a visible node that `accept` allows. It only reads, and never selects. */
export function raycast(scene: Scene, ray: Ray, accept?: (node: SceneNode) => boolean): RayHit | undefined {
  if (scene.is2d) return raycastAll(scene, ray, accept ?? (() => true))[0];
  let nearest: RayHit | undefined;
  for (const { node, distance } of scene.spatial.alongRay(ray)) {
    if (nearest && distance > nearest.distance) break;
    const hit = !accept || accept(node) ? raycastNode(ray, node) : undefined;
    if (hit && (!nearest || hit.distance < nearest.distance)) nearest = hit;
  }
  return nearest;
}

/** One hit for each node that the ray meets, foremost first. */
export function raycastAll(scene: Scene, ray: Ray, accept: (node: SceneNode) => boolean): RayHit[] {
  return scene.spatial
    .alongRay(ray)
    .flatMap(({ node }) => (accept(node) && raycastNode(ray, node)) || [])
    .sort(scene.is2d ? frontFirstIn2d : (a, b) => a.distance - b.distance);
}
