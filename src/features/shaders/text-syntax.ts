// Reads a shader's text into statements. It knows no kind of node.
import { describeValue, fitsField, type Json, type Vec2 } from "../../document/index.ts";
import type { GraphComment } from "../graph/schema.ts";
import { TextError, type Token, tokenise } from "./text-tokens.ts";
import { COLOR } from "./value-types.ts";

/** All that walks an expression recurses, so its depth has a limit. */
export const DEEPEST_EXPRESSION = 100;
const FARTHEST = 1e9;

export const OPERATORS = { add: "+", subtract: "-", multiply: "*", divide: "/" } as const;
/** From the loosest to the tightest. */
export const LEVELS = [
  ["add", "subtract"],
  ["multiply", "divide"],
] as const;

export interface Argument {
  readonly name: string | undefined;
  readonly value: Expression;
}

export type Expression = { readonly line: number; readonly depth: number } & (
  | { readonly is: "constant"; readonly value: Json }
  | { readonly is: "name"; readonly name: string }
  | { readonly is: "call"; readonly name: string; readonly given: readonly Argument[] }
  | { readonly is: "member"; readonly name: string; readonly of: Expression }
);

export interface Statement {
  readonly name: string | undefined;
  readonly value: Expression;
  readonly line: number;
  readonly note: string | undefined;
}

export interface Syntax {
  readonly statements: Statement[];
  readonly comments: (GraphComment & { readonly line: number })[];
  readonly places: Map<string, { readonly at: Vec2 | undefined; readonly preview: boolean }>;
  /** Remarks that no statement follows. */
  remark: string | undefined;
}

function tooDeep(line: number): TextError {
  return new TextError(line, `This nests more than ${DEEPEST_EXPRESSION} deep. Give a part of it a name.`);
}

function around(line: number, parts: readonly Expression[]): { line: number; depth: number } {
  const depth = parts.reduce((most, part) => Math.max(most, part.depth), 0) + 1;
  if (depth > DEEPEST_EXPRESSION) throw tooDeep(line);
  return { line, depth };
}

function operation(name: string, line: number, ...parts: Expression[]): Expression {
  return {
    is: "call",
    name,
    given: parts.map((value) => ({ name: undefined, value })),
    ...around(line, parts),
  };
}

class Parser {
  private readonly tokens: Token[];
  /** The last first. */
  private readonly remarks: Token[];
  private at = 0;
  private nesting = 0;

  constructor(text: string) {
    const all = tokenise(text);
    this.tokens = all.filter(({ kind }) => kind !== "remark");
    this.remarks = all.filter(({ kind }) => kind === "remark").reverse();
  }

  read(): Syntax {
    const syntax: Syntax = { statements: [], comments: [], places: new Map(), remark: undefined };
    while (this.peek().kind !== "end") {
      const [{ text }, second] = [this.peek(), this.peek(1)];
      if (text === "layout" && second.text === "{") this.layout(syntax.places);
      else if (text === "comment" && second.kind === "name") syntax.comments.push(this.comment());
      else if (!this.skip(";")) syntax.statements.push(this.statement());
    }
    return { ...syntax, remark: this.remarksTo(Infinity) };
  }

  private peek(ahead = 0): Token {
    return this.tokens[Math.min(this.at + ahead, this.tokens.length - 1)] as Token;
  }

  private skip(text: string): boolean {
    const isThere = this.peek().text === text;
    if (isThere) this.at++;
    return isThere;
  }

  private unexpected(wanted: string): TextError {
    const { kind, text, line } = this.peek();
    return new TextError(
      line,
      `Expected ${wanted}, but ${kind === "end" ? "the text ends" : `found ${describeValue(text)}`}.`,
    );
  }

  private expect(text: string): void {
    if (!this.skip(text)) throw this.unexpected(`"${text}"`);
  }

  private take(kind: Token["kind"], wanted: string): string {
    if (this.peek().kind !== kind) throw this.unexpected(wanted);
    return (this.tokens[this.at++] as Token).text;
  }

  /** Items with commas between them, up to a closing bracket. */
  private list<T>(close: string, item: () => T): T[] {
    const items: T[] = [];
    while (!this.skip(close)) {
      items.push(item());
      if (this.peek().text !== close && !this.skip(",")) throw this.unexpected(`"," or "${close}"`);
    }
    return items;
  }

  private remarksTo(line: number): string | undefined {
    const texts: string[] = [];
    while (this.remarks.length > 0 && (this.remarks.at(-1) as Token).line <= line)
      texts.push((this.remarks.pop() as Token).text.replace(/^\/\/ ?/, ""));
    return texts.join("\n") || undefined;
  }

