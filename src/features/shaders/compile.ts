import type { JsonObject } from "../../document/index.ts";
import { freeId, type Graph, idsIn, linkId, upstreamOf } from "../graph/schema.ts";
import {
  type Analysis,
  analyse,
  problemsBefore,
  type Scope,
  type ShaderProblem,
  type TypedNode,
} from "./analysis.ts";
import type { CompiledShader, PlainValue, ShaderProgram } from "./compiled-shader.ts";
import { blaming, Emitter, NodeFault } from "./emitter.ts";
import { mentions } from "./glsl-library.ts";
import { usedOfSurface } from "./node-kinds.ts";
import { fragmentCode, vertexCode } from "./stage-code.ts";
import { Uniforms, type Value } from "./uniforms.ts";

export type Compilation =
  | { readonly shader: CompiledShader; readonly problems?: undefined }
  | { readonly shader?: undefined; readonly problems: readonly ShaderProblem[] };

const FLAT = { lighting: "unlit", blend: "opaque", sides: "both" };

interface Stages {
  readonly uniforms: Uniforms;
  readonly vertex: Emitter;
  readonly fragment: Emitter;
}

function startStages(): Stages {
  const uniforms = new Uniforms();
  return { uniforms, vertex: new Emitter(uniforms), fragment: new Emitter(uniforms) };
}

function assemble(
  { uniforms, ...emitters }: Stages,
  settings: JsonObject,
  outputs: ReadonlyMap<string, string>,
  offset?: string,
): CompiledShader {
  const fragment = fragmentCode(uniforms.declarations, emitters.fragment.lines, outputs);
  const vertex = vertexCode(uniforms.declarations, emitters.vertex.lines, offset, fragment);
  const program: ShaderProgram = {
    vertex,
    fragment,
    isLit: settings.lighting === "lit",
    blend: settings.blend as ShaderProgram["blend"],
    isTwoSided: settings.sides === "both",
    usesTime: mentions(vertex.head + fragment.head, "graphTime"),
    usesSceneDepth: mentions(fragment.head, "(sceneDepth|surfaceGap)"),
    hasMovingShadow: false,
  };
  return { program, values: uniforms.values, parameters: uniforms.parameters, textures: uniforms.textures };
}

function plainValues(outputs: ReadonlyMap<string, Value>): Record<string, PlainValue> {
  const plain = {
    color: outputs.get("color")?.color,
    baseMap: outputs.get("color")?.image,
    roughness: outputs.get("roughness")?.exact,
    metalness: outputs.get("metalness")?.exact,
    emissive: outputs.get("emission")?.exact,
    opacity: outputs.get("alpha")?.exact,
    cutoff: outputs.get("cutoff")?.exact,
  };
  return Object.fromEntries(Object.entries(plain).flatMap(([name, value]) => (value ? [[name, value]] : [])));
}

/** A shadow that follows the time is drawn again for every frame, so it matters to know when one does not. */
function hasMovingShadow(analysis: Analysis, { node, settings }: TypedNode): boolean {
  if (settings.blend === "blend" || settings.blend === "add") return false;
  const outline = usedOfSurface(settings).filter((input) => ["alpha", "cutoff", "offset"].includes(input));
  const emitter = new Emitter(new Uniforms());
  emitter.evaluate(
    analysis,
    outline.map((input) => ({ to: node.id, input })),
  );
  return mentions(emitter.lines.join(), "graphTime");
}

function compileSurface(analysis: Analysis): CompiledShader {
  const stages = startStages();
  const all = analysis.graph.nodes.map(({ id }) => analysis.nodes.get(id) as TypedNode);
  for (const typed of all.filter(({ kind }) => kind.family === "Parameter"))
    blaming(typed.node.id, () => stages.uniforms.parameter(typed));
  const surface = all.find(({ node }) => node.type === "surface") as TypedNode;
  const { node, settings } = surface;
  const inputs = usedOfSurface(settings).filter((input) => input !== "offset");
  const isSet = (input: string): boolean =>
    analysis.links.has(linkId({ to: node.id, input })) || node.values?.[input] !== undefined;
  // Left alone, the normal is three's own, which knows of morphs and of flat shading.
  const targets = inputs
    .filter((input) => input !== "normal" || isSet(input))
    .map((input) => ({ to: node.id, input }));
  const values = stages.fragment.evaluate(analysis, targets);
  const outputs = new Map(targets.map(({ input }, index) => [input, values[index] as Value]));
  const [offset] = stages.vertex.evaluate(
    analysis,
    isSet("offset") ? [{ to: node.id, input: "offset" }] : [],
  );
  const shader = assemble(
    stages,
    settings,
    new Map([...outputs].map(([name, { code }]) => [name, code])),
    offset?.code,
  );
  const program = { ...shader.program, hasMovingShadow: hasMovingShadow(analysis, surface) };
  return { ...shader, program, plain: plainValues(outputs) };
}

function catching(compile: () => CompiledShader): Compilation {
  try {
    return { shader: compile() };
  } catch (error) {
    if (error instanceof NodeFault) return { problems: [{ node: error.node, message: error.message }] };
    throw error;
  }
}

/** An unlit shader that shows one node's first output as a colour. `rewrite` may change each line of its code. */
export function compileNode(
  graph: Graph,
  scope: Scope,
  id: string,
  rewrite = (line: string): string => line,
): Compilation {
  const used = upstreamOf(graph.links, [id]);
  const part = {
    nodes: graph.nodes.filter((node) => used.has(node.id)),
    links: graph.links.filter(({ to }) => used.has(to)),
    comments: [],
  };
  const [output] = Object.keys(analyse(part, scope).nodes.get(id)?.kind.outputs ?? {});
  const end = output === undefined ? id : freeId("shown", idsIn(part));
  if (output !== undefined) {
    part.nodes.push({ id: end, type: "reroute", at: [0, 0] });
    part.links.push({ from: id, output, to: end, input: "x" });
  }
  const analysis = analyse(part, scope);
  const problems = problemsBefore(analysis, [end]);
  if (problems.length > 0) return { problems };
  return catching(() => {
    const stages = startStages();
    const [value] = stages.fragment.evaluate(analysis, [
      { to: end, input: output === undefined ? "value" : "x" },
    ]);
    const { lines } = stages.fragment;
    lines.splice(0, lines.length, ...lines.map(rewrite));
    return assemble(stages, FLAT, new Map([["color", `gWiden(${value?.code}).rgb`]]));
  });
}

/** A function has no surface, so it is compiled to show its first output. */
export function compile(graph: Graph, scope: Scope): Compilation {
  const analysis = analyse(graph, scope);
  if (analysis.problems.length > 0) return { problems: analysis.problems };
  const [first] = graph.nodes.filter(({ type }) => type === "output").sort((a, b) => a.at[1] - b.at[1]);
  return first ? compileNode(graph, scope, first.id) : catching(() => compileSurface(analysis));
}
