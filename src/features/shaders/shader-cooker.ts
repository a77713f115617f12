import {
  type AssetReference,
  FORMAT_VERSION,
  isAssetReference,
  type JsonObject,
  mapReferences,
} from "../../document/index.ts";
import { type Cooker, hasSuffix } from "../../project/index.ts";
import { SHADER_SUFFIX, Shader } from "./schema.ts";
import { shaderFiles } from "./shader-file.ts";

/** A shader ships as its GLSL. Its graph, its functions and the compiler stay behind. */
export const shaderCooker: Cooker = {
  id: "shaders",
  takes: (path) => hasSuffix(path, SHADER_SUFFIX),
  async cook(context) {
    const { compileFile } = await import("./compiler.ts");
    const { plain: _plain, ...shader } = await compileFile(
      shaderFiles(context.project, context.files),
      context.path,
    );
    context.use(Shader.name, "the shader");
    const paths = new Map<AssetReference, string | undefined>();
    for (const { file } of shader.textures) {
      if (!file) continue;
      paths.set(file, await context.need(file, "a texture of the shader"));
      if (!paths.get(file))
        context.refuse(`it needs the texture ${file.path ?? file.asset}, which is missing.`);
    }
    const compiled = mapReferences(shader as unknown as JsonObject, (reference) => {
      const path = isAssetReference(reference) && paths.get(reference);
      return path ? { path } : reference;
    });
    const cooked = JSON.stringify({ plinth: FORMAT_VERSION, type: Shader.name, compiled });
    return { bytes: new TextEncoder().encode(cooked) };
  },
};
