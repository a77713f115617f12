import { defineTable, type Transaction } from "../document/index.ts";
import { Signal } from "../plugin/index.ts";
import { describeNodes, type Scene, type SceneNode } from "../scene/index.ts";

type SelectionRecord = { readonly id: "nodes"; readonly ids: readonly string[] };

/** Kept in the document, so that undo and a cancelled gesture restore it with no code of their own. */
const selectionTable = defineTable<SelectionRecord>("selection", { transient: true });

/** The selected nodes of one scene, in the order in which they were chosen. */
export class Selection {
  readonly changed = new Signal();
  private list: readonly SceneNode[] = [];
  private members: ReadonlySet<SceneNode> = new Set();

  constructor(private readonly scene: Scene) {
    scene.document.changed.subscribe((changes) => changes.touches(selectionTable) && this.resolve());
    // The nodes inside an instance come and go with its asset, with no change to the document.
    scene.changed.subscribe(({ removed, edited }) => {
      const waiting = edited.length > 0 && this.storedIds.length > this.list.length;
      if (waiting || removed.some((node) => this.members.has(node))) this.resolve();
    });
  }

  /** The same array until the selection changes. */
  get nodes(): readonly SceneNode[] {
    return this.list;
  }

  get ids(): string[] {
    return this.list.map((node) => node.id);
  }

  /** The node that was chosen last. */
  get active(): SceneNode | undefined {
    return this.list.at(-1);
  }

  has(node: SceneNode): boolean {
    return this.members.has(node);
  }

  /** The first few selected nodes that are in a set. It looks through whichever of the two is smaller. */
  among(nodes: ReadonlySet<SceneNode>, most: number): SceneNode[] {
    const [fewer, more] = nodes.size < this.members.size ? [nodes, this.members] : [this.members, nodes];
    const found: SceneNode[] = [];
    for (const node of fewer) if (more.has(node) && found.push(node) === most) break;
    return found;
  }

  /** Selects as an undo step of its own. */
  set(nodes: readonly SceneNode[]): void {
    const unique = this.ofOneKind([...new Set(nodes)]);
    if (unique.length === this.list.length && unique.every((node, index) => node === this.list[index]))
      return;
    const label = unique.length === 0 ? "Deselect" : `Select ${describeNodes(unique)}`;
    // Beginning a transaction cancels a gesture, which may take nodes with it, so ids are taken first.
    const ids = unique.map((node) => node.id);
    this.scene.document.select(label, (transaction) => transaction.put(selectionTable, { id: "nodes", ids }));
  }

  toggle(node: SceneNode): void {
    this.set(this.has(node) ? this.list.filter((other) => other !== node) : [...this.list, node]);
  }

  /** Selects as part of an edit. */
  setWithin(transaction: Transaction, nodes: readonly SceneNode[]): void {
    transaction.put(selectionTable, { id: "nodes", ids: [...new Set(nodes)].map((node) => node.id) });
  }

  /** Joints and other nodes are never selected together. The one that was chosen last says which stay. */
  private ofOneKind(nodes: SceneNode[]): SceneNode[] {
    const { rigs } = this.scene;
    const last = nodes.at(-1);
    if (rigs.isEmpty || !last) return nodes;
    const isJoint = (node: SceneNode): boolean => rigs.withJoint(node).length > 0;
    return nodes.filter((node) => isJoint(node) === isJoint(last));
  }

  private get storedIds(): readonly string[] {
    return this.scene.document.get(selectionTable, "nodes")?.ids ?? [];
  }

  private resolve(): void {
    const nodes = this.storedIds.flatMap((id) => this.scene.node(id) ?? []);
    if (nodes.length === this.list.length && nodes.every((node, index) => node === this.list[index])) return;
    this.list = nodes;
    this.members = new Set(nodes);
    this.changed.emit();
  }
}
