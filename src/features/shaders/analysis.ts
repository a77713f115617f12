// Works out each node's types and what is wrong with it. A graph that passes always gives GLSL that compiles.
import {
  describeMisfit,
  describeValue,
  fitsField,
  type JsonObject,
  own,
  titleCase,
} from "../../document/index.ts";
import {
  feedOrder,
  type Graph,
  type GraphLink,
  type GraphNode,
  linkId,
  linksBy,
  upstreamOf,
} from "../graph/schema.ts";
import { type InputSpec, kindsOf, type NodeKind } from "./node-kind.ts";
import { NODE_KINDS, settingsOf, usedOfSurface } from "./node-kinds.ts";
import { fitsType, remedyFor, typeOfConstant, type ValueType, widthOf } from "./value-types.ts";

export interface ShaderProblem {
  readonly node?: string | undefined;
  readonly message: string;
}

/** A function, as a node that calls it sees it. */
export interface Callee {
  readonly kind: NodeKind;
  readonly analysis: Analysis;
}

export interface Scope {
  readonly is: "shader" | "function";
  /** Gives the reason if the function can't be called. */
  callee(settings: JsonObject): Callee | string;
}

export interface TypedNode {
  readonly node: GraphNode;
  /** As its settings shape it. */
  readonly kind: NodeKind;
  readonly settings: JsonObject;
  readonly callee: Callee | undefined;
  /** What "any" stands for. */
  readonly type: ValueType;
  /** Why an input can't take what it is given. */
  readonly misfits: ReadonlyMap<string, string>;
  readonly problem: string | undefined;
  /** The title of a node, itself or before it, that has no meaning at a vertex. */
  readonly perPixel: string | undefined;
}

export interface Analysis {
  readonly graph: Graph;
  /** Each after those that feed it. */
  readonly nodes: ReadonlyMap<string, TypedNode>;
  /** By `linkId`. */
  readonly links: ReadonlyMap<string, GraphLink>;
  /** What stops it compiling. A fault in a node that leads nowhere does not. */
  readonly problems: readonly ShaderProblem[];
}

type Known = Pick<Analysis, "nodes" | "links">;

/** A material's values, or a call's, would be taken for something else if they had one of these keys. */
const KEPT_NAMES = ["asset", "path", "res", "node", "function"];

const [UNKNOWN] = kindsOf("Function", { unknown: { hint: "", outputs: {} } }) as [NodeKind];

export function outputType(typed: TypedNode | undefined, output: string): ValueType | undefined {
  const [type] = own(typed?.kind.outputs, output) ?? [];
  return type === "any" ? typed?.type : type;
}

/** The type of what an input is given, or what is wrong with that. */
function givenType(
  known: Known,
  node: GraphNode,
  input: string,
  spec: InputSpec,
): ValueType | { fault: string } {
  const link = known.links.get(linkId({ to: node.id, input }));
  const value = own(node.values, input);
  if (!link && value === undefined) return spec.implicit?.type ?? (typeOfConstant(spec.default) as ValueType);
  if (!link)
    return typeOfConstant(value) ?? { fault: `${titleCase(input)} can't be ${describeValue(value)}.` };
  const source = known.nodes.get(link.from);
  if (!source) return { fault: `It is in a loop with "${link.from}": a node can't feed itself.` };
  const type = outputType(source, link.output);
  // The fault is the source's, and is reported there.
  if (source.problem) return spec.type === "any" ? "float" : spec.type;
  return type ?? { fault: `"${link.from}" has no output "${link.output}".` };
}

function typeInputs(
  known: Known,
  node: GraphNode,
  { inputs }: NodeKind,
): Pick<TypedNode, "type" | "misfits"> {
  const misfits = new Map<string, string>();
  const vectors = new Map<string, ValueType>();
  for (const [input, spec] of Object.entries(inputs)) {
    const given = givenType(known, node, input, spec);
    if (typeof given === "object") misfits.set(input, given.fault);
    else if (spec.type === "any" ? given === "texture" : !fitsType(given, spec.type)) {
      const [wanted, type] =
        spec.type === "any" ? ["number or a vector", "float" as const] : [spec.type, spec.type];
      misfits.set(input, `${titleCase(input)} takes a ${wanted}, not a ${given}.${remedyFor(given, type)}`);
    } else if (spec.type === "any" && given !== "float") vectors.set(input, given);
  }
  const [type = "float", ...others] = [...vectors.values()].sort((a, b) => widthOf(a) - widthOf(b));
  const clash = others.find((other) => !fitsType(other, type));
  for (const input of clash ? vectors.keys() : [])
    misfits.set(input, `It can't combine a ${type} with a ${clash}.${remedyFor(type, type)}`);
  return { type, misfits };
}

