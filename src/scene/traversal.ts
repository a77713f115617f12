import { Box3, Vector3 } from "three";
import { applyPartTransform } from "./mesh-part.ts";
import { NearestAbove } from "./nearest-above.ts";
import { compareSiblings, type SceneNode } from "./scene-node.ts";

/** Visits `roots` and all below them in tree order, without recursion. Returning false skips a subtree. */
export function walk(roots: readonly SceneNode[], visit: (node: SceneNode) => unknown): void {
  const stack = roots.toReversed();
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (visit(node) === false) continue;
    for (let index = node.children.length - 1; index >= 0; index--)
      stack.push(node.children[index] as SceneNode);
  }
}

export function withDescendants(roots: readonly SceneNode[]): SceneNode[] {
  const nodes: SceneNode[] = [];
  walk(roots, (node) => nodes.push(node));
  return nodes;
}

/** From the top level down to the node's parent. */
export function ancestorsOf(node: SceneNode): SceneNode[] {
  const ancestors: SceneNode[] = [];
  for (let above = node.parent; above?.parent; above = above.parent) ancestors.push(above);
  return ancestors.reverse();
}

export function isWithin(node: SceneNode, ancestor: SceneNode): boolean {
  for (let above: SceneNode | undefined = node; above; above = above.parent)
    if (above === ancestor) return true;
  return false;
}

/** Leaves out the nodes that have an ancestor in the list, since they follow it anyway. */
export function topmost(nodes: readonly SceneNode[]): SceneNode[] {
  const listed = new Set(nodes);
  const listedAbove = new NearestAbove((node) => listed.has(node));
  return [...listed].filter((node) => !listedAbove.from(node.parent));
}

function depthOf(node: SceneNode): number {
  let depth = 0;
  for (let above = node.parent; above; above = above.parent) depth++;
  return depth;
}

/** Negative if the Hierarchy lists `first` above `second`. It costs their depth, and allocates nothing. */
export function compareTreeOrder(first: SceneNode, second: SceneNode): number {
  const deeperBy = first.parent === second.parent ? 0 : depthOf(first) - depthOf(second);
  let a = first;
  let b = second;
  for (let level = deeperBy; level > 0; level--) a = a.parent as SceneNode;
  for (let level = deeperBy; level < 0; level++) b = b.parent as SceneNode;
  if (a === b) return deeperBy;
  while (a.parent !== b.parent) {
    a = a.parent as SceneNode;
    b = b.parent as SceneNode;
  }
  return compareSiblings(a, b);
}

/** Sorts as the Hierarchy lists them, at a cost that follows the nodes and their ancestors. */
export function inTreeOrder(nodes: readonly SceneNode[]): SceneNode[] {
  const wanted = new Set(nodes);
  const branches = new Map<SceneNode, SceneNode[]>();
  const seen = new Set<SceneNode>();
  const stack: SceneNode[] = [];
  for (const start of wanted) {
    for (let node: SceneNode | undefined = start; node && !seen.has(node); node = node.parent) {
      seen.add(node);
      if (!node.parent) stack.push(node);
      else if (!branches.get(node.parent)?.push(node)) branches.set(node.parent, [node]);
    }
  }
  const sorted: SceneNode[] = [];
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (wanted.has(node)) sorted.push(node);
    for (const child of branches.get(node)?.sort(compareSiblings).reverse() ?? []) stack.push(child);
  }
  return sorted;
}

/** The world box of the visible geometry at and below `roots`. With no geometry, the box of their origins. */
export function subtreeBounds(roots: readonly SceneNode[]): Box3 {
  const geometry = new Box3();
  const origins = new Box3();
  const box = new Box3();
  const point = new Vector3();
  walk(roots, (node) => {
    if (node.parts.length > 0 && !node.hidden) geometry.union(node.worldBounds(box));
    else origins.expandByPoint(node.worldPosition(point));
  });
  return geometry.isEmpty() ? origins : geometry;
}

/** Every vertex of the nodes' own parts, in world space. */
export function worldVertices(nodes: readonly SceneNode[]): Vector3[] {
  const placed = nodes.flatMap((node) =>
    node.parts.map((part) => ({ part, matrix: applyPartTransform(node.worldMatrix(), part) })),
  );
  return placed.flatMap(({ part, matrix }) => {
    const positions = part.geometry.getAttribute("position");
    return Array.from({ length: positions.count }, (_, index) =>
      new Vector3().fromBufferAttribute(positions, index).applyMatrix4(matrix),
    );
  });
}
