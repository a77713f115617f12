import { type Material, NormalBlending, ShadowMaterial } from "three";
import { isLit, type SurfaceLook } from "../../render/index.ts";

const OUTPUT = "#include <opaque_fragment>";

/** The sky and grid stay in every mode. The ground's shadows don't. */
const withoutShadows = (material: Material): boolean => !(material instanceof ShadowMaterial);

function isSurface(material: Material): boolean {
  return isLit(material) || "isMeshBasicMaterial" in material;
}

/** It replaces a surface's light just before that is written, so textures, holes and offsets all still hold. */
function lookOf(key: string, lit: string, unlit: string, overrides: SurfaceLook["overrides"]): SurfaceLook {
  return {
    key,
    shows: withoutShadows,
    changes: isSurface,
    overrides: { toneMapped: false, ...overrides },
    patch(shader) {
      const color = shader.fragmentShader.includes("#include <normal_fragment_begin>") ? lit : unlit;
      shader.fragmentShader = shader.fragmentShader
        .replace(OUTPUT, `outgoingLight = ${color};\n$&`)
        .replace("#include <fog_fragment>", "");
    },
  };
}

const asShown = (color: string): string => `sRGBTransferEOTF(vec4(${color}, 1.0)).rgb`;
const SOLID = { transparent: false, depthWrite: true, blending: NormalBlending };
const WIRE = asShown("vec3(0.85, 0.9, 0.97)");

export const UNLIT_LOOK = lookOf("unlit", "diffuseColor.rgb + totalEmissiveRadiance", "outgoingLight", {});

export const WIREFRAME_LOOK = lookOf("wireframe", WIRE, WIRE, { ...SOLID, wireframe: true });

/** In the world's axes, as red, green and blue. A surface that takes no light has none, and is grey. */
export const NORMALS_LOOK = lookOf(
  "normals",
  asShown("(vec4(normal, 0.0) * viewMatrix).xyz * 0.5 + 0.5"),
  asShown("vec3(0.5)"),
  SOLID,
);
