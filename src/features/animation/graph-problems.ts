import { jsonEqual, own } from "../../document/index.ts";
import type { BoardKeys } from "../blackboards/schema.ts";
import type { Graph } from "../graph/schema.ts";
import { type Condition, STATE_FIELDS, type State, stateOf, transitionOf } from "./states.ts";

export interface GraphProblem {
  /** A node's id, or a link's. Undefined for the graph as a whole. */
  readonly at: string | undefined;
  readonly message: string;
}

function keyProblem(keys: BoardKeys, key: string): string | undefined {
  if (key === "") return "needs a key";
  return own(keys, key) ? undefined : `reads the key "${key}", which the blackboard does not have`;
}

function conditionProblem(keys: BoardKeys, { key, is, value }: Condition): string | undefined {
  const type = own(keys, key)?.type;
  const isCompared = is === "above" || is === "below" || (type === "number" && is !== "on" && is !== "off");
  if (type && isCompared && type !== "number")
    return `compares "${key}", which is a ${type} and not a number`;
  if (type && isCompared && (value.trim() === "" || !Number.isFinite(Number(value))))
    return `compares "${key}" with "${value}", which is not a number`;
  return keyProblem(keys, key);
}

function blendKeyProblem(keys: BoardKeys, key: string): string | undefined {
  const type = own(keys, key)?.type;
  if (type === "text" || type === "vector") return `blends by "${key}", which is a ${type} and not a number`;
  return keyProblem(keys, key);
}

/** Every new point starts at zero, and of two in one place only the first is ever played. */
function overlapProblem(points: State["points"]): string | undefined {
  const covered = points.find(({ at }, index) => points.slice(0, index).some((one) => jsonEqual(one.at, at)));
  return covered && `never plays "${covered.clip}", whose point is at the same place as another`;
}

function stateProblem(
  { keys: read, points }: State,
  keys: BoardKeys | undefined,
  clips: readonly string[] | undefined,
): string | undefined {
  if (points.length === 0 || points.some(({ clip }) => clip === "")) return "needs a clip";
  const missing = clips && points.find(({ clip }) => !clips.includes(clip));
  if (missing) return `plays the clip "${missing.clip}", which the node does not have`;
  return (keys && read.map((key) => blendKeyProblem(keys, key)).find(Boolean)) ?? overlapProblem(points);
}

/** `keys` and `clips` are undefined where they are not known, and are then not checked. */
export function graphProblems(
  { nodes, links }: Graph,
  keys: BoardKeys | undefined,
  clips: readonly string[] | undefined,
): GraphProblem[] {
  const problems: GraphProblem[] = [];
  for (const node of nodes) {
    const state = stateOf(node);
    const problem = own(STATE_FIELDS, node.type)
      ? state && stateProblem(state, keys, clips)
      : `is of the unknown type "${node.type}"`;
    if (problem) problems.push({ at: node.id, message: `The state ${node.id} ${problem}.` });
  }
  for (const { id, from, to, conditions } of links.map(transitionOf)) {
    const problem = keys && conditions.map((condition) => conditionProblem(keys, condition)).find(Boolean);
    if (problem) problems.push({ at: id, message: `The transition from ${from} to ${to} ${problem}.` });
  }
  const starts = nodes.filter(({ type }) => type === "start");
  if (!links.some(({ from }) => starts.some(({ id }) => id === from)))
    problems.push({ at: starts[0]?.id, message: "No state is connected to Start, so nothing plays." });
  return problems;
}
