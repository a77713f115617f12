import { z } from "zod";
import { titleCase } from "../../document/index.ts";
import { commands, defineCommand } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import {
  type AssetLoader,
  assetLoaders,
  cookers,
  gltfMaterialWriters,
  normalisePath,
} from "../../project/index.ts";
import type { AssetType } from "../../scene/index.ts";
import { type AssetFactory, assetFactories } from "../asset-files/commands.ts";
import { readableId } from "../materials/commands.ts";
import { Material } from "../materials/schema.ts";
import { type ResourceMaker, resourceMakers } from "../resources/commands.ts";
import type { CompiledShader } from "./compiled-shader.ts";
import { shaderWriter } from "./gltf-shader.ts";
import type { PresetName } from "./presets.ts";
import {
  FUNCTION_SUFFIX,
  SHADER,
  SHADER_FUNCTION,
  SHADER_SUFFIX,
  Shader,
  ShaderFunction,
  shaderSchema,
} from "./schema.ts";
import { shaderCooker } from "./shader-cooker.ts";
import { readShaderFile, shaderFiles } from "./shader-file.ts";

const loadCompiler = (): Promise<typeof import("./compiler.ts")> => import("./compiler.ts");

function compilingLoader(type: AssetType<CompiledShader>, suffix: string): AssetLoader<CompiledShader> {
  return {
    id: `compiled ${type.name}`,
    type,
    suffixes: [suffix],
    load: async (path, files, context) =>
      (await loadCompiler()).compileFile(shaderFiles(context, files), path),
  };
}

const PRESETS: readonly PresetName[] = [
  "Shader",
  "UnlitShader",
  "WaterShader",
  "DissolveShader",
  "ShaderFunction",
];

export const shaderFactories: readonly AssetFactory[] = PRESETS.map((type) => ({
  type,
  title: titleCase(type),
  suffix: type === ShaderFunction.name ? FUNCTION_SUFFIX : SHADER_SUFFIX,
  icon: (type === ShaderFunction.name ? ShaderFunction : Shader).icon,
  content: async (registry) => (await loadCompiler()).presetFile(registry, type),
}));

/** Dropping a shader on a shape, or on a Material row, gives that a material of it. */
const materialMaker: ResourceMaker = {
  type: Material.name,
  suffixes: [SHADER_SUFFIX],
  async make({ ids }, path) {
    const id = readableId(path.replace(/\.json$/i, ""));
    return { type: Material.name, id, shader: await ids.referTo(path) };
  },
};

const readText = defineCommand({
  id: "shader.read",
  title: "Read Shader as Text",
  description: "Gives a saved shader or shader function in the shader language.",
  readOnly: true,
  needsBrowser: true,
  args: z.strictObject({ path: z.string() }),
  async run({ editor: { project } }, { path }) {
    const { graph } = await readShaderFile(shaderFiles(project, project.files), normalisePath(path));
    return (await loadCompiler()).graphToText(graph);
  },
});

const writeText = defineCommand({
  id: "shader.write",
  title: "Write Shader from Text",
  description:
    "Replaces the graph in the file of a shader or a shader function by text in the shader language. Gives the problems that stop it compiling.",
  needsBrowser: true,
  args: z.strictObject({ path: z.string(), text: z.string() }),
  async run({ editor: { project, registry } }, args) {
    const path = normalisePath(args.path);
    const files = shaderFiles(project, project.files);
    const [compiler, { content, version, is }] = await Promise.all([
      loadCompiler(),
      readShaderFile(files, path),
    ]);
    const { graph, lines } = compiler.textToGraph(args.text);
    await project.files.write(
      path,
      new TextEncoder().encode(compiler.fileWithGraph(registry, content, graph)),
      { version },
    );
    await project.refresh();
    const { problems = [] } = await compiler.compileGraph(files, path, is, graph);
    return problems.map((problem) => ({ ...problem, line: lines.get(problem.node ?? "") }));
  },
});

export const shaderCommands = definePlugin({
  id: "shaders/commands",
  // Of two writers or cookers the later wins, so these come after those of plain resources.
  requires: [shaderSchema.id, "materials/commands", "cook/commands"],
  activate(context) {
    context.add(
      assetLoaders,
      compilingLoader(SHADER, SHADER_SUFFIX),
      compilingLoader(SHADER_FUNCTION, FUNCTION_SUFFIX),
    );
    context.add(assetFactories, ...shaderFactories);
    context.add(commands, readText, writeText);
    context.add(resourceMakers, materialMaker);
    context.add(cookers, shaderCooker);
    context.add(gltfMaterialWriters, shaderWriter);
  },
});
