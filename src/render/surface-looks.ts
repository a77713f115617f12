// Lamps, occlusion, depth passes and view modes must reach every material: ours, a model's and a plugin's. So no
// material knows of them. While a view draws, each is swapped for a variant of itself just before its draw call.
import type { IUniform, Material, Object3D, WebGLProgramParametersWithUniforms, WebGLRenderer } from "three";
import { traitsOf } from "./material-inputs.ts";
import { type MaterialChange, variantOf } from "./material-variant.ts";

/** One way to draw all of a world's surfaces. */
export interface SurfaceLook extends MaterialChange {
  /** False leaves the object out. */
  shows?(material: Material, object: Object3D): boolean;
  /** False draws the material as it is. */
  changes(material: Material): boolean;
  /** Properties in which the variant differs. */
  readonly overrides?: Readonly<Partial<Material> & { wireframe?: boolean }>;
}

/** GLSL that joins the fragment shader of every lit material, where three's own names are in scope. */
export interface SurfaceCode {
  /** The same for all code of the same text. */
  readonly key: string;
  readonly uniforms: Readonly<Record<string, IUniform>>;
  readonly declarations: string;
  /** Runs while `reflectedLight` holds the sun's light alone. */
  readonly afterSun?: string;
  /** Runs when all direct light is in. It may change `irradiance`, and `radiance` where STANDARD is defined. */
  readonly afterLamps?: string;
}

export function isLit(material: Material): boolean {
  return ["Standard", "Lambert", "Phong", "Toon"].some((kind) => `isMesh${kind}Material` in material);
}

/** Whether a material hides what is behind it, and so belongs in the scene's depth. */
export function isSolid(material: Material): boolean {
  return material.depthWrite && !material.transparent && !traitsOf(material).readsSceneDepth;
}

/** `lamps` is run between the two steps of `codes`, and may call what they declare. */
export function litLook(codes: readonly SurfaceCode[], lamps: SurfaceCode): SurfaceLook {
  const all = [...codes, lamps];
  const blocks = (step: "afterSun" | "afterLamps"): string =>
    all.map((code) => (code[step] ? `{\n${code[step]}\n}` : "")).join("\n");
  return {
    key: all.map(({ key }) => key).join(),
    changes: isLit,
    patch(shader) {
      for (const { uniforms } of all) Object.assign(shader.uniforms, uniforms);
      shader.fragmentShader = shader.fragmentShader
        .replace(/^void main\(\)/m, `${all.map((code) => code.declarations).join("\n")}\n$&`)
        .replace("#include <lights_fragment_end>", `${blocks("afterSun")}\n${blocks("afterLamps")}\n$&`);
    },
  };
}

const LAST_DISCARD = "#include <alphahash_fragment>";

function stopAfterHoles(shader: WebGLProgramParametersWithUniforms): void {
  const [head, rest] = shader.fragmentShader.split(LAST_DISCARD);
  if (rest === undefined || rest.includes("discard")) return;
  shader.fragmentShader = `${head}${LAST_DISCARD}\ngl_FragColor = vec4(1.0);\n}`;
}

/** Each material keeps its own vertex shader and holes, so the depth is right for whatever it does. */
export const DEPTH_LOOK: SurfaceLook = {
  key: "depth",
  shows: isSolid,
  changes: () => true,
  overrides: { colorWrite: false },
  patch: stopAfterHoles,
};

const variants = new WeakMap<SurfaceLook["patch"], WeakMap<Material, Material>>();

function makeVariant(material: Material, look: SurfaceLook, known: WeakMap<Material, Material>): Material {
  if (!look.changes(material)) return material;
  const variant = Object.assign(variantOf(material, look), look.overrides);
  const release = (): void => {
    material.removeEventListener("dispose", release);
    known.delete(material);
    variant.dispose();
  };
  material.addEventListener("dispose", release);
  return variant;
}

/** Looks that share a `patch` share their variants. */
function dressed(material: Material, look: SurfaceLook): Material {
  const found = variants.get(look.patch)?.get(material);
  if (found) return found;
  const known = variants.get(look.patch) ?? new WeakMap<Material, Material>();
  const variant = makeVariant(material, look, known);
  variants.set(look.patch, known.set(material, variant));
  return variant;
}

type DrawCall = WebGLRenderer["renderBufferDirect"];

/** Whatever `work` draws of this stage is drawn in the look that `current` then gives. */
export function withLooks<T>(
  renderer: WebGLRenderer,
  stage: Object3D,
  current: () => SurfaceLook,
  work: () => T,
): T {
  const draw = renderer.renderBufferDirect;
  const drawDressed: DrawCall = (camera, scene, geometry, material, object, group) => {
    const look = scene === stage ? current() : undefined;
    if (look?.shows?.(material, object) === false) return;
    draw.call(renderer, camera, scene, geometry, look ? dressed(material, look) : material, object, group);
  };
  renderer.renderBufferDirect = drawDressed;
  try {
    return work();
  } finally {
    renderer.renderBufferDirect = draw;
  }
}
