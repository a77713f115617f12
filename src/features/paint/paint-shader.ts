import type { IUniform } from "three";
import type { MaterialChange } from "../../render/index.ts";
import { TILE_SIDE, TILE_STEP } from "./projection.ts";

/** The entries in a row of the table of pages. */
export const TABLE_WIDTH = 1024;

/** The size of each attribute that a painted geometry has. */
export const PAINT_ATTRIBUTES = {
  /** What the vertex colours multiply the surface by. */
  paintTint: 3,
  /** In tiles, from the corner of the rectangle of tiles that the triangle has in the table. */
  paintPlace: 2,
  /** Where that rectangle starts in the table, and its width and height. */
  paintPages: 3,
} as const;

const VARYINGS = "varying vec3 vPaintTint;\nvarying vec2 vPaintPlace;\nflat varying vec3 vPaintPages;";

const ATTRIBUTES = Object.entries(PAINT_ATTRIBUTES).map(([name, size]) => `attribute vec${size} ${name};`);

const FUNCTIONS = /* glsl */ `
  uniform highp sampler2D paintTable;
  uniform highp sampler2DArray paintTiles;

  vec4 texturePaint() {
    vec2 alongX = dFdx(vPaintPlace);
    vec2 alongY = dFdy(vPaintPlace);
    vec2 tile = floor(vPaintPlace);
    if (min(tile.x, tile.y) < 0.0 || tile.x >= vPaintPages.y || tile.y >= vPaintPages.z) return vec4(0.0);
    int entry = int(vPaintPages.x + tile.y * vPaintPages.y + tile.x + 0.5);
    float page = texelFetch(paintTable, ivec2(entry % ${TABLE_WIDTH}, entry / ${TABLE_WIDTH}), 0).r - 1.0;
    if (page < 0.0) return vec4(0.0);
    vec2 within = ((vPaintPlace - tile) * ${TILE_STEP}.0 + 0.5) / ${TILE_SIDE}.0;
    vec4 texel = textureGrad(paintTiles, vec3(within, page), alongX, alongY);
    return sRGBTransferEOTF(vec4(min(texel.rgb / max(texel.a, 1e-4), 1.0), texel.a));
  }
`;

const COLOR = /* glsl */ `
  vec4 paintColor = texturePaint();
  // A shader that reads the tint decides for itself what that does.
  #ifndef READS_TINT
    diffuseColor.rgb *= vPaintTint;
  #endif
  diffuseColor.rgb = mix(diffuseColor.rgb, paintColor.rgb, paintColor.a);
`;

/** Lays paint over a material's own colour. Its bumps, roughness, holes and grid stay. */
export function paintChange(
  uniforms: Readonly<Record<"paintTable" | "paintTiles", IUniform>>,
): MaterialChange {
  return {
    key: "paint",
    patch(shader) {
      Object.assign(shader.uniforms, uniforms);
      shader.vertexShader = ["#define PAINT_TINT", ...ATTRIBUTES, VARYINGS, shader.vertexShader]
        .join("\n")
        .replace(
          "#include <color_vertex>",
          "$&\nvPaintTint = paintTint;\nvPaintPlace = paintPlace;\nvPaintPages = paintPages;",
        );
      shader.fragmentShader = [VARYINGS, FUNCTIONS, shader.fragmentShader]
        .join("\n")
        .replace("#include <color_fragment>", `$&\n${COLOR}`)
        .replace("#include <lights_physical_fragment>", "metalnessFactor *= 1.0 - paintColor.a;\n$&");
    },
  };
}
