import { defineExtensionPoint } from "../plugin/index.ts";
import type { MeshPart } from "./mesh-part.ts";
import type { TreeChange } from "./node-tree.ts";
import type { Scene } from "./scene.ts";
import type { SceneNode } from "./scene-node.ts";

/** Stands in for what one component's mesh source gives. */
export interface CombinedParts {
  readonly component: string;
  readonly parts: readonly MeshPart[];
  /** True if the node only serves to shape another, as a cutter does. It then has no parts. */
  readonly absorbed?: boolean;
}

/** One scene's combined geometry. It is called when the tree and its matrices are up to date. */
export interface Combination {
  /** Gives the nodes whose geometry a change may have altered. */
  follow(change: TreeChange): Iterable<SceneNode>;
  /** The same object until it changes. Undefined leaves the node as its mesh source has it. */
  partsOf(node: SceneNode): CombinedParts | undefined;
  dispose(): void;
}

/** Gives geometry that depends on several nodes, which a mesh source can't see. */
export interface MeshCombiner {
  readonly id: string;
  /** `refresh` has `follow` called when something other than the scene has changed. */
  create(scene: Scene, refresh: () => void): Combination;
}

export const meshCombiners = defineExtensionPoint<MeshCombiner>("mesh combiners", (combiner) => combiner.id);

/** Runs a scene's combiners after each change, and keeps what they gave. */
export class Combinations {
  private readonly results = new Map<SceneNode, CombinedParts>();
  private running: readonly (readonly [MeshCombiner, Combination])[] = [];

  constructor(
    private readonly scene: Scene,
    private readonly refresh: () => void,
  ) {}

  of(node: SceneNode): CombinedParts | undefined {
    return this.results.size === 0 ? undefined : this.results.get(node);
  }

  /** After this, they must be told of every node again. */
  restart(): void {
    this.dispose();
    const { scene, refresh } = this;
    this.running = scene.registry
      .all(meshCombiners)
      .map((combiner) => [combiner, combiner.create(scene, refresh)]);
  }

  /** Gives the nodes whose combined parts have changed. */
  follow(change: TreeChange): SceneNode[] {
    for (const node of change.removed) this.results.delete(node);
    const changed: SceneNode[] = [];
    for (const [combiner, combination] of this.running) {
      for (const node of combination.follow(change)) {
        const result = this.scene.registry.contain(combiner, () => combination.partsOf(node));
        if (result === this.results.get(node)) continue;
        if (result) this.results.set(node, result);
        else this.results.delete(node);
        changed.push(node);
      }
    }
    return changed;
  }

  dispose(): void {
    for (const [, combination] of this.running) combination.dispose();
    this.running = [];
    this.results.clear();
  }
}
