import { randomId } from "../../document/index.ts";
import { freeId, type Graph, type GraphLink, type GraphNode, idsIn, partOf } from "./graph.ts";
import { upstreamOf } from "./graph-order.ts";
import type { GraphRules, NodeChoice } from "./graph-rules.ts";

/** The port that a wire is dragged from. */
export interface WireEnd {
  readonly node: string;
  readonly port: string;
  readonly side: "input" | "output";
}

/** A link that can be made, or the reason that there is none. */
export type Fit = { readonly link: GraphLink } | { readonly refusal: string };

export function fitLink(rules: GraphRules, graph: Graph, link: GraphLink): Fit {
  const looks = rules.looks(graph);
  const input = looks.get(link.to)?.inputs.find(({ name }) => name === link.input);
  if (!looks.get(link.from)?.outputs.some(({ name }) => name === link.output))
    return { refusal: `"${link.from}" has no output "${link.output}".` };
  if (!input) return { refusal: `"${link.to}" has no input "${link.input}".` };
  if (!rules.allowsCycles && upstreamOf(graph.links, [link.from]).has(link.to))
    return { refusal: "That would make a loop: a node can't feed itself." };
  const refusal = rules.whyNot(graph, link);
  return refusal === undefined ? { link: input.many ? { ...link, id: randomId() } : link } : { refusal };
}

export function linkBetween(end: WireEnd, node: string, port: string): GraphLink {
  return end.side === "output"
    ? { from: end.node, output: end.port, to: node, input: port }
    : { from: node, output: port, to: end.node, input: end.port };
}

/** The first port of a node that takes a wire. Inputs that are already fed come last. */
export function fitNode(rules: GraphRules, graph: Graph, end: WireEnd, node: string): Fit {
  const side = end.side === "output" ? "inputs" : "outputs";
  const isFed = (port: string): number =>
    Number(side === "inputs" && graph.links.some(({ to, input }) => to === node && input === port));
  const ports = (rules.looks(graph).get(node)?.[side] ?? []).map(({ name }) => name);
  let first: Fit | undefined;
  for (const port of ports.sort((a, b) => isFed(a) - isFed(b))) {
    const fit = fitLink(rules, graph, linkBetween(end, node, port));
    if ("link" in fit) return fit;
    first ??= fit;
  }
  return first ?? { refusal: `That node has no ${side}.` };
}

export function newNode(graph: Graph, { node }: NodeChoice, at: GraphNode["at"]): GraphNode {
  return { ...node, id: freeId(node.id, idsIn(graph)), at: [Math.round(at[0]), Math.round(at[1])] };
}

/** With a wire, only the nodes that could take it. */
export function choicesFor(rules: GraphRules, graph: Graph, end: WireEnd | undefined): readonly NodeChoice[] {
  if (!end) return rules.choices(graph);
  // Every choice is tried, so all that has no bearing on the wire is left out.
  const part = partOf(graph, upstreamOf(graph.links, [end.node]));
  return rules.choices(graph).filter((choice) => {
    const node = newNode(part, choice, [0, 0]);
    return "link" in fitNode(rules, { ...part, nodes: [...part.nodes, node] }, end, node.id);
  });
}

/** Those that hold every word. A match in the title beats one in the keywords, and its start beats its middle. */
export function searchChoices(choices: readonly NodeChoice[], text: string): readonly NodeChoice[] {
  const wanted = text.trim().toLowerCase();
  if (wanted === "") return choices;
  const rank = ({ title, keywords = "" }: NodeChoice): number => {
    const name = title.toLowerCase();
    const hits = [name === wanted, name.startsWith(wanted), name.includes(wanted), keywords.includes(wanted)];
    return [...hits, true].indexOf(true);
  };
  const matches = ({ title, group, keywords = "", node }: NodeChoice): boolean =>
    wanted
      .split(/\s+/)
      .every((word) => [title, group, keywords, node.type].join(" ").toLowerCase().includes(word));
  return choices.filter(matches).sort((a, b) => rank(a) - rank(b));
}
