// Puts a compiled shader into three's own, so that lights, fog, skinning and instancing stay three's business.
import {
  AdditiveBlending,
  DoubleSide,
  FrontSide,
  type Material,
  MeshBasicMaterial,
  MeshDepthMaterial,
  MeshStandardMaterial,
  NormalBlending,
  type WebGLProgramParametersWithUniforms,
} from "three";
import { jsonEqual } from "../../document/index.ts";
import { type MaterialTraits, SCENE_DEPTH_GLSL } from "../../render/index.ts";
import { UV_SPAN_ATTRIBUTE } from "../../scene/index.ts";
import { METRE_FUNCTIONS } from "../materials/draw.ts";
import type { CompiledShader, ShaderProgram } from "./compiled-shader.ts";
import { ShaderUniforms } from "./shader-uniforms.ts";

export type GraphMaterial = Material & {
  readonly graphUniforms: ShaderUniforms;
  /** What it last showed. */
  shader: CompiledShader;
};

/** For a mesh that lacks these. */
const DEFAULT_ATTRIBUTES = { [UV_SPAN_ATTRIBUTE]: [0, 0], color: [1, 1, 1, 1] };

const LIT_FACTORS = /* glsl */ `
  roughnessFactor = saturate(graph.roughness);
  metalnessFactor = saturate(graph.metalness);
  totalEmissiveRadiance = max(graph.emission, 0.0);`;
const LIT_NORMAL = "normal = normalize(mat3(viewMatrix) * graph.normal + 1e-9);";

function insert(code: string, place: string, more: string): string {
  return code.replace(place, () => (place.startsWith("#") ? `${place}\n${more}` : `${more}\n${place}`));
}

function patch(
  shader: WebGLProgramParametersWithUniforms,
  { vertex, fragment, usesSceneDepth }: ShaderProgram,
): void {
  const vertexHead = `${METRE_FUNCTIONS}\n${vertex.head}`;
  const fragmentHead = `${usesSceneDepth ? SCENE_DEPTH_GLSL : ""}\n${fragment.head}`;
  const edits = [
    ["void main()", fragmentHead],
    ["#include <map_fragment>", fragment.body],
    // Only a lit material has these two places.
    ["#include <metalnessmap_fragment>", LIT_FACTORS],
    ["#include <normal_fragment_maps>", fragment.head.includes("surface.normal") ? LIT_NORMAL : ""],
  ] as const;
  shader.vertexShader = insert(
    insert(shader.vertexShader, "void main()", vertexHead),
    "#include <skinning_vertex>",
    vertex.body,
  );
  shader.fragmentShader = edits.reduce(
    (code, [place, more]) => insert(code, place, more),
    shader.fragmentShader,
  );
}

function running<M extends Material>(material: M, program: ShaderProgram, uniforms: ShaderUniforms): M {
  const key = JSON.stringify([program.vertex, program.fragment]);
  return Object.assign(material, {
    defaultAttributeValues: DEFAULT_ATTRIBUTES,
    customProgramCacheKey: () => key,
    onBeforeCompile(shader: WebGLProgramParametersWithUniforms) {
      Object.assign(shader.uniforms, uniforms.all);
      patch(shader, program);
    },
  });
}

function shadowOf(program: ShaderProgram, uniforms: ShaderUniforms): Material | undefined {
  const { blend, vertex } = program;
  if (blend === "blend" || blend === "add")
    return new MeshDepthMaterial({ colorWrite: false, depthWrite: false });
  const hasOwnOutline = blend === "cutout" || vertex.head.includes("graphOffset");
  return hasOwnOutline ? running(new MeshDepthMaterial(), program, uniforms) : undefined;
}

/** A material keeps one program for life. Its values are set through `graphUniforms`. */
function createGraphMaterial(shader: CompiledShader): GraphMaterial {
  const { program } = shader;
  const transparent = program.blend === "blend" || program.blend === "add";
  const material = new (program.isLit ? MeshStandardMaterial : MeshBasicMaterial)({
    transparent,
    depthWrite: !transparent,
    blending: program.blend === "add" ? AdditiveBlending : NormalBlending,
    side: program.isTwoSided ? DoubleSide : FrontSide,
    forceSinglePass: true,
  });
  const graphUniforms = new ShaderUniforms(shader);
  const shadowMaterial = shadowOf(program, graphUniforms);
  material.addEventListener("dispose", () => {
    graphUniforms.dispose();
    shadowMaterial?.dispose();
  });
  const traits: MaterialTraits = {
    readsSceneDepth: program.usesSceneDepth ? "shading" : undefined,
    isAnimated: program.usesTime,
    hasAnimatedShadow: program.hasMovingShadow,
    readsLocalPosition: program.vertex.body.includes("gLocal"),
  };
  return Object.assign(running(material, program, graphUniforms), traits, {
    graphUniforms,
    shadowMaterial,
    shader,
  });
}

/** `material` itself if it runs this shader's program, and otherwise a new one. */
export function materialFor(shader: CompiledShader, material: Material | undefined): GraphMaterial {
  if (!isGraphMaterial(material) || !jsonEqual(material.shader.program, shader.program))
    return createGraphMaterial(shader);
  return Object.assign(material, { shader });
}

export function isGraphMaterial(material: Material | undefined): material is GraphMaterial {
  return material !== undefined && "graphUniforms" in material;
}
