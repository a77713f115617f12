import type { JsonObject, NodeRecord } from "../document/index.ts";
import { UserError } from "../plugin/index.ts";
import { type AssetReader, AssetUsers } from "./assets.ts";
import { Combinations } from "./combiners.ts";
import type { Instances } from "./instances.ts";
import {
  type MeshPart,
  type MeshSource,
  meshSources,
  NO_PARTS,
  PLACEHOLDER_PARTS,
  reworkedParts,
} from "./mesh-part.ts";
import type { TreeChange } from "./node-tree.ts";
import type { Scene } from "./scene.ts";
import type { SceneNode } from "./scene-node.ts";

/**
 * Why records are put into the tree. "live" ones come from a running world, which changes no template. In a
 * "reshape", something other than a node's own record has changed its parts.
 */
export type Cause = "edit" | "live" | "reshape";

/** Makes each node's geometry: what its model has, what its components give, and what combiners make of that. */
export class NodeParts {
  readonly assetUsers: AssetUsers;
  readonly combinations: Combinations;
  /** Noted here, as this is the one place that goes through each node's components. */
  readonly componentsSeen = new Set<string>();
  /** Of the change that the tree is taking in. */
  cause: Cause = "edit";

  /** `refresh` has `follow` called with no change to the tree. */
  constructor(
    private readonly scene: Scene,
    private readonly instances: Instances,
    refresh: () => void,
  ) {
    this.assetUsers = new AssetUsers(scene.assets);
    this.combinations = new Combinations(scene, refresh);
  }

  of(node: SceneNode, before: NodeRecord | undefined): readonly MeshPart[] {
    if (before && this.areUnchanged(node, before)) return node.parts;
    const { components } = node.record;
    let parts = reworkedParts(this.scene.registry, this.instances.partsOf(node.id), node.record.components);
    const assets = this.assetUsers.readFor(node);
    const combined = this.combinations.of(node);
    for (const name in components) {
      this.componentsSeen.add(name);
      const source = this.scene.registry.find(meshSources, name);
      const more =
        combined?.component === name
          ? combined.parts
          : source
            ? this.partsFrom(source, components[name] ?? {}, assets)
            : NO_PARTS;
      if (more.length > 0) parts = parts.length === 0 ? more : [...parts, ...more];
    }
    return parts;
  }

  /** Combined geometry needs the new matrices, so it comes after the tree and adds to what that placed. */
  follow(change: TreeChange): TreeChange {
    for (const node of change.removed) this.assetUsers.forget(node);
    const nodes = this.combinations.follow(change);
    if (nodes.length === 0) return change;
    for (const node of nodes) {
      node.parts = this.of(node, undefined);
      node.derive();
    }
    return { ...change, placed: [...new Set([...change.placed, ...nodes])] };
  }

  private areUnchanged({ record, isInner }: SceneNode, before: NodeRecord): boolean {
    if (before.components !== record.components || before.instance !== record.instance) return false;
    return this.cause === "live" || (this.cause === "edit" && !record.instance && !isInner);
  }

  /** A source that throws must not leave the scene half updated. */
  private partsFrom(source: MeshSource, stored: JsonObject, assets: AssetReader): readonly MeshPart[] {
    try {
      const parts = source.parts(stored, assets, this.scene.templates);
      if (parts.every((part) => part.bulk ?? part.geometry?.isBufferGeometry)) return parts;
      throw new UserError(`The mesh source of ${source.component} gave a part with no BufferGeometry.`);
    } catch (error) {
      this.scene.registry.reportFailure(source, error);
      return PLACEHOLDER_PARTS;
    }
  }
}
