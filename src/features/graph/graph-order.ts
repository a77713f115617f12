// Walks along links. None of it recurses, so a chain of any length is safe.
import type { GraphLink } from "./graph.ts";

/** The links of each node, at one of their ends. */
export function linksBy(links: readonly GraphLink[], end: "from" | "to"): Map<string, GraphLink[]> {
  const found = new Map<string, GraphLink[]>();
  for (const link of links) if (!found.get(link[end])?.push(link)) found.set(link[end], [link]);
  return found;
}

/** These nodes, and all that lead to them. */
export function upstreamOf(links: readonly GraphLink[], ids: Iterable<string>): Set<string> {
  const into = linksBy(links, "to");
  const found = new Set(ids);
  for (const id of found) for (const { from } of into.get(id) ?? []) found.add(from);
  return found;
}

export interface FeedOrder {
  /** Each after those that feed it, and otherwise as they were given. */
  readonly order: readonly string[];
  /** Links without which there would be no cycle. */
  readonly closing: readonly GraphLink[];
}

export function feedOrder(ids: readonly string[], links: readonly GraphLink[]): FeedOrder {
  const into = linksBy(links, "to");
  const isDone = new Map<string, boolean>();
  const order: string[] = [];
  const closing: GraphLink[] = [];
  const path: { readonly id: string; readonly left: GraphLink[] }[] = [];
  const enter = (id: string): void => {
    isDone.set(id, false);
    path.push({ id, left: into.get(id)?.toReversed() ?? [] });
  };
  for (const start of ids) {
    if (!isDone.has(start)) enter(start);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const link = top.left.pop();
      if (!link) {
        isDone.set(top.id, true);
        order.push(top.id);
        path.pop();
      } else if (!isDone.has(link.from)) enter(link.from);
      else if (!isDone.get(link.from)) closing.push(link);
    }
  }
  return { order, closing };
}