  private statement(): Statement {
    const { line } = this.peek();
    const isNamed = this.peek(1).text !== "(";
    const name =
      isNamed || this.peek().kind !== "name" ? this.take("name", "a name, as in glow = 2") : undefined;
    if (isNamed) this.expect("=");
    const value = this.expression();
    return { name, value, line, note: this.remarksTo(this.peek(-1).line) };
  }

  private comment(): Syntax["comments"][number] {
    const { line } = this.peek();
    this.expect("comment");
    const [id, text] = [this.take("name", "a name"), this.string()];
    this.expect("at");
    const at = this.pair();
    this.expect("size");
    return { id, text, at, size: this.pair(), line };
  }

  private layout(places: Syntax["places"]): void {
    this.at += 2;
    while (!this.skip("}")) {
      const id = this.take("name", 'a name or "}"');
      const at = this.peek().text === "preview" ? undefined : this.pair();
      places.set(id, { at, preview: this.peek(1).text !== "[" && this.skip("preview") });
    }
  }

  private pair(): Vec2 {
    const { line } = this.peek();
    const numbers = this.vector();
    if (numbers.length === 2 && numbers.every((one) => Math.abs(one) <= FARTHEST))
      return numbers as unknown as Vec2;
    throw new TextError(line, `A place or a size is two numbers up to ${FARTHEST}, as in [40, 120].`);
  }

  private vector(): number[] {
    const { line } = this.peek();
    this.expect("[");
    const numbers = this.list("]", () =>
      this.number("a number. For a vector of other values, use vec2(), vec3() or vec4()"),
    );
    if (numbers.length < 2 || numbers.length > 4)
      throw new TextError(line, "A vector has two, three or four numbers.");
    return numbers;
  }

  private number(wanted: string): number {
    const sign = this.skip("-") ? -1 : 1;
    const value = Number(this.take("number", wanted));
    if (!Number.isFinite(value)) throw new TextError(this.peek(-1).line, "That number is too large.");
    return sign * value || 0;
  }

  private string(): string {
    const text = this.take("string", "text in quotes");
    try {
      return JSON.parse(text) as string;
    } catch {
      throw new TextError(
        this.peek(-1).line,
        "Text in quotes is written as in JSON, with \\\\ for a backslash.",
      );
    }
  }

  private expression(level = 0): Expression {
    const names = LEVELS[level];
    if (!names) return this.nested(() => this.operand());
    let left = this.expression(level + 1);
    for (;;) {
      const { line } = this.peek();
      const name = names.find((one) => this.skip(OPERATORS[one]));
      if (!name) return left;
      left = operation(name, line, left, this.expression(level + 1));
    }
  }

  private nested(read: () => Expression): Expression {
    if (++this.nesting > DEEPEST_EXPRESSION) throw tooDeep(this.peek().line);
    const expression = read();
    this.nesting--;
    return expression;
  }

  private operand(): Expression {
    const { line } = this.peek();
    if (this.peek(1).kind !== "number" && this.skip("-"))
      return operation(
        "negate",
        line,
        this.nested(() => this.operand()),
      );
    let value = this.primary();
    while (this.skip("."))
      value = {
        is: "member",
        name: this.take("name", "an output or some channels"),
        of: value,
        ...around(line, [value]),
      };
    return value;
  }

  private primary(): Expression {
    const { kind, text, line } = this.peek();
    if (this.skip("(")) {
      const inner = this.expression();
      this.expect(")");
      return inner;
    }
    if (kind !== "name" || (text === "file" && this.peek(1).text === "("))
      return { is: "constant", value: this.constant(), line, depth: 0 };
    this.at++;
    if (!this.skip("(")) return { is: "name", name: text, line, depth: 0 };
    const given = this.list(")", () => this.argument());
    return {
      is: "call",
      name: text,
      given,
      ...around(
        line,
        given.map(({ value }) => value),
      ),
    };
  }

  private argument(): Argument {
    const name = this.peek(1).text === ":" ? this.take("name", "the name of an input") : undefined;
    if (name !== undefined) this.expect(":");
    return { name, value: this.expression() };
  }

  private constant(): Json {
    const { kind, text, line } = this.peek();
    if (kind === "string") return this.string();
    if (text === "[") return this.vector();
    if (this.skip("file")) return this.file(line);
    if (kind !== "color") return this.number("a value");
    if (!fitsField(COLOR, text))
      throw new TextError(line, "A color is three or six hex digits, such as #cc4d33.");
    return this.take("color", "a color");
  }

  private file(line: number): Json {
    this.expect("(");
    const [path, asset, more] = this.list(")", () => this.string());
    if (more !== undefined)
      throw new TextError(line, 'A file has a path and perhaps an id, as in file("assets/rock.png").');
    return path || asset ? { ...(asset && { asset }), ...(path && { path }) } : null;
  }
}

/** Throws a TextError. */
export function parseSyntax(text: string): Syntax {
  return new Parser(text).read();
}
