// The compiler as the rest of the editor uses it. It is loaded on first use, and never by a game.
import { newResourceFileId, type ResourceFile, writeResourceFile } from "../../document/index.ts";
import { type Registry, UserError } from "../../plugin/index.ts";
import type { Graph } from "../graph/schema.ts";
import type { ShaderProblem } from "./analysis.ts";
import { type Compilation, compile } from "./compile.ts";
import type { CompiledShader } from "./compiled-shader.ts";
import { calledBy, FunctionLibrary } from "./function-library.ts";
import { PRESET_TEXTS, type PresetName } from "./presets.ts";
import { Shader, ShaderFunction } from "./schema.ts";
import { fileLines, readShaderFile, type ShaderFiles } from "./shader-file.ts";
import { textToGraph } from "./text-to-graph.ts";

export { graphToText } from "./graph-to-text.ts";
export { textToGraph } from "./text-to-graph.ts";

export async function compileGraph(
  files: ShaderFiles,
  path: string,
  is: "shader" | "function",
  graph: Graph,
): Promise<Compilation> {
  const library = await FunctionLibrary.load(files, calledBy(graph));
  return compile(graph, library.scopeOf(is, path));
}

export function problemText({ node, message }: ShaderProblem): string {
  return node === undefined ? message : `At the node "${node}": ${message}`;
}

/** Throws a UserError that names the file, the line and the node of the first problem. */
export async function compileFile(files: ShaderFiles, path: string): Promise<CompiledShader> {
  const { graph, is, text } = await readShaderFile(files, path);
  const { shader, problems } = await compileGraph(files, path, is, graph);
  if (shader) return shader;
  const [first, ...others] = problems as [ShaderProblem, ...ShaderProblem[]];
  const line = fileLines(graph, text).get(first.node ?? "");
  const more = others.length > 0 ? ` Open it to see ${others.length} more.` : "";
  throw new UserError(`${path}${line ? `:${line}` : ""}: ${problemText(first)}${more}`);
}

export function fileWithGraph(registry: Registry, { main, inline }: ResourceFile, graph: Graph): string {
  return writeResourceFile(registry, { main: { ...main, ...graph }, inline });
}

export function presetFile(registry: Registry, name: PresetName): string {
  const main = { id: newResourceFileId(), type: name === ShaderFunction.name ? name : Shader.name };
  return fileWithGraph(registry, { main, inline: [] }, textToGraph(PRESET_TEXTS[name]).graph);
}
