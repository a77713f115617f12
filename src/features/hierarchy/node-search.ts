import { componentTypes } from "../../document/index.ts";
import { type Scene, type SceneNode, walk } from "../../scene/index.ts";

/** The nodes whose name, id or component holds some text, with the ancestors that lead to them. */
export class NodeSearch {
  readonly matches = new Set<SceneNode>();
  /** The children to list, for the root and each ancestor of a match. */
  readonly branches = new Map<SceneNode, SceneNode[]>();
  private readonly needle: string;

  constructor(
    private readonly scene: Scene,
    text: string,
  ) {
    this.needle = text.trim().toLowerCase();
    const listed = new Set([scene.root]);
    // Nodes come in tree order, so each list of children ends up sorted.
    walk(scene.root.children, (match) => {
      if (!this.accepts(match)) return;
      this.matches.add(match);
      for (let node = match; node.parent && !listed.has(node); node = node.parent) {
        listed.add(node);
        if (!this.branches.get(node.parent)?.push(node)) this.branches.set(node.parent, [node]);
      }
    });
  }

  accepts(node: SceneNode): boolean {
    const holds = (text: string | undefined): boolean => text?.toLowerCase().includes(this.needle) === true;
    // Ids are random hex, so a part of one would match "bed" or "12" by chance.
    if (holds(node.label) || node.id.toLowerCase() === this.needle) return true;
    for (const name in node.record.components) {
      if (holds(name) || holds(this.scene.registry.find(componentTypes, name)?.title)) return true;
    }
    return false;
  }
}
