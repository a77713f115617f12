// What each node collides with, worked out from the scene alone.
import { Matrix4, Vector3 } from "three";
import { own, type Vec3 } from "../../document/index.ts";
import {
  applyPartTransform,
  type ColliderPart,
  colliderSources,
  collidersOf,
  type MeshPart,
  NearestAbove,
  PLACEHOLDER_PARTS,
  type Scene,
  type SceneNode,
} from "../../scene/index.ts";
import {
  type ColliderSettings,
  DEFAULT_SETTINGS,
  followsGeometry,
  primitiveOf,
  settingsOf,
} from "./collider-settings.ts";
import { RigidBody } from "./schema.ts";

export interface ColliderPlan {
  readonly node: SceneNode;
  /** The node of the body that it is a part of. */
  readonly body: SceneNode | undefined;
  /** The node whose Collider speaks for it. */
  readonly governor: SceneNode | undefined;
  readonly settings: ColliderSettings;
  /** Set if its geometry collides even where that is off, or is not the default. */
  readonly isForced: boolean;
}

export function hasRigidBody(node: SceneNode): boolean {
  return own(node.record.components, RigidBody.name) !== undefined;
}

/** The node itself, or the nearest above it, that passes a test. */
export function nearest(
  node: SceneNode | undefined,
  test: (node: SceneNode) => boolean,
): SceneNode | undefined {
  for (let above = node; above?.parent; above = above.parent) if (test(above)) return above;
  return undefined;
}

/** A Collider speaks for the rest of its body and of its instance. On a bare group, it speaks for the group. */
function governorOf(
  node: SceneNode,
  body: SceneNode | undefined,
  holders: NearestAbove,
): SceneNode | undefined {
  const fromBodyUp = holders.from(body);
  for (let above = holders.from(node); above; above = holders.from(above.parent)) {
    if (above === fromBodyUp) return above === body ? body : undefined;
    const isBareGroup = above.parts.length === 0 && !primitiveOf(settingsOf(above) as ColliderSettings);
    if (above === node || node.id.startsWith(`${above.id}/`) || isBareGroup) return above;
  }
  return undefined;
}

/** Finds the nodes that have a Collider. A pass over many nodes shares one. */
export function colliderHolders(): NearestAbove {
  return new NearestAbove((node) => settingsOf(node) !== undefined);
}

/** A loose body is one that is being settled, and must land on something whatever its settings say. */
export function planFor(
  node: SceneNode,
  body: SceneNode | undefined,
  isLoose = false,
  holders = colliderHolders(),
): ColliderPlan {
  const governor = governorOf(node, body, holders);
  const given = (governor && settingsOf(governor)) ?? DEFAULT_SETTINGS;
  const isGhost = given.shape === "none" || (given.trigger && governor === body);
  const settings = isLoose && isGhost ? DEFAULT_SETTINGS : given;
  return { node, body, governor, settings, isForced: isLoose || node === body || node === governor };
}

function trianglesOf(part: MeshPart): ColliderPart {
  const matrix = applyPartTransform(new Matrix4(), part);
  const positions = part.geometry.getAttribute("position");
  const point = new Vector3();
  const vertices = Array.from(
    { length: positions.count },
    (_, index): Vec3 => point.fromBufferAttribute(positions, index).applyMatrix4(matrix).toArray(),
  );
  const triangles = part.geometry.index
    ? Array.from(part.geometry.index.array)
    : vertices.map((_, index) => index);
  return { type: "mesh", vertices, triangles };
}

/** A picture's quad runs from 0 to 1. */
function rectangleOf(part: MeshPart): ColliderPart {
  const matrix = applyPartTransform(new Matrix4(), part);
  const { x, y } = new Vector3().setFromMatrixScale(matrix);
  return { type: "box", centre: new Vector3(0.5, 0.5, 0).applyMatrix4(matrix).toArray(), size: [x, y, 0] };
}

/** The stored components from which a node's geometry offers colliders of its own. */
export function colliderComponents(scene: Scene, { record }: SceneNode): unknown[] {
  return Object.entries(record.components ?? {})
    .filter(([name]) => scene.registry.find(colliderSources, name))
    .map(([, stored]) => stored);
}

/** Whether geometry that offers no colliders collides as it is drawn. */
export function collidesAsDrawn(scene: Scene, { node, body, governor, isForced }: ColliderPlan): boolean {
  if (node.parts === PLACEHOLDER_PARTS) return body !== undefined;
  if (isForced) return true;
  if (scene.is2d) return (body ?? governor)?.parts.length === 0;
  return colliderComponents(scene, node).length === 0 && (node.isInner || (body ?? governor) !== undefined);
}

export function partsOf(scene: Scene, plan: ColliderPlan): ColliderPart[] {
  const { node, settings, governor } = plan;
  if (!followsGeometry(settings)) {
    const primitive = governor === node ? primitiveOf(settings) : undefined;
    return primitive ? [primitive] : [];
  }
  const offered = collidersOf(scene, node);
  if (offered.length > 0 && settings.shape === "auto") return offered;
  if (offered.length === 0 && !collidesAsDrawn(scene, plan)) return [];
  const drawn = node.parts.map((part) => (part.picture ? rectangleOf(part) : trianglesOf(part)));
  if (settings.shape !== "convex") return drawn;
  const points = drawn.flatMap((part) => (part.type === "mesh" ? part.vertices : []));
  return points.length > 0 ? [{ type: "convex", points }] : drawn;
}
