import { defineResource, resourceSuffix, resourceTypes } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { defineAssetType } from "../../scene/index.ts";
import { GRAPH_FIELDS } from "../graph/schema.ts";
import type { CompiledShader } from "./compiled-shader.ts";

const GRAPH = { omitDefaults: true, fields: GRAPH_FIELDS };

export const Shader = defineResource({ name: "Shader", icon: "shader", ...GRAPH });
export const ShaderFunction = defineResource({ name: "ShaderFunction", icon: "shader-function", ...GRAPH });

export const SHADER_SUFFIX = resourceSuffix(Shader.name);
export const FUNCTION_SUFFIX = resourceSuffix(ShaderFunction.name);

export const SHADER = defineAssetType<CompiledShader>(Shader.name);
/** What it is compiled to shows its first output. */
export const SHADER_FUNCTION = defineAssetType<CompiledShader>(ShaderFunction.name);

export const shaderSchema = definePlugin({
  id: "shaders/schema",
  activate: (context) => context.add(resourceTypes, Shader, ShaderFunction),
});
