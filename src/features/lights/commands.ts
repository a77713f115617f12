import type { Node } from "@gltf-transform/core";
import { KHRLightsPunctual, type Light } from "@gltf-transform/extensions";
import { Color, MathUtils } from "three";
import { readValues } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { type GltfComponentWriter, type GltfOutput, gltfComponentWriters } from "../../project/index.ts";
import { DirectionalLight, lightSchema, PointLight, SpotLight } from "./schema.ts";

const { EXTENSION_NAME } = KHRLightsPunctual;
/** In degrees. glTF wants a spot's inner angle below its outer one, where we also allow a hard edge. */
const NARROWEST_FADE = 0.01;

function addLight(
  type: "directional" | "point" | "spot",
  {
    color,
    intensity,
    range,
  }: { readonly color: string; readonly intensity: number; readonly range?: number },
  target: Node,
  output: GltfOutput,
): Light {
  const holder = target.getExtension(EXTENSION_NAME) ? output.addHolder(target, type) : target;
  const { r, g, b } = new Color(color);
  const light = output.document.createExtension(KHRLightsPunctual).createLight(holder.getName());
  holder.setExtension(EXTENSION_NAME, light);
  // We say "no limit" with a range of zero, and glTF with no range.
  return light
    .setType(type)
    .setColor([r, g, b])
    .setIntensity(intensity)
    .setRange(range || null);
}

const directional: GltfComponentWriter = {
  component: DirectionalLight.name,
  write: (stored, target, output) =>
    addLight("directional", readValues(DirectionalLight, stored), target, output),
};

const point: GltfComponentWriter = {
  component: PointLight.name,
  write: (stored, target, output) => addLight("point", readValues(PointLight, stored), target, output),
};

const spot: GltfComponentWriter = {
  component: SpotLight.name,
  write(stored, target, output) {
    const values = readValues(SpotLight, stored);
    const outer = Math.max(values.outerAngle, NARROWEST_FADE);
    if (values.innerAngle > outer) {
      output.warn(`${target.getName()}: the inner angle is wider than the outer one, and is narrowed to it.`);
    }
    addLight("spot", values, target, output)
      .setInnerConeAngle(MathUtils.degToRad(Math.min(values.innerAngle, outer - NARROWEST_FADE)))
      .setOuterConeAngle(MathUtils.degToRad(outer));
  },
};

export const lightCommands = definePlugin({
  id: "lights/commands",
  requires: [lightSchema.id],
  activate: (context) => context.add(gltfComponentWriters, directional, point, spot),
});
