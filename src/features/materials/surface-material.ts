import {
  DataTexture,
  DoubleSide,
  FrontSide,
  MathUtils,
  MeshDepthMaterial,
  SRGBColorSpace,
  type Texture,
  type WebGLProgramParametersWithUniforms,
} from "three";
import { type DrawContext, GridMaterial, type MaterialContext } from "../../render/index.ts";
import { UV_SPAN_ATTRIBUTE } from "../../scene/index.ts";
import { createTexture, HeldTexture } from "../textures/draw.ts";
import { TEXTURE } from "../textures/schema.ts";
import {
  alphaModeOf,
  holdsColor,
  Material,
  type MaterialValues,
  SLOT_NAMES,
  type SlotName,
  type TextureSlot,
} from "./schema.ts";
import { type MapName, stretchOverFaces, tileByTheMetre } from "./tiling-shader.ts";

const MAPS_OF_SLOT: Record<SlotName, readonly MapName[]> = {
  baseMap: ["map"],
  normalMap: ["normalMap"],
  surfaceMap: ["roughnessMap", "metalnessMap"],
  emissiveMap: ["emissiveMap"],
  occlusionMap: ["aoMap"],
};

/** Geometry that has no spans keeps its own texture coordinates. */
const NO_SPANS = { [UV_SPAN_ATTRIBUTE]: [0, 0] };

/** Stands for a base texture that is missing or broken, in the colour of every placeholder. */
const MISSING = new DataTexture(new Uint8Array([255, 47, 200, 255]));
MISSING.colorSpace = SRGBColorSpace;
MISSING.needsUpdate = true;

/** A camera's picture takes the place of all colour and textures, and is stretched over each face. */
const SCREEN = {
  color: "#000000",
  emissive: "#ffffff",
  ...Object.fromEntries(SLOT_NAMES.map((name) => [name, Material.fields[name].default])),
};

const SCREEN_LAYOUT = " screen";

/** In glTF's order: scale, turn, then move. */
function place({ matrix }: Texture, { repeat: [across, down], offset, angle }: TextureSlot): void {
  const [cos, sin] = [Math.cos(angle * MathUtils.DEG2RAD), Math.sin(angle * MathUtils.DEG2RAD)];
  matrix.set(cos * across, sin * down, offset[0], -sin * across, cos * down, offset[1], 0, 0, 1);
}

/** Casts a cut-out surface's shadow, with its holes where the surface has them. */
class CutoutShadow extends MeshDepthMaterial {
  readonly defaultAttributeValues = NO_SPANS;
  isTriplanar = false;

  override customProgramCacheKey(): string {
    return `cutout ${this.isTriplanar}`;
  }

  override onBeforeCompile(shader: WebGLProgramParametersWithUniforms): void {
    tileByTheMetre(shader, this.isTriplanar ? ["map"] : []);
  }
}

/** Draws a Material resource. With no textures its shader is the plain one. */
export class SurfaceMaterial extends GridMaterial {
  readonly defaultAttributeValues = NO_SPANS;
  shadowMaterial: CutoutShadow | undefined;
  private readonly held = new Map<SlotName, HeldTexture>();
  private triplanar: readonly MapName[] = [];
  /** Which slots are filled, and how each tiles. Empty with no textures. */
  private layout = "";

  show(given: MaterialValues, context: MaterialContext): void {
    const values = given.cameraTexture === "" ? given : { ...given, ...SCREEN };
    const { color, emissive, roughness, metalness, opacity, bumpiness } = values;
    const mode = alphaModeOf(values);
    const transparent = mode === "BLEND";
    const side = values.doubleSided ? DoubleSide : FrontSide;
    if (transparent !== this.transparent || side !== this.side) this.needsUpdate = true;
    this.setValues({
      color,
      emissive,
      roughness,
      metalness,
      opacity,
      transparent,
      side,
      depthWrite: !transparent,
    });
    this.emissiveIntensity = values.glow;
    this.alphaTest = mode === "MASK" ? values.cutoff : 0;
    // Three works out tangents from the coordinates, which here run down the image.
    this.normalScale.set(bumpiness, -bumpiness);
    this.grid = values.grid;
    if (mode === "MASK") this.shadowMaterial ??= new CutoutShadow();
    else this.dropShadowMaterial();
    this.showTextures(values, context);
    if (values.cameraTexture !== "") this.emissiveMap = context.namedTexture(values.cameraTexture);
  }

  override customProgramCacheKey(): string {
    return super.customProgramCacheKey() + this.layout;
  }

  override onBeforeCompile(shader: WebGLProgramParametersWithUniforms): void {
    super.onBeforeCompile(shader);
    if (this.layout === SCREEN_LAYOUT) stretchOverFaces(shader);
    else if (this.layout !== "") tileByTheMetre(shader, this.triplanar);
  }

  override dispose(): void {
    for (const held of this.held.values()) held.clear();
    this.dropShadowMaterial();
    super.dispose();
  }

  private showTextures(values: MaterialValues, context: DrawContext): void {
    const filled: MapName[] = [];
    const triplanar: MapName[] = [];
    for (const name of SLOT_NAMES) {
      const texture = this.textureFor(name, values[name], context);
      for (const map of MAPS_OF_SLOT[name]) {
        this[map] = texture ?? null;
        if (texture) filled.push(map);
        if (texture && values[name].tiling === "triplanar") triplanar.push(map);
      }
    }
    const textured = filled.length > 0 ? ` ${filled} / ${triplanar}` : "";
    const layout = values.cameraTexture === "" ? textured : SCREEN_LAYOUT;
    if (this.shadowMaterial) this.shadowMaterial.isTriplanar = triplanar.includes("map");
    if (layout === this.layout) return;
    this.layout = layout;
    this.triplanar = triplanar;
    this.needsUpdate = true;
    if (this.shadowMaterial) this.shadowMaterial.needsUpdate = true;
  }

  private textureFor(name: SlotName, slot: TextureSlot, context: DrawContext): Texture | undefined {
    const state = slot.texture && context.assets.stateOf(TEXTURE, slot.texture);
    const missing = name === "baseMap" ? MISSING : undefined;
    if (!state || state.status === "failed") {
      this.held.get(name)?.clear();
      return state ? missing : undefined;
    }
    const held = this.held.get(name) ?? new HeldTexture();
    this.held.set(name, held);
    if (state.status === "ready") {
      const { image, settings } = state.content;
      held.show(image, JSON.stringify(settings), () => createTexture(settings, holdsColor(name)), context);
    }
    if (held.texture) place(held.texture, slot);
    return held.hasFailed ? missing : held.texture;
  }

  private dropShadowMaterial(): void {
    this.shadowMaterial?.dispose();
    this.shadowMaterial = undefined;
  }
}
