// A file has no ids for its nodes, and an artist may rename, reorder and reparent them between two exports.
// So each node is matched to one of the last export: first among its siblings, from the top down, and then
// anywhere, by a trait that only one node on each side has. A wrong match would move an override to another
// node unseen, while no match shows as a problem, so whatever is in doubt is left unmatched.
import type { Node } from "@gltf-transform/core";
import { InnerIds } from "./inner-ids.ts";
import { NO_SHAPE, type NodeMark, TOP, type Traits, traitsOf } from "./node-marks.ts";

/** Undefined for a node that this key says nothing about. */
type Key = (traits: Traits) => string | undefined;

const byAll: Key = ({ name, shape, pose }) => `${shape} ${pose} ${name}`;
const byNameAndPose: Key = ({ name, pose }) => `${pose} ${name}`;
const byNameAndShape: Key = ({ name, shape }) => `${shape} ${name}`;
const byName: Key = ({ name }) => name;
const byShapeAndPose: Key = ({ shape, pose }) => (shape === NO_SHAPE ? undefined : `${shape} ${pose}`);
const byShape: Key = ({ shape }) => (shape === NO_SHAPE ? undefined : shape);

/** The marks of nodes that are gone are kept, so that their ids wait for them. This bounds the sidecar. */
const MOST_GONE = 500;

function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string | undefined): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined && !groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

class Matcher {
  readonly matches = new Map<Node, NodeMark>();
  readonly free: Set<NodeMark>;
  private readonly marksByParent: Map<string, NodeMark[]>;

  constructor(
    private readonly traits: ReadonlyMap<Node, Traits>,
    private readonly marks: readonly NodeMark[],
  ) {
    this.free = new Set(marks);
    this.marksByParent = groupBy(marks, ({ parent }) => parent);
  }

  match(top: readonly Node[]): void {
    this.descend(this.pairSiblings(top, TOP));
    for (const key of [byAll, byShapeAndPose, byNameAndShape, byName, byShape])
      this.descend(this.pair([...this.traits.keys()], this.marks, key, "unique"));
    this.pairParents();
  }

  private descend(matched: Node[]): void {
    for (const node of matched)
      for (const child of this.pairSiblings(node.listChildren(), this.matches.get(node)?.id ?? ""))
        matched.push(child);
  }

  private pairSiblings(nodes: readonly Node[], parent: string): Node[] {
    const marks = this.marksByParent.get(parent);
    if (!marks) return [];
    return [
      ...this.pair(nodes, marks, byAll, "in order"),
      ...this.pair(nodes, marks, byNameAndShape, "unique"),
      ...this.pair(nodes, marks, byNameAndPose, "unique"),
      ...this.pair(nodes, marks, byName, "in order"),
    ];
  }

  /** A node that changed in every way is still known by the children that it kept. */
  private pairParents(): void {
    const byId = new Map(this.marks.map((mark) => [mark.id, mark]));
    for (const [child, { parent }] of this.matches) {
      const [node, mark] = [child.getParentNode(), byId.get(parent)];
      if (!node || !mark || this.matches.has(node) || !this.free.delete(mark)) continue;
      this.matches.set(node, mark);
      this.descend([node]);
    }
  }

  private pair(
    nodes: readonly Node[],
    marks: readonly NodeMark[],
    key: Key,
    how: "unique" | "in order",
  ): Node[] {
    const candidates = groupBy(marks, (mark) => (this.free.has(mark) ? key(mark) : undefined));
    const groups = groupBy(nodes, (node) =>
      this.matches.has(node) ? undefined : key(this.traits.get(node) as Traits),
    );
    const matched: Node[] = [];
    for (const [value, group] of groups) {
      const alike = candidates.get(value) ?? [];
      if (how === "unique" && (group.length > 1 || alike.length > 1)) continue;
      for (const [index, node] of group.slice(0, alike.length).entries()) {
        this.matches.set(node, alike[index] as NodeMark);
        this.free.delete(alike[index] as NodeMark);
        matched.push(node);
      }
    }
    return matched;
  }
}

/** Gives each node the id that it had in `known`, or else the one that its name path gives. */
export function steadyIds(
  top: readonly Node[],
  known: readonly NodeMark[],
): { ids: Map<Node, string>; marks: NodeMark[] } {
  const nodes = [...top];
  for (const node of nodes) for (const child of node.listChildren()) nodes.push(child);
  const traits = new Map(nodes.map((node) => [node, traitsOf(node)]));
  const matcher = new Matcher(traits, known);
  if (known.length > 0) matcher.match(top);

  const fresh = new InnerIds(known.map(({ id }) => id));
  const ids = new Map<Node, string>();
  const marks = Array.from(traits, ([node, own]): NodeMark => {
    const parent = ids.get(node.getParentNode() as Node);
    const id = matcher.matches.get(node)?.id ?? fresh.claim(parent, own.name);
    ids.set(node, id);
    return { ...own, id, parent: parent ?? TOP };
  });
  return { ids, marks: [...marks, ...[...matcher.free].slice(0, MOST_GONE)] };
}
