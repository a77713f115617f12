import { Box3, Ray, Vector3 } from "three";
import type { Transaction } from "../../document/index.ts";
import {
  poseOf,
  raycastNode,
  type Scene,
  type SceneNode,
  setPose,
  subtreeBounds,
  tidyVector,
  withDescendants,
  worldVertices,
} from "../../scene/index.ts";

const DOWN = new Vector3(0, -1, 0);
const UP = new Vector3(0, 1, 0);
const MOST_VERTICES = 400;
const GRID = 6;
/** Rays are drawn in from the edges by this much, so that a neighbour which only touches does not count. */
const INSET = 1e-4;

/** The first in the list, and an even sample of the rest. */
function thinned(points: readonly Vector3[]): Vector3[] {
  const stride = Math.ceil(points.length / MOST_VERTICES);
  return points.filter((_, index) => index < MOST_VERTICES / 4 || index % stride === 0);
}

function heightOfHit(nodes: readonly SceneNode[], from: Vector3, direction: Vector3): number | undefined {
  const ray = new Ray(from, direction);
  const box = new Box3();
  const hits = nodes.flatMap(
    (node) => (ray.intersectsBox(node.worldBounds(box)) && raycastNode(ray, node)) || [],
  );
  return hits.sort((a, b) => a.distance - b.distance)[0]?.point.y;
}

/**
 * Two meshes first touch at a vertex of one or the other, or where edges cross. So the gap is measured
 * under the falling vertices, over those of what lies below, and on a grid between them.
 */
function gapBelow(own: readonly SceneNode[], others: readonly SceneNode[], bounds: Box3): number | undefined {
  const centre = bounds.getCenter(new Vector3());
  const footprint = bounds.clone().expandByScalar(-INSET);
  const inwards = (point: Vector3): Vector3 => point.clone().lerp(centre, INSET).setY(point.y);
  const gaps: number[] = [];
  // Looking down from halfway up also lifts what has sunk into the floor.
  const measure = (
    underside: Vector3,
    support = heightOfHit(others, underside.clone().setY(Math.max(underside.y, centre.y)), DOWN),
  ): void => {
    if (support !== undefined) gaps.push(underside.y - support);
  };
  const undersideAt = (point: Vector3): Vector3 | undefined => {
    const height = heightOfHit(own, point.clone().setY(bounds.min.y - 1), UP);
    return height === undefined ? undefined : point.clone().setY(height);
  };

  const lowestFirst = worldVertices(own).sort((a, b) => a.y - b.y);
  for (const vertex of own.length > 0 ? thinned(lowestFirst) : [centre]) measure(inwards(vertex));
  const isBeneath = ({ x, y, z }: Vector3): boolean =>
    y <= centre.y && x > footprint.min.x && x < footprint.max.x && z > footprint.min.z && z < footprint.max.z;
  for (const peak of thinned(
    worldVertices(others)
      .filter(isBeneath)
      .sort((a, b) => b.y - a.y),
  )) {
    const underside = undersideAt(peak);
    if (underside) measure(underside, peak.y);
  }
  const size = bounds.getSize(new Vector3());
  for (let cell = 0; cell < GRID * GRID; cell++) {
    const share = new Vector3(((cell % GRID) + 0.5) / GRID, 0, (Math.floor(cell / GRID) + 0.5) / GRID);
    const underside = undersideAt(share.multiply(size).add(bounds.min));
    if (underside) measure(underside);
  }
  // Edges that cross between the samples, as a plank's do over a thin wall, show up from the support's side.
  for (const other of others) {
    const overlap = other
      .worldBounds()
      .setFromPoints([other.worldBounds().min.setY(bounds.min.y), other.worldBounds().max.setY(bounds.max.y)])
      .intersect(bounds);
    const underside = overlap.isEmpty() ? undefined : undersideAt(overlap.getCenter(new Vector3()));
    if (underside) measure(underside);
  }
  return gaps.length > 0 ? gaps.reduce((least, gap) => Math.min(least, gap)) : undefined;
}

/** Flat things have no faces for a ray to land on, so their boxes do. */
function gapBelowIn2d(others: readonly SceneNode[], bounds: Box3): number | undefined {
  const middle = (bounds.min.y + bounds.max.y) / 2;
  const tops = others.map((node) => node.worldBounds().max.y).filter((top) => top <= middle);
  return tops.length > 0 ? bounds.min.y - tops.reduce((a, b) => Math.max(a, b)) : undefined;
}

/** How far a node can fall, with all below it. With nothing under it, it stops at the ground, which 2D lacks. */
function fallOf(scene: Scene, root: SceneNode): number {
  const subtree = new Set(withDescendants([root]));
  const own = [...subtree].filter((node) => node.parts.length > 0 && !node.hidden);
  const bounds = own.length > 0 ? subtreeBounds([root]) : new Box3().expandByPoint(root.worldPosition());
  const shaft = bounds
    .clone()
    .expandByVector(own.length > 0 ? new Vector3(-INSET, 0, -INSET) : new Vector3());
  shaft.min.y = -Infinity;
  if (scene.is2d) [shaft.min.z, shaft.max.z] = [-Infinity, Infinity];
  const others = scene.spatial.search((box) => box.intersectsBox(shaft)).filter((node) => !subtree.has(node));
  const gap = scene.is2d ? gapBelowIn2d(others, bounds) : gapBelow(own, others, bounds);
  return gap ?? (!scene.is2d && bounds.max.y >= 0 ? bounds.min.y : 0);
}

/** Drops each node straight down, the lowest first, so that a selected stack lands as a stack. */
export function dropToFloor(transaction: Transaction, scene: Scene, roots: readonly SceneNode[]): void {
  const lowestFirst = roots
    .map((root) => ({ root, height: subtreeBounds([root]).min.y }))
    .sort((a, b) => a.height - b.height);
  for (const { root } of lowestFirst) {
    const toParent = (root.parent as SceneNode).worldMatrix().setPosition(0, 0, 0);
    if (toParent.determinant() === 0) continue;
    const { position } = poseOf(root.record);
    const { x, y, z } = new Vector3(0, -fallOf(scene, root), 0)
      .applyMatrix4(toParent.invert())
      .add(new Vector3(...position));
    setPose(transaction, root, { position: tidyVector(x, y, z, position) });
    transaction.flush();
  }
}
