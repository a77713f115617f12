import type { SceneNode } from "./scene-node.ts";

/**
 * Finds the nearest node that passes a test, from many nodes. It remembers each climb, since climbing from every
 * node of a deep tree takes quadratic time. So it holds only while the tree and the test's answers stay as they are.
 */
export class NearestAbove {
  private readonly known = new Map<SceneNode, SceneNode | undefined>();

  constructor(private readonly test: (node: SceneNode) => boolean) {}

  /** The node itself, or one above it. The scene's root is never it. */
  from(start: SceneNode | undefined): SceneNode | undefined {
    let end = start;
    while (end?.parent && !this.test(end) && !this.known.has(end)) end = end.parent;
    const found = end?.parent && (this.test(end) ? end : this.known.get(end));
    for (let node = start; node && node !== end; node = node.parent)
      if (node.children.length > 0) this.known.set(node, found);
    return found;
  }
}
