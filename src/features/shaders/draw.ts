import { type Material as DrawnMaterial, MeshBasicMaterial } from "three";
import { assetKey, decodeText, readValues } from "../../document/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import { assetLoaders } from "../../project/index.ts";
import { type ResourceMaterialBuilder, resourceMaterialBuilders } from "../../render/index.ts";
import { materialDraw, surfaceBuilder } from "../materials/draw.ts";
import { Material } from "../materials/schema.ts";
import type { CompiledShader } from "./compiled-shader.ts";
import { isGraphMaterial, materialFor } from "./graph-material.ts";
import { SHADER, SHADER_SUFFIX } from "./schema.ts";

/** The key of the shader that a material is drawn with, or waits for. */
const shaderKeys = new WeakMap<DrawnMaterial, string>();

const builder: ResourceMaterialBuilder = {
  ...surfaceBuilder,
  update(material, resource, context) {
    const { shader: file, parameters } = readValues(Material, resource);
    if (!file) {
      const plain = shaderKeys.has(material) ? surfaceBuilder.create() : material;
      return surfaceBuilder.update(plain, resource, context);
    }
    const state = context.assets.stateOf(SHADER, file);
    // While its shader has an error, a material goes on with the last program that was good.
    const isKept =
      isGraphMaterial(material) &&
      (state.status === "loading" || shaderKeys.get(material) === assetKey(file));
    const shader = state.status === "ready" ? state.content : isKept ? material.shader : undefined;
    const next = shader
      ? materialFor(shader, material)
      : new MeshBasicMaterial({ color: "#ff2fc8", visible: state.status === "failed" });
    if (isGraphMaterial(next)) next.graphUniforms.show(next.shader, parameters, context);
    if (state.status === "ready" || next !== material) shaderKeys.set(next, assetKey(file));
    return next;
  },
};

/** Draws the materials that name a shader, and leaves the rest to the plain builder. */
export const shaderDraw = definePlugin({
  id: "shaders/draw",
  requires: [materialDraw.id],
  activate: (context) => context.add(resourceMaterialBuilders, builder),
});

/** For a game, whose shaders were compiled when it was built. */
export const cookedShaders = definePlugin({
  id: "shaders/cooked",
  activate(context) {
    context.add(assetLoaders, {
      id: "cooked shaders",
      type: SHADER,
      suffixes: [SHADER_SUFFIX],
      async load(path, files) {
        const file = await files.read(path);
        const { compiled } = (file ? JSON.parse(decodeText(file.bytes, path)) : {}) as {
          compiled?: CompiledShader;
        };
        if (!compiled) throw new UserError(`${path} is not a compiled shader. Build the game again.`);
        return compiled;
      },
    });
  },
});
