import { isObject, randomId, type Vec2 } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import { freeId, type Graph, idsIn, movedTo, sortedLinks, withIds } from "./graph.ts";
import { readGraph } from "./read-graph.ts";

export function clipboardText(kind: string, part: Graph): string {
  return JSON.stringify({ plinthGraph: kind, ...part });
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function readClipboard(kind: string, text: string): Graph {
  const content = parsed(text);
  if (isObject(content) && content.plinthGraph === kind) return readGraph(content, "The clipboard");
  throw new UserError(`The clipboard holds no nodes of a ${kind}.`);
}

/** The top left corner of some nodes and comments. */
export function cornerOf({ nodes, comments }: Graph): Vec2 {
  const least = (axis: 0 | 1): number => Math.min(...[...nodes, ...comments].map(({ at }) => at[axis]));
  return [least(0), least(1)];
}

/** A copy of `part` that can join `graph`, with its corner at a place. Ids that are free there are kept. */
export function copyFor(graph: Graph, part: Graph, [x, y]: Vec2): Graph {
  const [left, top] = cornerOf(part);
  const taken = idsIn(graph);
  const ids = new Map<string, string>();
  const places = new Map<string, Vec2>();
  for (const { id, at } of [...part.nodes, ...part.comments]) {
    const free = freeId(id, taken);
    taken.add(free);
    ids.set(id, free);
    places.set(id, [at[0] - left + x, at[1] - top + y]);
  }
  const copy = withIds(movedTo(part, places), ids);
  return { ...copy, links: copy.links.map((link) => (link.id ? { ...link, id: randomId() } : link)) };
}

export function joined(graph: Graph, part: Graph): Graph {
  return {
    nodes: [...graph.nodes, ...part.nodes],
    links: sortedLinks([...graph.links, ...part.links]),
    comments: [...graph.comments, ...part.comments],
  };
}
