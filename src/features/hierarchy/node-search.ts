import { componentTypes } from "../../document/index.ts";
import { type Scene, type SceneNode, walk } from "../../scene/index.ts";

const [LISTED, MATCHED] = [1, 2];

/** The nodes whose name, id or component holds some text, with the ancestors that lead to them. */
export class NodeSearch {
  /** The children to list, for the root and each ancestor of a match. */
  readonly branches = new Map<SceneNode, SceneNode[]>();
  count = 0;
  first: SceneNode | undefined;
  /** By slot. A set of a million nodes would take most of the time of a search. */
  private marks = new Uint8Array(0);
  private readonly acceptedComponents = new Map<string, boolean>();
  private readonly needle: string;

  constructor(
    private readonly scene: Scene,
    text: string,
  ) {
    this.needle = text.trim().toLowerCase();
    // Nodes come in tree order, so each list of children ends up sorted.
    walk(scene.root.children, (node) => void (this.accepts(node) && this.add(node)));
  }

  /** As it was when the search was made. */
  matched({ slot }: SceneNode): boolean {
    return this.marks[slot] === MATCHED;
  }

  accepts(node: SceneNode): boolean {
    const { id, components } = node.record;
    // Ids are random hex, so a part of one would match "bed" or "12" by chance.
    if (this.isIn(node.label) || (id.length === this.needle.length && this.isIn(id))) return true;
    for (const name in components) if (this.acceptsComponent(name)) return true;
    return false;
  }

  private isIn(text: string | undefined): boolean {
    return text?.toLowerCase().includes(this.needle) === true;
  }

  private acceptsComponent(name: string): boolean {
    let isAccepted = this.acceptedComponents.get(name);
    if (isAccepted !== undefined) return isAccepted;
    isAccepted = this.isIn(name) || this.isIn(this.scene.registry.find(componentTypes, name)?.title);
    this.acceptedComponents.set(name, isAccepted);
    return isAccepted;
  }

  private add(match: SceneNode): void {
    this.first ??= match;
    this.count++;
    for (let node = match; node.parent && !this.marks[node.slot]; node = node.parent) {
      this.mark(node, node === match ? MATCHED : LISTED);
      if (!this.branches.get(node.parent)?.push(node)) this.branches.set(node.parent, [node]);
    }
  }

  private mark({ slot }: SceneNode, mark: number): void {
    const { marks } = this;
    if (slot >= marks.length) {
      this.marks = new Uint8Array(2 * slot + 2);
      this.marks.set(marks);
    }
    this.marks[slot] = mark;
  }
}
