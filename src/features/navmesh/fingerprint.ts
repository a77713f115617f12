// A navmesh is stale if the fingerprint of what it would be baked from differs from the one that it was baked from.
// That survives a reload, an undo and a merge. The colliders' share is a sum over nodes, so an edit only notes its
// nodes, and they are weighed again when someone asks.
import { componentTypes, type Json, own, stableText, withDefaults } from "../../document/index.ts";
import {
  colliderSources,
  type Scene,
  type SceneChange,
  type SceneNode,
  topmost,
  withDescendants,
} from "../../scene/index.ts";
import type { Obstacle } from "../physics/step.ts";
import { ByGeometry, bakePlanOf, fixedObstacleOf } from "./bake-input.ts";

/** Numbers count to this many parts of one, so that machines which round a sine differently still agree. */
const PRECISION = 4099;

function mixed(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** Scenes store the result, so a change to it makes every navmesh stale. */
function hashOf(value: unknown, seed = 1): number {
  if (typeof value === "number") return mixed(seed + 1, Math.round(value * PRECISION));
  let hash = mixed(seed, 0x51ed);
  if (typeof value !== "object" || value === null) {
    const text = String(value);
    for (let at = 0; at < text.length; at++) hash = mixed(hash + 1, text.charCodeAt(at));
  } else if (Symbol.iterator in value)
    for (const item of value as Iterable<unknown>) hash = hashOf(item, hash);
  else for (const key of Object.keys(value).sort()) hash = hashOf(Reflect.get(value, key), hash);
  return hash;
}

/** The stored values that a node's colliders follow, if it has bulk data. Blocks are named by their content. */
export function bulkValuesOf({ registry }: Scene, { record: { components } }: SceneNode): Json[] | undefined {
  const sources = Object.keys(components ?? {}).flatMap((name) => registry.find(colliderSources, name) ?? []);
  const hasBlocks = (name: string): boolean =>
    Object.values(registry.find(componentTypes, name)?.fields ?? {}).some(({ kind }) => kind === "blocks");
  if (!sources.some(({ component, madeFrom }) => madeFrom ?? hasBlocks(component))) return undefined;
  return sources.map(({ component, madeFrom }) => {
    const stored = own(components, component) ?? {};
    return madeFrom ? madeFrom(stored) : withDefaults(registry.find(componentTypes, component), stored);
  });
}

class Fingerprint {
  private readonly shares = new Map<SceneNode, number>();
  private readonly shapes = new ByGeometry<number>();
  /** The roots of what has to be weighed again. */
  private readonly changed: Set<SceneNode>;
  private due: SceneNode[] = [];
  private sum = 0;

  constructor(private readonly scene: Scene) {
    this.changed = new Set(scene.root.children);
    scene.changed.subscribe((change) => this.follow(change));
  }

  /** Undefined if more than `mostNodes` have to be weighed. Asking again goes on from there. */
  value(mostNodes: number): string | undefined {
    if (this.changed.size > 0) this.due = this.due.concat(withDescendants(topmost([...this.changed])));
    this.changed.clear();
    for (const node of this.due.splice(-mostNodes)) this.setShare(node, this.weigh(node));
    if (this.due.length > 0) return undefined;
    const { links, ...plan } = bakePlanOf(this.scene);
    const planHash = hashOf([plan, links.map(({ node: _, ...link }) => link)]);
    return [this.sum, planHash].map((hash) => (hash >>> 0).toString(16).padStart(8, "0")).join("");
  }

  private follow({ edited, placed, removed }: SceneChange): void {
    for (const node of edited) this.changed.add(node);
    for (const node of placed) this.changed.add(node);
    for (const node of removed) {
      this.changed.delete(node);
      this.setShare(node, 0);
    }
  }

  private setShare(node: SceneNode, share: number): void {
    this.sum = (this.sum - (this.shares.get(node) ?? 0) + share) | 0;
    if (share === 0) this.shares.delete(node);
    else this.shares.set(node, share);
  }

  private weigh(node: SceneNode): number {
    const obstacle = this.scene.node(node.id) === node && fixedObstacleOf(this.scene, node);
    const shape = obstacle && this.shapes.of(node, obstacle, () => this.shapeOf(node, obstacle));
    return shape ? hashOf(node.worldMatrix().elements, shape) : 0;
  }

  /** 0 if nothing collides. */
  private shapeOf(node: SceneNode, obstacle: Obstacle): number {
    const bulk = obstacle.source === "components" && bulkValuesOf(this.scene, node);
    if (bulk) return hashOf([obstacle.shape, stableText(bulk)]);
    const parts = obstacle.parts();
    return parts.length > 0 ? hashOf(parts) : 0;
  }
}

const fingerprints = new WeakMap<Scene, Fingerprint>();

/** Undefined if more than `mostNodes` have changed since it was last asked. Asking again goes on from there. */
export function fingerprintOf(scene: Scene, mostNodes = Infinity): string | undefined {
  const fingerprint = fingerprints.get(scene) ?? new Fingerprint(scene);
  fingerprints.set(scene, fingerprint);
  return fingerprint.value(mostNodes);
}
