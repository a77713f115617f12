import type { GltfReader } from "../../project/index.ts";

/** How a file is written for one program, and what that program makes of it. */
export interface Preset extends GltfReader {
  /** Set if large repeats become GPU instances. */
  readonly instancesRepeats?: boolean;
  /** Set if strips, fans and loops must be written as plain triangles and lines. */
  readonly needsPlainTopology?: boolean;
  /** Set if all textures of a material are tiled as its base colour is. */
  readonly hasOneTiling?: boolean;
  /** Set if its lights reach as far as they shine. */
  readonly ignoresLightRange?: boolean;
  /** The names of nodes that it takes as orders, and how to stop that. */
  readonly specialNames?: { readonly pattern: RegExp; readonly remedy: string };
}

function only(...extensions: string[]): GltfReader["reads"] {
  const known = new Set(["KHR_lights_punctual", "KHR_texture_transform", ...extensions]);
  return (extension) => known.has(extension);
}

function materialExtensions(...names: string[]): string[] {
  return ["unlit", "emissive_strength", ...names].map((name) => `KHR_materials_${name}`);
}

/** With no preset: a node for everything, and each model as it came. */
export const STANDARD: Preset = {
  title: "glTF",
  reads: (extension) => /^(KHR|EXT)_/.test(extension),
  hasSecondUvs: true,
};

/** Material extensions for which three's stock loader has no plugin. */
const BEYOND_THREE = /^KHR_materials_(pbrSpecularGlossiness|diffuse_transmission|variants)$/;

/** Godot looks past the number that ends a copy's name. */
const GODOT_SUFFIXES = "noimp|col|convcol|colonly|convcolonly|occ|occonly|navmesh|rigid|vehicle|wheel";

export const PRESET_NAMES = ["three", "godot", "bevy", "blender"] as const;

export const PRESETS: Readonly<Record<(typeof PRESET_NAMES)[number], Preset>> = {
  three: {
    title: "three.js",
    reads: (extension) => STANDARD.reads(extension) && !BEYOND_THREE.test(extension),
    hasSecondUvs: true,
    instancesRepeats: true,
  },
  godot: {
    title: "Godot",
    reads: only(
      ...materialExtensions("pbrSpecularGlossiness"),
      "EXT_texture_webp",
      "KHR_texture_basisu",
      "OMI_physics_body",
      "OMI_physics_shape",
    ),
    hasSecondUvs: false,
    needsPlainTopology: true,
    hasOneTiling: true,
    specialNames: {
      pattern: new RegExp(`\\$(${GODOT_SUFFIXES})|[-_](${GODOT_SUFFIXES})[\\d\\s._]*$`, "i"),
      remedy: "Rename them, or turn off Use Name Suffixes in its Import dock.",
    },
  },
  bevy: {
    title: "Bevy",
    reads: only(
      ...materialExtensions("anisotropy", "clearcoat", "ior", "specular", "transmission", "volume"),
    ),
    hasSecondUvs: true,
    needsPlainTopology: true,
    hasOneTiling: true,
  },
  blender: {
    title: "Blender",
    reads: only(
      ...materialExtensions("clearcoat", "ior", "pbrSpecularGlossiness", "sheen", "specular", "transmission"),
      ...materialExtensions("variants", "volume"),
    ),
    hasSecondUvs: true,
    ignoresLightRange: true,
  },
};
