import { KHRMaterialsUnlit } from "@gltf-transform/extensions";
import {
  clampToField,
  type Field,
  fitsField,
  type Json,
  type JsonObject,
  own,
  readValues,
} from "../../document/index.ts";
import type { GltfMaterialWriter } from "../../project/index.ts";
import { materialWriter } from "../materials/commands.ts";
import { Material } from "../materials/schema.ts";
import { TEXTURE } from "../textures/schema.ts";
import { type CompiledShader, givenValue } from "./compiled-shader.ts";
import { SHADER } from "./schema.ts";

/** For a blended surface whose alpha varies. */
const SOME_OPACITY = 0.75;

/** The values of the plain material that comes nearest. */
function nearestValues(shader: CompiledShader, parameters: JsonObject): JsonObject {
  const { blend, isTwoSided } = shader.program;
  const values: Record<string, Json> = { doubleSided: isTwoSided };
  if (blend === "cutout") values.alpha = "cutout";
  else if (blend !== "opaque") Object.assign(values, { alpha: "blend", opacity: SOME_OPACITY });
  for (const [name, plain] of Object.entries(shader.plain ?? {})) {
    const spec = own<Field>(Material.fields, name) as Field;
    const given = givenValue(shader, parameters, plain.parameter) ?? plain.value;
    const value =
      name === "baseMap" ? { texture: given } : typeof given === "number" ? clampToField(spec, given) : given;
    if (fitsField(spec, value)) values[name] = value;
  }
  return values;
}

export const shaderWriter: GltfMaterialWriter = {
  id: "shaders",
  load(resource, assets) {
    const { shader: file, parameters } = readValues(Material, resource);
    const state = resource.type === Material.name && file ? assets.stateOf(SHADER, file) : undefined;
    if (state?.status !== "ready") return;
    const { texture } = readValues(Material, nearestValues(state.content, parameters)).baseMap;
    if (texture) assets.stateOf(TEXTURE, texture);
  },
  write(source, output, name) {
    if (source === null || !("type" in source) || source.type !== Material.name) return undefined;
    const { shader: file, parameters } = readValues(Material, source);
    const state = file && output.assets.stateOf(SHADER, file);
    if (state?.status !== "ready") return undefined;
    output.warn(
      `glTF can't carry the shader ${file?.path ?? file?.asset}, so a plain material with its main color stands in. Its patterns, movement and holes are left out.`,
    );
    const { id, type } = source;
    const material = materialWriter.write(
      { id, type, ...nearestValues(state.content, parameters) },
      output,
      name,
    );
    if (!state.content.program.isLit)
      material?.setExtension(
        KHRMaterialsUnlit.EXTENSION_NAME,
        output.document.createExtension(KHRMaterialsUnlit).createUnlit(),
      );
    return material;
  },
};
