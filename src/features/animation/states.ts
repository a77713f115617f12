// What the nodes and links of an animation graph mean.
import {
  type Fields,
  field,
  own,
  type ResourceRecord,
  readField,
  type ValuesOf,
} from "../../document/index.ts";
import { type Graph, type GraphLink, type GraphNode, linkId, readGraph } from "../graph/schema.ts";

const clip = field.string({ editor: "clip-name" });
const key = (label: string) => field.string({ label, editor: "board-key" });

const PLAYING = {
  loop: field.boolean({ default: true }),
  speed: field.number({ default: 1, min: -100, max: 100, step: 0.01, slider: false }),
};

const smoothing = field.number({
  default: 0.1,
  min: 0,
  max: 5,
  step: 0.005,
  unit: "s",
  tooltip: "How long the blend takes to follow most of a sudden change",
});

export const STATE_FIELDS = {
  start: {},
  any: {},
  clip: { clip, ...PLAYING },
  blend1d: {
    key: key("Key"),
    points: field.list({
      of: field.struct({ fields: { clip, at: field.number({ step: 0.01 }) } }),
      maxItems: 32,
    }),
    smoothing,
    ...PLAYING,
  },
  blend2d: {
    x: key("X Key"),
    y: key("Y Key"),
    points: field.list({
      of: field.struct({ fields: { clip, at: field.vec2({ step: 0.01 }) } }),
      maxItems: 32,
    }),
    smoothing,
    ...PLAYING,
  },
} satisfies Record<string, Fields>;

const TESTS = ["on", "off", "above", "below", "equals", "differs"] as const;

export const TRANSITION_FIELDS = {
  conditions: field.list({
    of: field.struct({
      fields: {
        key: key("Key"),
        is: field.enum({ values: TESTS }),
        value: field.string({ shownWhen: { field: "is", values: ["above", "below", "equals", "differs"] } }),
      },
    }),
    tooltip: "All of them must hold",
  }),
  afterEnd: field.boolean({ label: "After End", tooltip: "Waits until the state has played through once" }),
  fade: field.number({
    default: 0.2,
    min: 0,
    max: 60,
    step: 0.005,
    unit: "s",
    slider: false,
    label: "Cross-fade",
  }),
  priority: field.number({
    integer: true,
    min: -100,
    max: 100,
    tooltip: "Of two that could be taken, the higher is",
  }),
};

export type Transition = ValuesOf<typeof TRANSITION_FIELDS> & {
  readonly id: string;
  readonly from: string;
  readonly to: string;
};
export type Condition = Transition["conditions"][number];

/** A single clip is a blend of one point, and a line is a plane with no height. */
export interface State {
  readonly id: string;
  readonly keys: readonly string[];
  readonly points: readonly { readonly clip: string; readonly at: readonly [number, number] }[];
  readonly smoothing: number;
  readonly loop: boolean;
  readonly speed: number;
}

export interface Machine {
  readonly states: ReadonlyMap<string, State>;
  /** In the order in which they are tried. Those from Start have "start" as `from`, and from Any State "any". */
  readonly transitions: readonly (Transition & { readonly kind: "start" | "any" | "state" })[];
}

function valuesOf<F extends Fields>(fields: F, { values }: GraphNode | GraphLink): ValuesOf<F> {
  const entries = Object.entries(fields).map(([name, spec]) => [name, readField(spec, own(values, name))]);
  return Object.fromEntries(entries) as ValuesOf<F>;
}

export function stateOf(node: GraphNode): State | undefined {
  const { id, type } = node;
  if (type === "clip") {
    const { clip: name, ...rest } = valuesOf(STATE_FIELDS.clip, node);
    return { id, keys: [], points: [{ clip: name, at: [0, 0] }], smoothing: 0, ...rest };
  }
  if (type === "blend1d") {
    const { key: name, points, ...rest } = valuesOf(STATE_FIELDS.blend1d, node);
    return { id, keys: [name], points: points.map((point) => ({ ...point, at: [point.at, 0] })), ...rest };
  }
  if (type !== "blend2d") return undefined;
  const { x, y, ...rest } = valuesOf(STATE_FIELDS.blend2d, node);
  return { id, keys: [x, y], ...rest };
}

export function transitionOf(link: GraphLink): Transition {
  return { id: linkId(link), from: link.from, to: link.to, ...valuesOf(TRANSITION_FIELDS, link) };
}

function machineOfGraph({ nodes, links }: Graph): Machine {
  const states = new Map(nodes.flatMap((node) => stateOf(node) ?? []).map((state) => [state.id, state]));
  const types = new Map(nodes.map(({ id, type }) => [id, type]));
  const transitions = links
    .filter(({ to }) => states.has(to))
    .map((link) => {
      const type = types.get(link.from);
      return { ...transitionOf(link), kind: type === "start" || type === "any" ? type : "state" } as const;
    });
  const rank = ({ kind }: Machine["transitions"][number]): number => Number(kind === "any");
  return {
    states,
    transitions: transitions.sort(
      (a, b) => b.priority - a.priority || rank(b) - rank(a) || b.conditions.length - a.conditions.length,
    ),
  };
}

const machines = new WeakMap<ResourceRecord, Machine>();

/** It throws if the graph is malformed. */
export function machineOf(record: ResourceRecord): Machine {
  const machine = machines.get(record) ?? machineOfGraph(readGraph(record, "The animation graph"));
  machines.set(record, machine);
  return machine;
}
