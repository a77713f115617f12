// A graph as plain, immutable data, and the edits that hold for any kind of graph.
import {
  compareText,
  type Fields,
  field,
  type Json,
  type JsonObject,
  type Vec2,
  withValueAt,
} from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";

export type GraphNode = {
  /** A name, as a variable has. Links hold it. */
  readonly id: string;
  readonly type: string;
  readonly at: Vec2;
  /** Of its settings, and of the inputs that no link feeds. */
  readonly values?: JsonObject | undefined;
  readonly note?: string | undefined;
  /** True while it shows a picture of its result. */
  readonly preview?: true | undefined;
};

export type GraphLink = {
  readonly from: string;
  readonly output: string;
  readonly to: string;
  readonly input: string;
  /** Only a link into a port that takes many has one. Any other is named by that port. */
  readonly id?: string | undefined;
  readonly values?: JsonObject | undefined;
};

/** A titled frame behind the nodes. */
export type GraphComment = {
  readonly id: string;
  readonly text: string;
  readonly at: Vec2;
  readonly size: Vec2;
};

export type Graph = {
  readonly nodes: readonly GraphNode[];
  readonly links: readonly GraphLink[];
  readonly comments: readonly GraphComment[];
};

const ONE_TO_A_LINE = { ...field.data(), itemized: true };

/** The fields of a resource that holds a graph. */
export const GRAPH_FIELDS = {
  nodes: ONE_TO_A_LINE,
  links: ONE_TO_A_LINE,
  comments: ONE_TO_A_LINE,
} satisfies Fields;

export const MOST_NODES = 2000;

export function isName(value: unknown): value is string {
  return typeof value === "string" && /^[A-Za-z_]\w*$/.test(value);
}

/** No node or comment has such an id, so one set can select all three. */
export function linkId({ id, to, input }: Pick<GraphLink, "id" | "to" | "input">): string {
  return id === undefined ? `${to}.${input}` : `#${id}`;
}

/** In one order whatever their history, so that files differ only where the graphs do. */
export function sortedLinks(links: readonly GraphLink[]): GraphLink[] {
  return links.toSorted((a, b) => compareText(linkId(a), linkId(b)));
}

export function idsIn({ nodes, comments }: Graph): Set<string> {
  return new Set([...nodes, ...comments].map(({ id }) => id));
}

/** `wanted` itself if it is free, and otherwise with the lowest number that makes it so. */
export function freeId(wanted: string, taken: ReadonlySet<string>): string {
  if (!taken.has(wanted)) return wanted;
  const stem = wanted.replace(/\d+$/, "");
  let number = 2;
  while (taken.has(stem + number)) number++;
  return stem + number;
}

export function changeNode(graph: Graph, id: string, change: (node: GraphNode) => GraphNode): Graph {
  return { ...graph, nodes: graph.nodes.map((node) => (node.id === id ? change(node) : node)) };
}

export function changeComment(graph: Graph, id: string, change: Partial<GraphComment>): Graph {
  return { ...graph, comments: graph.comments.map((one) => (one.id === id ? { ...one, ...change } : one)) };
}

/** Undefined takes the value away. */
export function withValue(node: GraphNode, name: string, value: Json | undefined): GraphNode {
  const values = withValueAt(node.values ?? {}, [name], value);
  return withValueAt(node, ["values"], Object.keys(values).length > 0 ? values : undefined);
}

/** It takes the place of the link or the value that the input had. */
export function withLink(graph: Graph, link: GraphLink): Graph {
  const others = graph.links.filter((other) => linkId(other) !== linkId(link));
  const fed = changeNode(graph, link.to, (node) => withValue(node, link.input, undefined));
  return { ...fed, links: sortedLinks([...others, link]) };
}

/** Takes out nodes, comments and links by their ids, and the links of those nodes. */
export function without({ nodes, links, comments }: Graph, ids: ReadonlySet<string>): Graph {
  return {
    nodes: nodes.filter(({ id }) => !ids.has(id)),
    links: links.filter((link) => ![linkId(link), link.from, link.to].some((id) => ids.has(id))),
    comments: comments.filter(({ id }) => !ids.has(id)),
  };
}

/** These nodes and comments, with the links between them. */
export function partOf(graph: Graph, ids: ReadonlySet<string>): Graph {
  return without(graph, new Set([...idsIn(graph)].filter((id) => !ids.has(id))));
}

export function movedTo(graph: Graph, places: ReadonlyMap<string, Vec2>): Graph {
  const move = <T extends GraphNode | GraphComment>(item: T): T => {
    const at = places.get(item.id);
    return at ? { ...item, at: [Math.round(at[0]), Math.round(at[1])] } : item;
  };
  return { ...graph, nodes: graph.nodes.map(move), comments: graph.comments.map(move) };
}

export function withIds(graph: Graph, ids: ReadonlyMap<string, string>): Graph {
  const next = (id: string): string => ids.get(id) ?? id;
  return {
    nodes: graph.nodes.map((node) => ({ ...node, id: next(node.id) })),
    links: sortedLinks(graph.links.map((link) => ({ ...link, from: next(link.from), to: next(link.to) }))),
    comments: graph.comments.map((comment) => ({ ...comment, id: next(comment.id) })),
  };
}

export function renamed(graph: Graph, id: string, name: string): Graph {
  if (!isName(name)) throw new UserError("A name is letters, digits and _, and does not start with a digit.");
  if (name !== id && idsIn(graph).has(name)) throw new UserError(`Something else is named "${name}".`);
  return withIds(graph, new Map([[id, name]]));
}
