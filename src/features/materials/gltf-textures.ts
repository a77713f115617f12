import type { Texture, TextureInfo } from "@gltf-transform/core";
import { EXTTextureWebP, KHRTextureTransform } from "@gltf-transform/extensions";
import { MathUtils } from "three";
import { type GltfOutput, stemOf } from "../../project/index.ts";
import type { EncodedImage } from "../images/schema.ts";
import { TEXTURE, type TextureSettings } from "../textures/schema.ts";
import type { TextureSlot } from "./schema.ts";

const WRAP_MODES = { repeat: 10497, mirror: 33648, clamp: 33071 } as const;
const FILTERS = {
  smooth: { plain: 9729, withMips: 9987 },
  nearest: { plain: 9728, withMips: 9986 },
} as const;

const written = new WeakMap<GltfOutput, Map<string, Texture>>();

/** Each image is stored once, as the bytes of its file. */
function textureOf({ path, bytes, mimeType }: EncodedImage, output: GltfOutput): Texture {
  const { document } = output;
  const textures = written.get(output) ?? new Map<string, Texture>();
  const texture =
    textures.get(path) ?? document.createTexture(stemOf(path)).setImage(bytes).setMimeType(mimeType);
  written.set(output, textures.set(path, texture));
  if (mimeType !== "image/webp") return texture;
  const { EXTENSION_NAME } = EXTTextureWebP;
  document.createExtension(EXTTextureWebP).setRequired(true);
  if (output.reader.reads(EXTENSION_NAME))
    output.warn(`${path} is WebP, so whatever opens the export must support ${EXTENSION_NAME}.`);
  return texture;
}

function sample(info: TextureInfo, { filter, mips, wrap }: TextureSettings): void {
  const { plain, withMips } = FILTERS[filter];
  info.setMagFilter(plain).setMinFilter(mips ? withMips : plain);
  info.setWrapS(WRAP_MODES[wrap]).setWrapT(WRAP_MODES[wrap]);
}

function tile(
  info: TextureInfo,
  { repeat, offset, angle }: Omit<TextureSlot, "tiling">,
  { document }: GltfOutput,
): void {
  if (repeat.every((times) => times === 1) && offset.every((shift) => shift === 0) && angle === 0) return;
  const transform = document.createExtension(KHRTextureTransform).createTransform();
  transform
    .setScale([...repeat])
    .setOffset([...offset])
    .setRotation(angle * MathUtils.DEG2RAD);
  info.setExtension(KHRTextureTransform.EXTENSION_NAME, transform);
}

/** `attach` puts the texture on its material, and gives the place for how it is sampled there, as this does. */
export function writeSlot(
  slot: Omit<TextureSlot, "tiling">,
  holdsColor: boolean,
  attach: (texture: Texture) => TextureInfo | null,
  output: GltfOutput,
): TextureInfo | undefined {
  const state = slot.texture && output.assets.stateOf(TEXTURE, slot.texture);
  if (state?.status !== "ready") return undefined;
  const { image, settings } = state.content;
  const info = attach(textureOf(image, output)) as TextureInfo;
  sample(info, settings);
  tile(info, slot, output);
  const fixedSpace = holdsColor ? "sRGB" : "linear";
  if (settings.colorSpace !== "auto" && settings.colorSpace !== fixedSpace)
    output.warn(
      `${image.path} is set to ${settings.colorSpace}, but glTF reads it as ${fixedSpace} in its slot.`,
    );
  return info;
}
