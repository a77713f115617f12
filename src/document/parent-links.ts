import { outerId } from "./ids.ts";
import type { NodeRecord } from "./scene-records.ts";

export interface ParentProblem {
  readonly node: NodeRecord;
  readonly problem: string;
}

/** Finds a missing parent or a cycle above any of `nodes`. Each chain is climbed once, without recursion. */
export function findParentProblem(
  all: ReadonlyMap<string, NodeRecord>,
  nodes: Iterable<NodeRecord>,
): ParentProblem | undefined {
  const sound = new Set<string>();
  for (const start of nodes) {
    if (start.parent == null || sound.has(start.parent)) continue;
    const chain = new Set<string>();
    for (let node = start; node.parent != null && !sound.has(node.parent); ) {
      if (chain.has(node.parent)) return { node, problem: cycleText([...chain], node.parent) };
      const parent = all.get(outerId(node.parent));
      if (!parent) return { node, problem: `its parent "${node.parent}" does not exist` };
      chain.add(node.parent);
      node = parent;
    }
    for (const id of chain) sound.add(id);
  }
  return undefined;
}

function cycleText(chain: readonly string[], repeated: string): string {
  const loop = chain.slice(chain.indexOf(repeated));
  const shown = loop.length > 8 ? [...loop.slice(0, 8), "…"] : loop;
  return `its parents form a cycle (${[...shown, repeated].join(" → ")})`;
}
