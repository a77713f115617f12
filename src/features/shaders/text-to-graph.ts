// Each call and each operator of the text is one node. One that has no name is called after the input that it
// feeds, as "foam_a" is, which is how the way back knows to write it in place again.
import { type Json, own } from "../../document/index.ts";
import {
  arranged,
  feedOrder,
  freeId,
  type Graph,
  type GraphComment,
  type GraphLink,
  type GraphNode,
  MOST_NODES,
  sortedLinks,
} from "../graph/schema.ts";
import { SWIZZLE } from "./maths-kinds.ts";
import { type NodeKind, ONLY_OUTPUT } from "./node-kind.ts";
import { NODE_KINDS, USUAL_RESULT } from "./node-kinds.ts";
import { type Argument, type Expression, parseSyntax, type Statement, type Syntax } from "./text-syntax.ts";
import { TextError } from "./text-tokens.ts";

export interface ParsedText {
  readonly graph: Graph;
  /** The line on which each node is written. */
  readonly lines: ReadonlyMap<string, number>;
}

interface Call {
  readonly name: string;
  readonly given: readonly Argument[];
  readonly line: number;
}

export function innerId(outer: string, input: string): string {
  return `${outer}_${input}`;
}

export function usualOutput(type: string): string | undefined {
  return type === "call" ? USUAL_RESULT : Object.keys(NODE_KINDS.get(type)?.outputs ?? {})[0];
}

/** Whether `.name` after a node of this type is an output, and not a swizzle. */
export function namesOutput(type: string, name: string): boolean {
  return type === "call" || own(NODE_KINDS.get(type)?.outputs, name) !== undefined;
}

/** What arguments with no names fill, in order. */
export function argumentNames({ inputs, settings }: NodeKind): string[] {
  return [...Object.keys(inputs), ...Object.keys(settings)];
}

function estimatedHeight({ type, note, preview, values }: GraphNode): number {
  const { inputs, outputs, settings } = NODE_KINDS.get(type) as NodeKind;
  const fields = Object.values(settings).filter(({ category }) => !category);
  const wide = Object.values(inputs).filter((input) => typeof input.default === "object").length;
  const listed = Object.keys(outputs).length > 1 ? outputs : {};
  const rows = Object.keys(inputs).length + Object.keys(listed).length + fields.length + wide;
  const ofCall = type === "call" ? Object.keys(values ?? {}).length + 4 : 0;
  return 34 + 22 * (rows + ofCall) + (preview ? 124 : 0) + (note ? 6 + 14 * Math.ceil(note.length / 24) : 0);
}

class GraphBuilder {
  readonly nodes: GraphNode[] = [];
  readonly links: GraphLink[] = [];
  readonly lines = new Map<string, number>();
  readonly taken = new Set<string>();
  private readonly named = new Map<string, Expression>();

  constructor({ statements, comments }: Syntax) {
    for (const { name, line } of [...statements, ...comments.map(({ id, line }) => ({ name: id, line }))]) {
      if (name !== undefined && this.taken.size === this.taken.add(name).size)
        throw new TextError(line, `The name "${name}" is used twice. Each value has a name of its own.`);
    }
    for (const { name, value } of statements) if (name !== undefined) this.named.set(name, value);
  }

  addStatement({ name, value, note }: Statement): void {
    const call = this.callOf(value) ?? this.standIn(value);
    this.addNode(name ?? this.claim(call.name), call, note);
  }

  private claim(wanted: string): string {
    const id = freeId(wanted, this.taken);
    this.taken.add(id);
    return id;
  }

  /** The kind of node that a name or a call stands for. Any other expression gives one with a single output. */
  private typeOf(expression: Expression): string | undefined {
    if (expression.is !== "name" && expression.is !== "call") return undefined;
    const value = (expression.is === "name" && this.named.get(expression.name)) || expression;
    return value.is === "call" || (value.is === "name" && !this.named.has(value.name))
      ? value.name
      : "reroute";
  }

  /** Undefined for an expression that makes no node of its own. */
  private callOf(expression: Expression): Call | undefined {
    if (expression.is === "constant") return undefined;
    const { name, line } = expression;
    if (expression.is === "call") return expression;
    if (expression.is === "name") {
      if (this.named.has(name)) return undefined;
      if (NODE_KINDS.has(name)) return { name, given: [], line };
      throw new TextError(line, `Nothing is named "${name}".`);
    }
    if (namesOutput(this.typeOf(expression.of) ?? "", name)) return undefined;
    if (!SWIZZLE.test(name))
      throw new TextError(line, `".${name}" is neither an output of that node nor channels such as .xy.`);
    const channels: Expression = { is: "constant", value: name, line, depth: 0 };
    return {
      name: "swizzle",
      line,
      given: [expression.of, channels].map((value) => ({ name: undefined, value })),
    };
  }

