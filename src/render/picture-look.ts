import {
  DataTexture,
  DoubleSide,
  LinearFilter,
  LinearMipmapLinearFilter,
  ShaderMaterial,
  type ShaderMaterialParameters,
  type Texture,
  Vector2,
} from "three";
import type { Bitmap } from "../scene/index.ts";
import { PICTURE_FRAGMENT_SHADER, PICTURE_VERTEX_SHADER } from "./picture-shader.ts";

function createTexture({ pixels, width, height }: Bitmap): Texture {
  // Multiplied by alpha, so that smoothing does not pull in the colour of pixels that can't be seen.
  return Object.assign(new DataTexture(pixels, width, height), {
    premultiplyAlpha: true,
    generateMipmaps: true,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    needsUpdate: true,
  });
}

/** What the pictures of one layer share: how they blend, the light on them, and their textures. */
export class PictureLook {
  readonly targetSize = new Vector2(1, 1);
  private readonly lightMap: { value: Texture | null } = { value: null };
  private readonly lit = { value: false };
  private readonly textures = new Map<Bitmap, { readonly texture: Texture; users: number }>();

  /** In a flat view, nothing hides a picture but another picture. */
  constructor(
    private readonly flatView: boolean,
    private readonly blending: ShaderMaterialParameters = {},
  ) {}

  lightWith(lightMap: Texture | undefined): void {
    this.lightMap.value = lightMap ?? null;
    this.lit.value = lightMap !== undefined;
  }

  /** A mask draws only the marked pictures, in white. */
  createMaterial(textures: { readonly value: readonly (Texture | null)[] }, mask: boolean): ShaderMaterial {
    const { flatView, lightMap, lit, targetSize } = this;
    return new ShaderMaterial({
      uniforms: { textures, lightMap, lit, targetSize: { value: targetSize }, flatView: { value: flatView } },
      vertexShader: PICTURE_VERTEX_SHADER,
      fragmentShader: PICTURE_FRAGMENT_SHADER,
      defines: mask ? { MASK: "" } : {},
      side: DoubleSide,
      forceSinglePass: true,
      transparent: true,
      premultipliedAlpha: true,
      depthTest: !flatView && !mask,
      depthWrite: false,
      ...this.blending,
    });
  }

  /** Each call needs a `release`. */
  retain(bitmap: Bitmap): Texture {
    const held = this.textures.get(bitmap) ?? { texture: createTexture(bitmap), users: 0 };
    this.textures.set(bitmap, held);
    held.users++;
    return held.texture;
  }

  release(bitmap: Bitmap): void {
    const held = this.textures.get(bitmap);
    if (held) held.users--;
  }

  /** Frees the textures that nothing uses. It is a step of its own, since a bitmap often just changes hands. */
  sweep(): void {
    for (const [bitmap, { texture, users }] of this.textures) {
      if (users === 0 && this.textures.delete(bitmap)) texture.dispose();
    }
  }
}
