import type { NodeRecord } from "../document/index.ts";
import type { MeshPart } from "./mesh-part.ts";
import { NearestAbove } from "./nearest-above.ts";
import {
  compareSiblings,
  NO_CHILDREN,
  NODES_PER_PAGE,
  NUMBERS_PER_NODE,
  SceneNode,
  siblingIndex,
} from "./scene-node.ts";
import { walk } from "./traversal.ts";

/** The nodes to put in the tree, new or not, and the ids to take out. */
export interface TreeEdit {
  readonly put: readonly NodeRecord[];
  readonly remove: readonly string[];
}

export interface TreeChange {
  readonly removed: readonly SceneNode[];
  /** The nodes that are new, or whose record changed. */
  readonly edited: readonly SceneNode[];
  /** The nodes that are new, or whose world matrix, parts or visibility may have changed. Parents come first. */
  readonly placed: readonly SceneNode[];
  /** The nodes, the root included, that gained, lost or reordered children. */
  readonly regrouped: ReadonlySet<SceneNode>;
}

/** Up to this many siblings are spliced in or out one by one. More are handled in one pass over the list. */
const FEW = 16;

/** Child lists, world matrices and bounds, kept up to date at the cost of what changed. */
export class NodeTree {
  readonly nodes = new Map<string, SceneNode>();
  readonly root: SceneNode;
  private readonly pages: Float64Array[] = [];
  private readonly freeSlots: number[] = [];
  private lastEdited: readonly SceneNode[] = [];
  private slotCount = 0;
  private stamp = 0;

  /** `partsOf` gives a node's parts, and the same array as before if they have not changed. */
  constructor(
    private readonly partsOf: (node: SceneNode, before: NodeRecord | undefined) => readonly MeshPart[],
  ) {
    this.root = this.create({ id: "" });
    this.root.derive();
  }

  apply({ put, remove }: TreeEdit): TreeChange {
    const leaving = new Map<SceneNode, SceneNode[]>();
    const joining = new Map<SceneNode, SceneNode[]>();
    const removed = remove.flatMap((id) => this.nodes.get(id) ?? []);
    for (const node of removed) {
      this.nodes.delete(node.id);
      if (node.parent) addTo(leaving, node.parent, node);
    }
    // A drag edits the same nodes in the same order each frame, which spares a lookup in a table of them all.
    const last = remove.length === 0 ? this.lastEdited : [];
    const edited = put.map((record, index) => {
      const likely = last[index];
      return likely?.id === record.id ? likely : (this.nodes.get(record.id) ?? this.add(record));
    });
    this.lastEdited = this.stamp === 0 ? [] : edited;

    const gone = removed.length > 0 ? new Set(removed) : undefined;
    // Nodes leave while they still have their old order keys, by which their lists are sorted.
    edited.forEach((node, index) => {
      const record = put[index] as NodeRecord;
      const stays = node.parent?.id === (record.parent ?? "") && !gone?.has(node.parent);
      const parent = stays ? (node.parent as SceneNode) : this.parentFor(record);
      if (parent === node.parent && record.order === node.record.order) return;
      if (node.parent) addTo(leaving, node.parent, node);
      addTo(joining, parent, node);
    });
    for (const [parent, nodes] of leaving) detach(parent, nodes);

    const stamp = ++this.stamp;
    edited.forEach((node, index) => {
      const before = node.parent ? node.record : undefined;
      const partsBefore = node.parts;
      node.record = put[index] as NodeRecord;
      node.parts = this.partsOf(node, before);
      if (!before || node.parts !== partsBefore || movesNode(before, node.record)) node.stamp = stamp;
    });
    for (const [parent, nodes] of joining) attach(parent, nodes);

    for (const node of removed) this.freeSlots.push(node.slot);
    const regrouped = new Set([...leaving.keys(), ...joining.keys()]);
    return { removed, edited, placed: deriveStamped(edited, stamp), regrouped };
  }

  /** A node whose parent lies inside an instance that is not loaded waits under the instance itself. */
  private parentFor({ parent }: NodeRecord): SceneNode {
    if (parent == null) return this.root;
    let id = parent;
    while (!this.nodes.has(id) && id.includes("/")) id = id.slice(0, id.lastIndexOf("/"));
    return this.nodes.get(id) ?? this.root;
  }

  private add(record: NodeRecord): SceneNode {
    const node = this.create(record);
    this.nodes.set(record.id, node);
    return node;
  }

  private create(record: NodeRecord): SceneNode {
    const slot = this.freeSlots.pop() ?? this.slotCount++;
    const pageIndex = Math.floor(slot / NODES_PER_PAGE);
    const page = this.pages[pageIndex] ?? new Float64Array(NODES_PER_PAGE * NUMBERS_PER_NODE);
    this.pages[pageIndex] = page;
    return new SceneNode(record, slot, page);
  }
}

function addTo(groups: Map<SceneNode, SceneNode[]>, parent: SceneNode, node: SceneNode): void {
  if (!groups.get(parent)?.push(node)) groups.set(parent, [node]);
}

function movesNode(before: NodeRecord, after: NodeRecord): boolean {
  return (
    before.position !== after.position ||
    before.rotation !== after.rotation ||
    before.scale !== after.scale ||
    before.hidden !== after.hidden
  );
}

function detach(parent: SceneNode, nodes: readonly SceneNode[]): void {
  for (const node of nodes) node.parent = undefined;
  const children = parent.children as SceneNode[];
  if (nodes.length > FEW) parent.children = children.filter((child) => child.parent);
  else for (const node of nodes) children.splice(siblingIndex(children, node), 1);
}

function attach(parent: SceneNode, nodes: SceneNode[]): void {
  for (const node of nodes) node.parent = parent;
  const children = parent.children as SceneNode[];
  if (children === NO_CHILDREN || nodes.length > FEW)
    parent.children = children.concat(nodes).sort(compareSiblings);
  else for (const node of nodes) children.splice(siblingIndex(children, node), 0, node);
}

/** Derives each stamped node and all below it, once each. */
function deriveStamped(nodes: readonly SceneNode[], stamp: number): SceneNode[] {
  const stamped = new NearestAbove((node) => node.stamp === stamp);
  const tops = nodes.filter((node) => node.stamp === stamp && !stamped.from(node.parent));
  const placed: SceneNode[] = [];
  walk(tops, (node) => {
    node.derive();
    placed.push(node);
  });
  return placed;
}
