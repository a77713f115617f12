import type { Document, Material, Texture } from "@gltf-transform/core";
import { EXTTextureWebP, KHRMaterialsUnlit } from "@gltf-transform/extensions";
import { Color, SRGBColorSpace } from "three";
import { readValues } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import {
  type GltfComponentWriter,
  type GltfMaterialWriter,
  gltfComponentWriters,
  gltfMaterialWriters,
  stemOf,
} from "../../project/index.ts";
import type { Picture } from "../../scene/index.ts";
import { type ImageFile, isImageFile } from "../images/schema.ts";
import { regionProblem, SPRITE_MATERIAL, Sprite, type SpriteMaterial, spriteSchema } from "./schema.ts";

const NEAREST = 9728;
const LINEAR = 9729;
const CLAMP_TO_EDGE = 33071;

/** The images and materials of one file, each made once. */
class SpriteMaterials {
  private readonly textures = new Map<ImageFile, Texture>();
  private readonly materials = new Map<string, Material>();

  constructor(private readonly document: Document) {}

  of(picture: Picture): Material {
    const image = isImageFile(picture.bitmap) ? picture.bitmap : undefined;
    const key = JSON.stringify([image?.path, picture.smooth, picture.tint]);
    const material = this.materials.get(key) ?? this.create(picture, image);
    this.materials.set(key, material);
    return material;
  }

  private create({ tint: [red, green, blue, opacity], smooth }: Picture, image?: ImageFile): Material {
    const { r, g, b } = new Color().setRGB(red, green, blue, SRGBColorSpace);
    const material = this.document
      .createMaterial(image ? stemOf(image.path) : "Sprite")
      .setBaseColorFactor([r, g, b, opacity])
      .setMetallicFactor(0)
      .setAlphaMode("BLEND")
      .setDoubleSided(true)
      .setExtension(
        KHRMaterialsUnlit.EXTENSION_NAME,
        this.document.createExtension(KHRMaterialsUnlit).createUnlit(),
      );
    if (!image) return material;
    const filter = smooth ? LINEAR : NEAREST;
    const sampler = material.setBaseColorTexture(this.textureOf(image)).getBaseColorTextureInfo();
    sampler?.setMagFilter(filter).setMinFilter(filter);
    sampler?.setWrapS(CLAMP_TO_EDGE).setWrapT(CLAMP_TO_EDGE);
    return material;
  }

  private textureOf(image: ImageFile): Texture {
    const texture =
      this.textures.get(image) ??
      this.document.createTexture(stemOf(image.path)).setMimeType(image.mimeType).setImage(image.bytes);
    if (image.mimeType === "image/webp") this.document.createExtension(EXTTextureWebP).setRequired(true);
    this.textures.set(image, texture);
    return texture;
  }
}

const byDocument = new WeakMap<Document, SpriteMaterials>();

const materialWriter: GltfMaterialWriter = {
  id: "sprites",
  write(source, { document }) {
    if (source?.embedded !== SPRITE_MATERIAL) return undefined;
    const materials = byDocument.get(document) ?? new SpriteMaterials(document);
    byDocument.set(document, materials);
    return materials.of(source as SpriteMaterial);
  },
};

const componentWriter: GltfComponentWriter = {
  component: Sprite.name,
  write(stored, _target, output) {
    output.warn("glTF has no draw order: sprites that overlap at one Z are layered as the viewer sees fit.");
    const problem = regionProblem(readValues(Sprite, stored), output.assets);
    if (problem) output.warn(`${problem} Such a sprite is exported empty.`);
  },
};

export const spriteCommands = definePlugin({
  id: "sprites/commands",
  requires: [spriteSchema.id],
  activate(context) {
    context.add(gltfMaterialWriters, materialWriter);
    context.add(gltfComponentWriters, componentWriter);
  },
});