  /** The node for a statement that only names a constant or another's output. */
  private standIn(value: Expression): Call {
    const constant = value.is === "constant" ? typeof value.value : undefined;
    const name = constant === "number" ? "float" : constant === "string" ? "color" : "reroute";
    return { name, given: [{ name: undefined, value }], line: value.line };
  }

  private addNode(id: string, { name: type, given, line }: Call, note?: string): void {
    const kind = NODE_KINDS.get(type);
    if (!kind) throw new TextError(line, unknownKind(type));
    if (this.lines.set(id, line).size > MOST_NODES)
      throw new TextError(line, `A graph holds at most ${MOST_NODES} nodes.`);
    const values = new Map<string, Json>();
    for (const [input, value] of nameArguments(kind, given)) {
      if (value.is === "constant") values.set(input, value.value);
      else if (own(kind.settings, input))
        throw new TextError(value.line, `"${input}" is a setting, so it must be a constant.`);
      else this.links.push({ ...this.source(value, innerId(id, input)), to: id, input });
    }
    this.nodes.push({
      id,
      type,
      at: [0, 0],
      ...(values.size > 0 && { values: Object.fromEntries(values) }),
      ...(note && { note }),
    });
  }

  private source(expression: Expression, wanted: string): Pick<GraphLink, "from" | "output"> {
    const call = this.callOf(expression);
    if (!call && expression.is === "member")
      return { ...this.source(expression.of, wanted), output: expression.name };
    const from = call ? this.claim(wanted) : (expression as { name: string }).name;
    if (call) this.addNode(from, call);
    const type = call?.name ?? this.typeOf(expression) ?? "";
    const output = usualOutput(type);
    if (output === undefined && NODE_KINDS.has(type))
      throw new TextError(expression.line, `Nothing can use "${from}", since ${type} gives no value.`);
    return { from, output: output ?? ONLY_OUTPUT };
  }
}

function nameArguments(kind: NodeKind, given: readonly Argument[]): Map<string, Expression> {
  const names = argumentNames(kind);
  const found = new Map<string, Expression>();
  const takes = names.length > 0 ? `It takes ${names.join(", ")}.` : "It takes nothing.";
  given.forEach(({ name: written, value }, index) => {
    const name = written ?? names[index];
    if (name === undefined && kind.name === "call")
      throw new TextError(value.line, "Name a function's inputs, as in amount: 2.");
    if (name === undefined) throw new TextError(value.line, `${kind.name} is given too much. ${takes}`);
    if (kind.name !== "call" && !names.includes(name))
      throw new TextError(value.line, `${kind.name} has no input "${name}". ${takes}`);
    if (found.has(name)) throw new TextError(value.line, `"${name}" is given twice.`);
    found.set(name, value);
  });
  return found;
}

/** So that no remark is lost, those at the end become a comment above the graph. */
function remarkAbove({ nodes }: Graph, id: string, text: string): GraphComment {
  const least = (axis: 0 | 1): number => Math.min(0, ...nodes.map(({ at }) => at[axis]));
  const height = 30 + 20 * text.split("\n").length;
  return { id, text, at: [least(0), least(1) - height - 20], size: [420, height] };
}

/** Throws a TextError. Types are not checked here. A node that the layout leaves out is given a place. */
export function textToGraph(text: string): ParsedText {
  const syntax = parseSyntax(text);
  const builder = new GraphBuilder(syntax);
  for (const statement of syntax.statements) builder.addStatement(statement);
  const { links, lines, taken } = builder;
  const [loop] = feedOrder([...lines.keys()], links).closing;
  if (loop) throw new TextError(lines.get(loop.to) ?? 1, `"${loop.from}" depends on itself.`);
  const nodes = builder.nodes.map((node): GraphNode => {
    const place = syntax.places.get(node.id);
    return place ? { ...node, at: place.at ?? node.at, ...(place.preview && { preview: true }) } : node;
  });
  const loose = new Set(nodes.map(({ id }) => id).filter((id) => !syntax.places.get(id)?.at));
  const comments = syntax.comments.map(({ line: _line, ...comment }) => comment);
  const graph = arranged({ nodes, links, comments }, loose, estimatedHeight);
  if (syntax.remark !== undefined) comments.push(remarkAbove(graph, freeId("comment", taken), syntax.remark));
  return { graph: { nodes: graph.nodes, links: sortedLinks(links), comments }, lines };
}

/** The graph shows a node by its title, such as Sine, which is not always its name in the text. */
function unknownKind(type: string): string {
  const isMeant = (title: string): boolean => title.replaceAll(" ", "").toLowerCase() === type.toLowerCase();
  const [name] = [...NODE_KINDS].find(([, { title }]) => isMeant(title)) ?? [];
  return `There is no kind of node "${type}".${name === undefined ? "" : ` Write "${name}".`}`;
}
