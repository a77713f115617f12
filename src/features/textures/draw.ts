import {
  ClampToEdgeWrapping,
  DataTexture,
  EquirectangularReflectionMapping,
  HalfFloatType,
  LinearFilter,
  LinearMipmapLinearFilter,
  LinearSRGBColorSpace,
  MirroredRepeatWrapping,
  NearestFilter,
  NearestMipmapLinearFilter,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
} from "three";
import type { TextureSettings } from "./schema.ts";

export { HeldTexture } from "./held-texture.ts";

const WRAPPING = { repeat: RepeatWrapping, mirror: MirroredRepeatWrapping, clamp: ClampToEdgeWrapping };
/** Keeps a floor sharp at a glancing angle. */
const ANISOTROPY = 8;

/** A texture with no image yet, whose coordinates count from the image's top, as glTF's do. */
export function createTexture(
  { colorSpace, filter, mips, wrap }: TextureSettings,
  holdsColor: boolean,
): Texture {
  const texture = new Texture();
  const isSmooth = filter === "smooth";
  const isSrgb = colorSpace === "auto" ? holdsColor : colorSpace === "sRGB";
  const mipFilter = isSmooth ? LinearMipmapLinearFilter : NearestMipmapLinearFilter;
  texture.colorSpace = isSrgb ? SRGBColorSpace : NoColorSpace;
  texture.magFilter = isSmooth ? LinearFilter : NearestFilter;
  texture.minFilter = mips ? mipFilter : texture.magFilter;
  texture.generateMipmaps = mips;
  texture.anisotropy = isSmooth && mips ? ANISOTROPY : 1;
  texture.wrapS = texture.wrapT = WRAPPING[wrap];
  texture.flipY = false;
  texture.matrixAutoUpdate = false;
  return texture;
}

/** A texture for an HDR image, with no image yet. */
export function createPanorama(): Texture {
  const texture = new DataTexture();
  texture.type = HalfFloatType;
  texture.mapping = EquirectangularReflectionMapping;
  texture.colorSpace = LinearSRGBColorSpace;
  texture.magFilter = texture.minFilter = LinearFilter;
  texture.wrapS = RepeatWrapping;
  texture.flipY = true;
  return texture;
}
