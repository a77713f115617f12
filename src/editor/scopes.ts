import { Cell } from "../plugin/index.ts";
import { isWithin, type Scene, type SceneNode, topmost } from "../scene/index.ts";

/** The subtrees to which picking is confined. They are a way of looking, so they are neither saved nor undone. */
export class Scopes {
  /** Empty if everything can be picked. None lies within another. */
  readonly roots = new Cell<readonly SceneNode[]>([]);

  constructor(scene: Scene) {
    scene.changed.subscribe(({ regrouped }) => {
      if (regrouped.size === 0 || this.roots.value.length === 0) return;
      const alive = topmost(this.roots.value.filter((root) => scene.node(root.id) === root));
      if (alive.length < this.roots.value.length) this.roots.set(alive);
    });
  }

  /** The open scope that a node is in. */
  rootOf(node: SceneNode): SceneNode | undefined {
    return this.roots.value.find((root) => isWithin(node, root));
  }

  allows(node: SceneNode): boolean {
    return this.roots.value.length === 0 || this.rootOf(node) !== undefined;
  }

  /** Opens scopes beside those that are open. One that lies inside or around a new one gives way to it. */
  enter(nodes: readonly SceneNode[]): void {
    const entering = topmost(nodes);
    const overlaps = (root: SceneNode): boolean =>
      entering.some((node) => isWithin(node, root) || isWithin(root, node));
    this.roots.set([...this.roots.value.filter((root) => !overlaps(root)), ...entering]);
  }

  leave(nodes: readonly SceneNode[]): void {
    this.roots.set(this.roots.value.filter((root) => !nodes.includes(root)));
  }
}
