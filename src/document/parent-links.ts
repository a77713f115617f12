import { outerId } from "./ids.ts";
import { countText, DEEPEST_NODE } from "./limits.ts";
import type { NodeRecord } from "./scene-records.ts";

export interface ParentProblem {
  readonly node: NodeRecord;
  readonly problem: string;
}

/** Finds a missing parent, a cycle or too many levels above any of `nodes`. Each chain is climbed once, without recursion. */
export function findParentProblem(
  all: ReadonlyMap<string, NodeRecord>,
  nodes: Iterable<NodeRecord>,
): ParentProblem | undefined {
  /** The level of each parent that is known to be sound and to have room for children. */
  const levels = new Map<string, number>();
  for (const start of nodes) {
    if (start.parent == null || levels.has(start.parent)) continue;
    const chain = new Set<string>();
    let node = start;
    while (node.parent != null && !levels.has(node.parent)) {
      if (chain.has(node.parent)) return { node, problem: cycleText([...chain], node.parent) };
      const parent = all.get(outerId(node.parent));
      if (!parent) return { node, problem: `its parent "${node.parent}" does not exist` };
      chain.add(node.parent);
      node = parent;
    }
    let level = (node.parent == null ? 0 : (levels.get(node.parent) as number)) + chain.size;
    if (level >= DEEPEST_NODE) return { node: start, problem: depthText(level + 1) };
    for (const id of chain) levels.set(id, level--);
  }
  return undefined;
}

function depthText(level: number): string {
  return `it lies ${countText(level)} levels deep, and the limit is ${countText(DEEPEST_NODE)}`;
}

function cycleText(chain: readonly string[], repeated: string): string {
  const loop = chain.slice(chain.indexOf(repeated));
  const shown = loop.length > 8 ? [...loop.slice(0, 8), "…"] : loop;
  return `its parents form a cycle (${[...shown, repeated].join(" → ")})`;
}