function ownProblem(
  scope: Scope,
  node: GraphNode,
  kind: NodeKind,
  fed: readonly string[],
): string | undefined {
  if (kind.onlyIn && kind.onlyIn !== scope.is)
    return `${kind.title} belongs in a ${kind.onlyIn}, not in a ${scope.is}.`;
  if ((kind.family === "Parameter" || kind.name === "input") && KEPT_NAMES.includes(node.id))
    return `The name "${node.id}" is kept for references. Choose another.`;
  for (const [name, value] of Object.entries(node.values ?? {})) {
    const spec = own(kind.settings, name);
    if (spec && !fitsField(spec, value)) return `${describeMisfit(titleCase(name), spec, value)}.`;
  }
  // A value for an input that a function no longer has does no harm, and no control could clear it.
  const values =
    kind.name === "call" ? [] : Object.keys(node.values ?? {}).filter((name) => !own(kind.settings, name));
  const stray = [...fed, ...values].find((name) => !own(kind.inputs, name));
  return stray && `It has no input "${stray}".`;
}

function typeNode(scope: Scope, known: Known, node: GraphNode, into: readonly GraphLink[]): TypedNode {
  const listed = NODE_KINDS.get(node.type);
  const plain = listed ?? { ...UNKNOWN, title: node.type };
  const settings = settingsOf(plain, node);
  const called = node.type === "call" ? scope.callee(settings) : undefined;
  const callee = typeof called === "object" ? called : undefined;
  const kind = callee?.kind ?? { ...plain, ...plain.shape?.(settings) };
  const { type, misfits: ofTypes } = typeInputs(known, node, kind);
  const misfits = new Map(ofTypes);
  const perPixelBefore = ({ from }: GraphLink): string | undefined => known.nodes.get(from)?.perPixel;
  const atVertex =
    node.type === "surface" && into.filter(({ input }) => input === "offset").map(perPixelBefore)[0];
  if (atVertex)
    misfits.set("offset", `Offset moves vertices, so it can't use ${atVertex}, which works only on pixels.`);
  const problem =
    (listed ? undefined : `There is no kind of node "${node.type}".`) ??
    (typeof called === "string" ? called : undefined) ??
    ownProblem(
      scope,
      node,
      kind,
      into.map(({ input }) => input),
    ) ??
    [...misfits.values()][0] ??
    kind.check?.(settings, type);
  const perPixel = kind.perPixel ? kind.title : into.map(perPixelBefore).find(Boolean);
  return { node, kind, settings, callee, type, misfits, problem, perPixel };
}

/** What is wrong with these nodes and with all that they depend on. */
export function problemsBefore(
  { graph, nodes }: Pick<Analysis, "graph" | "nodes">,
  ids: readonly string[],
): ShaderProblem[] {
  const counts = ({ to, input }: GraphLink): boolean => {
    const { node, settings } = nodes.get(to) as TypedNode;
    return node.type !== "surface" || usedOfSurface(settings).includes(input);
  };
  const used = upstreamOf(graph.links.filter(counts), ids);
  return [...nodes].flatMap(([node, { problem }]) =>
    problem && used.has(node) ? { node, message: problem } : [],
  );
}

export function analyse(graph: Graph, scope: Scope): Analysis {
  const links = new Map(graph.links.map((link) => [linkId({ to: link.to, input: link.input }), link]));
  const into = linksBy(graph.links, "to");
  const byId = new Map(graph.nodes.map((node) => [node.id, node]));
  const nodes = new Map<string, TypedNode>();
  for (const id of feedOrder([...byId.keys()], graph.links).order)
    nodes.set(id, typeNode(scope, { nodes, links }, byId.get(id) as GraphNode, into.get(id) ?? []));

  const end = scope.is === "shader" ? "surface" : "output";
  const ends = graph.nodes.filter(({ type }) => type === end);
  for (const { id } of scope.is === "shader" ? ends.slice(1) : [])
    nodes.set(id, { ...(nodes.get(id) as TypedNode), problem: "A shader has only one Surface." });
  // These are seen from outside, whether or not anything uses them.
  const outward = graph.nodes.filter(({ type }) => NODE_KINDS.get(type)?.onlyIn).map(({ id }) => id);
  const problems = problemsBefore({ graph, nodes }, outward);
  if (ends.length === 0) problems.push({ message: `It has no ${titleCase(end)} node. Add one.` });
  return { graph, nodes, links, problems };
}
