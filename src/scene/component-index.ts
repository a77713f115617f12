import { own } from "../document/index.ts";
import type { TreeChange } from "./node-tree.ts";
import type { SceneNode } from "./scene-node.ts";

/** The nodes that have each component, kept only for the components that someone has asked about. */
export class ComponentIndex {
  private readonly byComponent = new Map<string, Set<SceneNode>>();

  /** `seen` has every component that a node has ever had, so that the others cost no search. */
  constructor(
    private readonly nodes: ReadonlyMap<string, SceneNode>,
    private readonly seen: ReadonlySet<string>,
  ) {}

  nodesWith(name: string): ReadonlySet<SceneNode> {
    let nodes = this.byComponent.get(name);
    if (!nodes) {
      nodes = new Set();
      const candidates = this.seen.has(name) ? this.nodes.values() : [];
      for (const node of candidates) if (own(node.record.components, name)) nodes.add(node);
      this.byComponent.set(name, nodes);
    }
    return nodes;
  }

  follow({ removed, edited }: TreeChange): void {
    for (const [name, nodes] of this.byComponent) {
      if (!this.seen.has(name)) continue;
      for (const node of removed) nodes.delete(node);
      for (const node of edited) {
        if (own(node.record.components, name)) nodes.add(node);
        else if (nodes.size > 0) nodes.delete(node);
      }
    }
  }
}
