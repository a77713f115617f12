import {
  type AssetReference,
  decodeText,
  linesOfListItems,
  NO_FILE_ID,
  type ResourceFile,
  readResourceFile,
} from "../../document/index.ts";
import { type Registry, UserError } from "../../plugin/index.ts";
import type { FileSystem, Project } from "../../project/index.ts";
import { type Graph, readGraph } from "../graph/schema.ts";
import type { Scope } from "./analysis.ts";
import { Shader, ShaderFunction } from "./schema.ts";

export interface ShaderFiles extends Pick<FileSystem, "read"> {
  readonly registry: Registry;
  resolve(reference: AssetReference): Promise<string | undefined>;
}

export function shaderFiles(
  { registry, ids }: Pick<Project, "registry" | "ids">,
  files: FileSystem,
): ShaderFiles {
  return { registry, read: (path) => files.read(path), resolve: (reference) => ids.resolve(reference) };
}

export interface ShaderFile {
  readonly is: Scope["is"];
  readonly graph: Graph;
  readonly id: string | undefined;
  readonly content: ResourceFile;
  readonly text: string;
  readonly version: string;
}

export async function readShaderFile(files: ShaderFiles, path: string): Promise<ShaderFile> {
  const file = await files.read(path);
  if (!file) throw new UserError(`${path} does not exist.`);
  const text = decodeText(file.bytes, path);
  const content = readResourceFile(files.registry, text, path);
  const { main } = content;
  if (main.type !== Shader.name && main.type !== ShaderFunction.name)
    throw new UserError(`${path} holds a ${main.type}, and not a shader or a shader function.`);
  return {
    is: main.type === Shader.name ? "shader" : "function",
    graph: readGraph(main, path, text),
    id: main.id === NO_FILE_ID ? undefined : main.id,
    version: file.version,
    content,
    text,
  };
}

/** The line of a shader's file on which each node starts. */
export function fileLines({ nodes }: Graph, fileText: string): Map<string, number | undefined> {
  const lines = linesOfListItems(fileText).get("nodes");
  return new Map(nodes.map(({ id }, index) => [id, lines?.[index]]));
}
