import { isAssetReference, isList, type Json, own } from "../../document/index.ts";
import { feedOrder, type Graph, type GraphLink, type GraphNode, linksBy } from "../graph/schema.ts";
import { SWIZZLE } from "./maths-kinds.ts";
import { NODE_KINDS } from "./node-kinds.ts";
import { DEEPEST_EXPRESSION, LEVELS, OPERATORS } from "./text-syntax.ts";
import { argumentNames, innerId, namesOutput, usualOutput } from "./text-to-graph.ts";
import { typeOfConstant } from "./value-types.ts";

const LONGEST_LINE = 110;
/** A node written in place may take up to three levels of the text: its brackets, its call and its output. */
const DEEPEST_INNER = Math.floor(DEEPEST_EXPRESSION / 3) - 1;
/** How tightly a piece of text holds together. The operators' levels come below these. */
const SIGNED = LEVELS.length;
const WHOLE = SIGNED + 1;

interface Piece {
  readonly text: string;
  readonly level: number;
}

const whole = (text: string): Piece => ({ text, level: WHOLE });
const atLeast = ({ text, level }: Piece, least: number): string => (level < least ? `(${text})` : text);

function constantText(value: Json | undefined): string {
  if (isList(value)) return `[${value.map(constantText).join(", ")}]`;
  if (value === null) return "file()";
  if (isAssetReference(value))
    return `file(${[value.path ?? "", ...(value.asset ? [value.asset] : [])].map((part) => JSON.stringify(part)).join(", ")})`;
  return typeof value === "string" && typeOfConstant(value) ? value : JSON.stringify(value);
}

class TextWriter {
  private readonly nodes: ReadonlyMap<string, GraphNode>;
  private readonly into: ReadonlyMap<string, GraphLink[]>;
  /** The nodes that are written in the place where they are used, and how deep. */
  private readonly inner = new Map<string, number>();
  private readonly order: readonly GraphNode[];

  constructor({ nodes, links }: Graph) {
    this.nodes = new Map(nodes.map((node) => [node.id, node]));
    this.into = linksBy(links, "to");
    // Parameters come first, in their own order, which is that of a material's rows.
    const leading = nodes.filter(({ type }) => NODE_KINDS.get(type)?.family === "Parameter");
    const ids = [...leading, ...nodes.filter(({ type }) => type !== "surface"), ...nodes].map(({ id }) => id);
    const { order, closing } = feedOrder(ids, links);
    this.order = order.map((id) => this.node(id));
    const out = linksBy(links, "from");
    for (const node of this.order.toReversed()) {
      const [link, second] = out.get(node.id) ?? [];
      const depth = (this.inner.get(link?.to ?? "") ?? 0) + 1;
      const isNamedByUse = link && !second && node.id === innerId(link.to, link.input);
      if (
        isNamedByUse &&
        !node.note &&
        !leading.includes(node) &&
        !closing.includes(link) &&
        depth <= DEEPEST_INNER
      )
        this.inner.set(node.id, depth);
    }
  }

  statements(): string[] {
    const named = this.order.filter(({ id }) => !this.inner.has(id));
    const isParameter = (node: GraphNode | undefined): boolean =>
      NODE_KINDS.get(node?.type ?? "")?.family === "Parameter";
    return named.map((node, index) => {
      const note = node.note ? node.note.split(/\r\n?|\n/).map((line) => `// ${line}\n`) : [];
      const standsApart =
        node.note || node.type === "surface" || (isParameter(named[index - 1]) && !isParameter(node));
      return `${index > 0 && standsApart ? "\n" : ""}${note.join("")}${this.statement(node)}`;
    });
  }

  private node(id: string): GraphNode {
    return this.nodes.get(id) as GraphNode;
  }

