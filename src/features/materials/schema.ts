import {
  componentTypes,
  defineResource,
  type Field,
  type Fields,
  field,
  resourceTypes,
  type ValuesOf,
} from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { meshSources } from "../../scene/index.ts";
import { MaterialOverride, materialOverrides } from "./override.ts";

const SLOT_FIELDS = {
  texture: field.asset({ type: "Texture" }),
  tiling: field.enum({
    values: ["repeat", "triplanar"],
    tooltip: "Repeat follows the surface's UVs. Triplanar projects from the world's axes, with no seams",
  }),
  repeat: field.vec2({ default: [1, 1], min: 0.001, max: 1e4, step: 0.01, tooltip: "Tiles in a metre" }),
  offset: field.vec2({ step: 0.01, tooltip: "In tiles" }),
  angle: field.number({ min: -180, max: 180, unit: "°", step: 0.5, slider: false }),
};

export type TextureSlot = ValuesOf<typeof SLOT_FIELDS>;

function slot(label: string, tooltip: string): Field<TextureSlot> {
  return field.struct({ fields: SLOT_FIELDS, label, tooltip, category: "Textures", editor: "texture-slot" });
}

const SHADER_FIELDS = {
  shader: field.asset({ type: "Shader", tooltip: "Draws the surface in place of all the other fields" }),
  /** Its members are whatever the shader declares. */
  parameters: field.struct({ fields: {}, editor: "shader-parameters" }),
};

/** A material with a shader keeps its other values, out of sight. */
function orShader<F extends Fields>(fields: F): typeof SHADER_FIELDS & F {
  const shownWhen = { field: "shader", values: [null] };
  const plain = Object.entries(fields).map(([name, spec]) => [name, { ...spec, shownWhen }]);
  return { ...SHADER_FIELDS, ...(Object.fromEntries(plain) as F) };
}

export const Material = defineResource({
  name: "Material",
  icon: "material",
  omitDefaults: true,
  fields: orShader({
    color: field.color({ default: "#ffffff" }),
    roughness: field.number({ default: 0.8, min: 0, max: 1, step: 0.005 }),
    metalness: field.number({ default: 0, min: 0, max: 1, step: 0.005 }),
    emissive: field.color({ default: "#000000", tooltip: "The light that the surface gives off by itself" }),
    glow: field.number({ default: 1, min: 0, max: 1000, step: 0.02, tooltip: "Multiplies Emissive" }),
    opacity: field.number({ default: 1, min: 0, max: 1, step: 0.005 }),
    alpha: field.enum({
      values: ["auto", "blend", "cutout"],
      tooltip: "Auto blends when Opacity is below 1. Blend and Cutout always use the base texture's alpha",
    }),
    cutoff: field.number({
      default: 0.5,
      min: 0,
      max: 1,
      step: 0.005,
      tooltip: "Cutout leaves out what has less alpha",
    }),
    doubleSided: field.boolean({ label: "Two-sided", tooltip: "Draws the backs of faces too" }),
    grid: field.boolean({ tooltip: "Draws a line every metre, as on a shape with no material" }),
    baseMap: slot("Base", "Multiplies Color, and its alpha multiplies Opacity"),
    normalMap: slot("Normal", "In tangent space, with green up, as glTF and OpenGL have it"),
    surfaceMap: slot(
      "Surface",
      "Green multiplies Roughness and blue Metalness, so a grey roughness map works too",
    ),
    emissiveMap: slot("Emission", "Multiplies Emissive, so it shows only when that is not black"),
    occlusionMap: slot("Occlusion", "Red darkens the ambient light"),
    cameraTexture: field.string({
      category: "Textures",
      tooltip:
        "The texture name of a camera. The surface then shows what that sees, as a screen as bright as Glow",
    }),
    bumpiness: field.number({
      default: 1,
      min: 0,
      max: 4,
      step: 0.01,
      category: "Textures",
      tooltip: "The strength of the normal texture",
    }),
  }),
});

export type MaterialValues = ValuesOf<typeof Material.fields>;

export const SLOT_NAMES = ["baseMap", "normalMap", "surfaceMap", "emissiveMap", "occlusionMap"] as const;
export type SlotName = (typeof SLOT_NAMES)[number];

/** The other slots hold data, which is linear. */
export function holdsColor(name: SlotName): boolean {
  return name === "baseMap" || name === "emissiveMap";
}

export function alphaModeOf({ alpha, opacity }: MaterialValues): "OPAQUE" | "BLEND" | "MASK" {
  if (alpha === "cutout") return "MASK";
  return alpha === "blend" || opacity < 1 ? "BLEND" : "OPAQUE";
}

export const materialSchema = definePlugin({
  id: "materials/schema",
  reserves: [Material.name],
  activate(context) {
    context.add(resourceTypes, Material);
    context.add(componentTypes, MaterialOverride);
    context.add(meshSources, materialOverrides);
  },
});
