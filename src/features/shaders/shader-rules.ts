// What the node-graph framework is told of shaders.
import { type Field, type Json, own, titleCase } from "../../document/index.ts";
import {
  type Graph,
  type GraphLink,
  type GraphRules,
  linksBy,
  type NodeChoice,
  type NodeLook,
  type Port,
  withLink,
} from "../graph/schema.ts";
import { type Analysis, analyse, outputType, type Scope, type TypedNode } from "./analysis.ts";
import type { FunctionLibrary } from "./function-library.ts";
import { type Family, type InputSpec, ONLY_OUTPUT } from "./node-kind.ts";
import { NODE_KINDS, usedOfSurface } from "./node-kinds.ts";
import { innerId } from "./text-to-graph.ts";
import { fieldLike, typeOfConstant, type ValueType } from "./value-types.ts";

const TYPE_COLORS: Record<ValueType, string> = {
  float: "var(--soft)",
  vec2: "var(--green)",
  vec3: "var(--amber)",
  vec4: "var(--prefab)",
  texture: "var(--axis-z)",
};

const FAMILY_COLORS: Record<Family, string> = {
  Input: "var(--axis-x)",
  Constant: "var(--dim)",
  Parameter: "var(--green)",
  Maths: "var(--axis-z)",
  Vector: "var(--axis-z)",
  UV: "var(--prefab)",
  Noise: "var(--prefab)",
  "Distance field": "var(--prefab)",
  Color: "var(--amber)",
  Texture: "var(--clay)",
  Function: "var(--accent)",
  Output: "var(--accent)",
};

/** A node of these families is hard to picture, so it starts with its preview on. */
const PICTURED: readonly Family[] = ["Noise", "Distance field", "Texture"];
const SHARES = ["roughness", "metalness", "alpha", "cutoff"];

function labelOf(name: string): string {
  return /^(uv|rgb)$/.test(name) ? name.toUpperCase() : titleCase(name);
}

function fieldOf({ node }: TypedNode, name: string, spec: InputSpec): Field | undefined {
  const stored = own(node.values, name);
  const shown: Json | undefined = typeOfConstant(stored) ? stored : spec.default;
  if (shown === undefined) return undefined;
  const isShare =
    node.type === "surface" && SHARES.includes(name) && Number(shown) >= 0 && Number(shown) <= 1;
  return { ...fieldLike(shown), ...(isShare && { min: 0, max: 1, step: 0.005 }) };
}

function inputsOf(typed: TypedNode): Port[] {
  const used = typed.node.type === "surface" ? usedOfSurface(typed.settings) : undefined;
  return Object.entries(typed.kind.inputs).map(([name, spec]) => {
    const type = spec.type === "any" ? typed.type : spec.type;
    return {
      name,
      label: labelOf(name),
      type: spec.type === "any" ? `any number or vector, now a ${type}` : type,
      color: TYPE_COLORS[type],
      field: fieldOf(typed, name, spec),
      fallback: spec.implicit?.label,
      isIdle: used?.includes(name) === false,
    };
  });
}

/** A link to a port that is gone still needs somewhere to be drawn, or it could not be taken away. */
function withStrays(ports: readonly Port[], linked: readonly string[]): Port[] {
  const strays = [...new Set(linked)].filter((name) => !ports.some((port) => port.name === name));
  return [
    ...ports,
    ...strays.map((name) => ({ name, label: labelOf(name), type: "gone", color: "var(--red)" })),
  ];
}

function lookOf(typed: TypedNode, into: readonly GraphLink[] = [], out: readonly GraphLink[] = []): NodeLook {
  const { node, kind } = typed;
  const outputs = Object.keys(kind.outputs).map((name) => {
    const type = outputType(typed, name) as ValueType;
    const inHeading = name === ONLY_OUTPUT && Object.keys(kind.outputs).length === 1;
    return { name, label: labelOf(name), type, color: TYPE_COLORS[type], inHeading };
  });
  const isPort = kind.family === "Parameter" || kind.onlyIn === "function";
  const isUnnamed =
    node.id.replace(/\d+$/, "") === node.type.replace(/\d+$/, "") ||
    out.some(({ to, input }) => node.id === innerId(to, input));
  return {
    title: isPort ? titleCase(node.id) : kind.title,
    subtitle: isPort
      ? kind.onlyIn === "function"
        ? kind.title
        : undefined
      : isUnnamed
        ? undefined
        : node.id,
    hint: kind.hint,
    color: FAMILY_COLORS[kind.family],
    inputs: withStrays(
      inputsOf(typed),
      into.map(({ input }) => input),
    ),
    outputs: withStrays(
      outputs,
      out.map(({ output }) => output),
    ),
    settings: kind.settings,
    canPreview: node.type === "output" || (!isPort && outputs.some(({ type }) => type !== "texture")),
    problem: typed.problem,
  };
}

/** The rules for one file. `use` gives it other functions to call. */
export class ShaderRules implements GraphRules {
  readonly kind = "shader";
  private known = new WeakMap<Graph, { analysis: Analysis; looks?: Map<string, NodeLook> }>();

  constructor(
    public library: FunctionLibrary,
    public scope: Scope,
  ) {}

  use(library: FunctionLibrary, path: string): void {
    this.library = library;
    this.scope = library.scopeOf(this.scope.is, path);
    this.known = new WeakMap();
  }

  looks(graph: Graph): ReadonlyMap<string, NodeLook> {
    const entry = this.entryOf(graph);
    const [into, out] = [linksBy(graph.links, "to"), linksBy(graph.links, "from")];
    entry.looks ??= new Map(
      Array.from(entry.analysis.nodes, ([id, typed]) => [id, lookOf(typed, into.get(id), out.get(id))]),
    );
    return entry.looks;
  }

  choices({ nodes }: Graph): NodeChoice[] {
    const hasSurface = nodes.some(({ type }) => type === "surface");
    const builtIn = [...NODE_KINDS.values()]
      .filter(
        ({ name, onlyIn = this.scope.is }) =>
          onlyIn === this.scope.is && name !== "call" && !(name === "surface" && hasSurface),
      )
      .map(({ name, title, family, hint, keywords }): NodeChoice => {
        const node = { id: name, type: name, ...(PICTURED.includes(family) && { preview: true as const }) };
        return { title, group: family, hint, keywords, node };
      });
    return [...builtIn, ...this.calls()];
  }

  whyNot(graph: Graph, link: GraphLink): string | undefined {
    const typed = analyse(withLink(graph, link), this.scope).nodes.get(link.to) as TypedNode;
    return own(typed.kind.inputs, link.input) ? typed.misfits.get(link.input) : "That input is gone.";
  }

  /** A function that would lead back to this one, or that has an error, is not offered. */
  private calls(): NodeChoice[] {
    return this.library.references.flatMap((reference) => {
      const callee = this.scope.callee({ function: reference });
      if (typeof callee === "string") return [];
      const { title, hint, family } = callee.kind;
      return {
        title,
        hint,
        group: family,
        node: { id: "call", type: "call", values: { function: reference } },
      };
    });
  }

  private entryOf(graph: Graph): { analysis: Analysis; looks?: Map<string, NodeLook> } {
    const entry = this.known.get(graph) ?? { analysis: analyse(graph, this.scope) };
    this.known.set(graph, entry);
    return entry;
  }
}