  private statement(node: GraphNode): string {
    const { id, type, values } = node;
    const start = id === "surface" && type === "surface" ? "" : `${id} = `;
    const isBare =
      typeof values?.value === { float: "number", color: "string" }[type as "float"] &&
      Object.keys(values ?? {}).length === 1;
    if (isBare) return start + constantText(values?.value);
    const short = this.shortForm(node);
    const given = short ? [] : this.argumentsOf(node);
    const line = start + (short?.text ?? `${type}(${given.join(", ")})`);
    return short || line.length <= LONGEST_LINE
      ? line
      : `${start}${type}(\n${given.map((one) => `  ${one},\n`).join("")})`;
  }

  private givenTo({ id, values }: GraphNode): string[] {
    return [...(this.into.get(id) ?? []).map(({ input }) => input), ...Object.keys(values ?? {})];
  }

  private linkInto({ id }: GraphNode, input: string): GraphLink | undefined {
    return this.into.get(id)?.find((link) => link.input === input);
  }

  private input(node: GraphNode, name: string): Piece {
    const link = this.linkInto(node, name);
    if (!link) return whole(constantText(own(node.values, name)));
    const source = this.node(link.from);
    const piece = this.inner.has(source.id) ? this.inPlace(source) : whole(source.id);
    return link.output === usualOutput(source.type)
      ? piece
      : whole(`${atLeast(piece, WHOLE)}.${link.output}`);
  }

  private inPlace(node: GraphNode): Piece {
    const { type } = node;
    const isWord =
      this.givenTo(node).length === 0 && NODE_KINDS.get(type)?.family === "Input" && !this.nodes.has(type);
    return this.shortForm(node) ?? whole(isWord ? type : `${type}(${this.argumentsOf(node).join(", ")})`);
  }

  /** An operator or a swizzle, where that says exactly what a call would. */
  private shortForm(node: GraphNode): Piece | undefined {
    const given = this.givenTo(node).sort().join();
    const level = LEVELS.findIndex((names) => (names as readonly string[]).includes(node.type));
    if (level >= 0 && given === "a,b") {
      const [left, right] = [
        atLeast(this.input(node, "a"), level),
        atLeast(this.input(node, "b"), level + 1),
      ];
      return { level, text: `${left} ${OPERATORS[node.type as keyof typeof OPERATORS]} ${right}` };
    }
    const link = this.linkInto(node, "x");
    if (!link) return undefined;
    if (node.type === "negate" && given === "x")
      return { level: SIGNED, text: `-${atLeast(this.input(node, "x"), WHOLE)}` };
    const channels = node.values?.channels;
    const isSwizzle =
      node.type === "swizzle" &&
      given === "channels,x" &&
      typeof channels === "string" &&
      SWIZZLE.test(channels);
    if (!isSwizzle) return undefined;
    const { type } = this.node(link.from);
    const readsAsOutput = link.output === usualOutput(type) && namesOutput(type, channels);
    return readsAsOutput ? undefined : whole(`${atLeast(this.input(node, "x"), WHOLE)}.${channels}`);
  }

  private argumentsOf(node: GraphNode): string[] {
    const kind = NODE_KINDS.get(node.type);
    const names = kind ? argumentNames(kind) : [];
    const given = this.givenTo(node);
    const ordered = [...new Set([...names.filter((name) => given.includes(name)), ...given])];
    const isArithmetic = kind?.family === "Maths" || kind?.family === "Vector" || kind?.family === "Constant";
    const unnamed = isArithmetic ? names.length : kind?.family === "Output" ? 0 : 1;
    return ordered.map((name, index) => {
      const { text } = this.input(node, name);
      return index < unnamed && name === names[index] ? text : `${name}: ${text}`;
    });
  }
}

/** Text that reads back as the same graph. */
export function graphToText(graph: Graph): string {
  const comments = graph.comments.map(
    ({ id, text, at, size }) =>
      `comment ${id} ${JSON.stringify(text)} at ${constantText(at)} size ${constantText(size)}`,
  );
  const places = graph.nodes.map(
    ({ id, at, preview }) => `  ${id} ${constantText(at)}${preview ? " preview" : ""}`,
  );
  const parts = [
    new TextWriter(graph).statements(),
    comments,
    places.length > 0 ? ["layout {", ...places.sort(), "}"] : [],
  ];
  return parts
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join("\n")}\n`)
    .join("\n");
}
