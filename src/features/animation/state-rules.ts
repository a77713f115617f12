import { type Fields, own } from "../../document/index.ts";
import type { Graph, GraphLink, GraphNode, GraphRules, NodeChoice, NodeLook, Port } from "../graph/schema.ts";
import type { GraphProblem } from "./graph-problems.ts";
import { type Condition, STATE_FIELDS, type State, stateOf, transitionOf } from "./states.ts";

const KINDS = {
  start: { title: "Start", color: "var(--green)", hint: "The graph begins in the state that this leads to" },
  any: {
    title: "Any State",
    color: "var(--prefab)",
    hint: "Its transitions can be taken from every other state",
  },
  clip: { title: "Clip", color: "var(--accent)", hint: "Plays one clip" },
  blend1d: {
    title: "Blend 1D",
    color: "var(--amber)",
    hint: "Blends clips along one key, as from idle to run by speed",
  },
  blend2d: {
    title: "Blend 2D",
    color: "var(--clay)",
    hint: "Blends clips over two keys, as for walking in any direction",
  },
};

const port = (name: string, label: string): Port => ({
  name,
  label,
  type: "transition",
  color: "var(--soft)",
  many: true,
});
const SIGNS = { above: ">", below: "<", equals: "=", differs: "≠" };

/** The first state of a new graph is already connected. */
export const FIRST_GRAPH: Graph = {
  nodes: [
    { id: "start", type: "start", at: [0, 0] },
    { id: "idle", type: "clip", at: [260, 0] },
  ],
  links: [{ id: "first", from: "start", output: "out", to: "idle", input: "in" }],
  comments: [],
};

/** Settings that have a category are shown beside the graph, and not on the node. */
function inDetails(fields: Fields): Fields {
  return Object.fromEntries(
    Object.entries(fields).map(([name, spec]) => [name, { ...spec, category: "State" }]),
  );
}

function describeBlend({ points, keys }: State): string {
  const clips = points.length === 1 ? "1 clip" : `${points.length || "No"} clips`;
  const chosen = keys.filter(Boolean).join(", ");
  return chosen ? `${clips} by ${chosen}` : clips;
}

function lookOf(node: GraphNode, problem: string | undefined): NodeLook {
  const kind = own(KINDS, node.type) ?? { title: node.type, color: "var(--red)", hint: "" };
  const state = stateOf(node);
  const plays = state && (node.type === "clip" ? state.points[0]?.clip : describeBlend(state));
  return {
    ...kind,
    ...(state && { title: node.id, subtitle: kind.title }),
    inputs: state ? [port("in", plays || "No clip")] : [],
    outputs: [{ ...port("out", "Transitions"), inHeading: true }],
    settings: inDetails(own<Fields>(STATE_FIELDS, node.type) ?? {}),
    problem,
  };
}

function describeCondition({ key, is, value }: Condition): string {
  return is === "on" ? key : is === "off" ? `not ${key}` : `${key} ${SIGNS[is]} ${value}`;
}

function describeTransition(graph: Graph, link: GraphLink): string {
  const { conditions, afterEnd } = transitionOf(link);
  const isFirst = graph.nodes.some(({ id, type }) => id === link.from && type === "start");
  const waits = !isFirst && (afterEnd || conditions.length === 0);
  return [...(waits ? ["at the end"] : []), ...conditions.map(describeCondition)].join(", ");
}

export function stateRules(
  problemsOf: (graph: Graph) => readonly GraphProblem[],
  clips: () => readonly string[],
): GraphRules {
  return {
    kind: "animation",
    allowsCycles: true,
    looks(graph) {
      const problems = new Map(problemsOf(graph).map(({ at, message }) => [at, message]));
      return new Map(graph.nodes.map((node) => [node.id, lookOf(node, problems.get(node.id))]));
    },
    labelOf: describeTransition,
    choices({ nodes }) {
      const kinds = Object.entries(KINDS).filter(
        ([type]) => type !== "start" || !nodes.some((node) => node.type === type),
      );
      const ids: Record<string, string> = { clip: "state", blend1d: "blend", blend2d: "blend" };
      const ofClip = (clip: string): NodeChoice => ({
        ...{ title: clip, group: "Clips", hint: "A state that plays this clip" },
        node: { id: clip.replace(/\W/g, "_").replace(/^(?=\d|$)/, "_"), type: "clip", values: { clip } },
      });
      return [
        ...kinds.map(([type, { title, hint }]) => ({
          title,
          hint,
          group: "States",
          node: { id: ids[type] ?? type, type },
        })),
        ...clips().map(ofClip),
      ];
    },
    whyNot: (_graph, { from, to }) =>
      from === to ? "A state can't lead to itself. Turn on Loop to repeat it." : undefined,
  };
}
