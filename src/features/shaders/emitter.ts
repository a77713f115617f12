// Turns analysed nodes into GLSL statements. Variables are numbered, so nothing that a person typed gets into them.
import { own } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import { type GraphLink, linkId, linksBy, upstreamOf } from "../graph/schema.ts";
import type { Analysis, Callee, TypedNode } from "./analysis.ts";
import type { ShaderTexture } from "./compiled-shader.ts";
import type { InputSpec, PortType } from "./node-kind.ts";
import type { Uniforms, Value } from "./uniforms.ts";
import { castCode, type ValueType } from "./value-types.ts";

/** Functions are written out at each call, so a few small files could otherwise ask for billions of lines. */
const MOST_STEPS = 2000;

type Values = ReadonlyMap<string, Value>;
/** An input of a node. */
export type Target = Pick<GraphLink, "to" | "input">;

/** A limit that was passed, and the node of the shader's own graph at which that happened. */
export class NodeFault extends UserError {
  constructor(
    readonly node: string,
    message: string,
  ) {
    super(message);
  }
}

/** One run through a graph: the shader's own, or one call of a function. */
interface Frame {
  readonly analysis: Analysis;
  readonly results: Map<string, Values>;
}

export function blaming<T>(node: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof UserError ? new NodeFault(node, error.message) : error;
  }
}

function resolved(type: PortType, typed: TypedNode): ValueType {
  return type === "any" ? typed.type : type;
}

/** Writes the statements of one stage. */
export class Emitter {
  readonly lines: string[] = [];
  private steps = 0;

  constructor(private readonly uniforms: Uniforms) {}

  /** The values of some inputs. `given` has a function's arguments, by the ids of its Input nodes. */
  evaluate(analysis: Analysis, targets: readonly Target[], given: Values = new Map()): Value[] {
    const frame: Frame = { analysis, results: new Map() };
    const last = targets.flatMap((target) => analysis.links.get(linkId(target)) ?? []);
    const links = [...analysis.links.values()].filter(({ to }) => !given.has(to));
    const needed = upstreamOf(
      links,
      last.map(({ from }) => from),
    );
    const uses = linksBy([...last, ...links.filter(({ to }) => needed.has(to))], "from");
    for (const [id, typed] of analysis.nodes) {
      const argument = given.get(id);
      const used = new Set(uses.get(id)?.map(({ output }) => output));
      if (argument) frame.results.set(id, new Map([["value", argument]]));
      else if (needed.has(id))
        frame.results.set(
          id,
          blaming(id, () => this.emit(frame, typed, [...used])),
        );
    }
    return targets.map(({ to, input }) =>
      blaming(to, () => this.input(frame, analysis.nodes.get(to) as TypedNode, input)),
    );
  }

  private input({ analysis, results }: Frame, typed: TypedNode, input: string): Value {
    const { node, kind } = typed;
    const spec = own(kind.inputs, input) as InputSpec;
    const link = analysis.links.get(linkId({ to: node.id, input }));
    const stored = own(node.values, input);
    let value = link && results.get(link.from)?.get(link.output);
    if (!value && stored === undefined && spec.implicit)
      value = { type: spec.implicit.type, code: spec.implicit.glsl };
    value ??= this.uniforms.constant(stored ?? spec.default ?? null);
    const type = resolved(spec.type, typed);
    return { ...value, type, code: castCode(value.code, value.type, type) };
  }

  private emit(frame: Frame, typed: TypedNode, used: readonly string[]): Values {
    const { kind, callee } = typed;
    if (++this.steps > MOST_STEPS)
      throw new UserError(`With its functions written out, a shader has at most ${MOST_STEPS} nodes.`);
    if (callee) return this.call(frame, typed, callee, used);
    if (kind.family === "Parameter") return new Map([["value", this.uniforms.parameter(typed)]]);
    const inputs = new Map(Object.keys(kind.inputs).map((name) => [name, this.input(frame, typed, name)]));
    const passed = /^\$\w+$/.test(kind.glsl) && inputs.get(kind.glsl.slice(1));
    if (passed) return new Map([["value", passed]]);
    const variable = `t${this.lines.length}`;
    this.lines.push(`${resolved(kind.type, typed)} ${variable} = ${this.expression(typed, inputs)};`);
    const sources = [...inputs.values()];
    const image =
      typed.settings.holds === "color"
        ? inputs.get("texture")?.exact
        : sources.find((one) => one.image)?.image;
    const origins = { color: sources.find(({ color }) => color)?.color, image };
    return new Map(
      Object.entries(kind.outputs).map(([name, [declared, pick]]) => {
        const type = resolved(declared, typed);
        return [
          name,
          { type, code: pick ? `${variable}.${pick}` : variable, ...(type !== "float" && origins) },
        ];
      }),
    );
  }

  private expression({ kind, settings, type }: TypedNode, inputs: Values): string {
    return kind.glsl.replace(/\$(\w+)/g, (_, name: string) => {
      const value = inputs.get(name);
      // The one setting that gets here is a swizzle's channels, which the analysis has checked.
      if (!value) return name === "T" ? type : String(settings[name]);
      if (value.type !== "texture") return value.code;
      return this.uniforms.sampler(value, (settings.holds ?? "normal") as ShaderTexture["holds"]);
    });
  }

  private call(frame: Frame, typed: TypedNode, { analysis }: Callee, used: readonly string[]): Values {
    const { node, kind } = typed;
    const isGiven = (input: string): boolean =>
      own(node.values, input) !== undefined || frame.analysis.links.has(linkId({ to: node.id, input }));
    const given = new Map(
      Object.keys(kind.inputs)
        .filter(isGiven)
        .map((name) => [name, this.input(frame, typed, name)]),
    );
    const results = this.evaluate(
      analysis,
      used.map((to) => ({ to, input: "value" })),
      given,
    );
    return new Map(used.map((name, index) => [name, results[index] as Value]));
  }
}
