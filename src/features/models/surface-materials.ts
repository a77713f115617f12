import { type Document, type Material, type Texture, TextureInfo } from "@gltf-transform/core";
import { KHRTextureTransform } from "@gltf-transform/extensions";
import { MathUtils } from "three";
import type { Bytes, DecodeContext } from "./decode-context.ts";
import type { Surface, SurfaceMap } from "./surface.ts";

/** Makes glTF materials of the older kind that OBJ and FBX have. Each image is read once. */
export class SurfaceMaterials {
  private readonly textures = new Map<string | Bytes, Texture | null>();

  constructor(
    private readonly document: Document,
    private readonly context: DecodeContext,
  ) {}

  /** `from` is the side file that describes the surface, if the model itself does not. */
  async create(surface: Surface, from?: string): Promise<Material> {
    const { maps, opacity = 1, shininess, metallic = 0 } = surface;
    const material = this.document.createMaterial(surface.name);
    const textureOf = (map: SurfaceMap | undefined): Promise<Texture | null> | null =>
      map ? this.textureOf(map, from) : null;
    material.setBaseColorTexture(await textureOf(maps.color));
    material.setEmissiveTexture(await textureOf(maps.emissive));
    material.setNormalTexture(await textureOf(maps.normal));
    this.place(material.getBaseColorTextureInfo(), maps.color);
    this.place(material.getEmissiveTextureInfo(), maps.emissive);
    this.place(material.getNormalTextureInfo(), maps.normal);

    // In the programs that write these files, a texture takes the colour's place and is not tinted by it.
    const color = material.getBaseColorTexture() ? [1, 1, 1] : (surface.color ?? [0.8, 0.8, 0.8]);
    const emissive = material.getEmissiveTexture() ? [1, 1, 1] : (surface.emissive ?? [0, 0, 0]);
    // The usual match between the widths of a Phong highlight and a microfacet one.
    const roughness =
      surface.roughness ?? (shininess === undefined ? 0.9 : (2 / (Math.max(shininess, 0) + 2)) ** 0.25);
    const hasOwnAlpha = surface.alphaFile !== undefined && surface.alphaFile === maps.color?.file;
    const unused = [...surface.otherMaps, ...(surface.alphaFile && !hasOwnAlpha ? ["opacity"] : [])];
    if (unused.length > 0)
      this.context.lose(`the material "${surface.name}" has maps that are left out (${unused.join(", ")})`);
    return material
      .setBaseColorFactor([...color, opacity].map(unit) as [number, number, number, number])
      .setEmissiveFactor(emissive.map(unit) as [number, number, number])
      .setMetallicFactor(unit(metallic))
      .setRoughnessFactor(unit(roughness))
      .setAlphaMode(opacity < 1 || hasOwnAlpha ? "BLEND" : "OPAQUE");
  }

  private async textureOf({ file, embedded }: SurfaceMap, from: string | undefined): Promise<Texture | null> {
    const key = embedded ?? `${from} ${file}`;
    const known = this.textures.get(key);
    if (known !== undefined) return known;
    const image = embedded ?? (await this.context.ask({ written: file, optional: true, from }))?.bytes;
    if (!image) this.context.lose(`the texture ${file} was not found. Put it beside the model`);
    const texture = image ? this.document.createTexture(file.split(/[\\/]/).pop()).setImage(image) : null;
    this.textures.set(key, texture);
    return texture;
  }

  private place(info: TextureInfo | null, map: SurfaceMap | undefined): void {
    if (!info || !map) return;
    if (map.clamped) info.setWrapS(TextureInfo.WrapMode.CLAMP_TO_EDGE as 33071).setWrapT(info.getWrapS());
    const [[scaleU = 1, scaleV = 1], [offsetU = 0, offsetV = 0]] = [map.scale ?? [], map.offset ?? []];
    if (scaleU === 1 && scaleV === 1 && offsetU === 0 && offsetV === 0) return;
    // V runs up in these formats, and down in glTF.
    const transform = this.document.createExtension(KHRTextureTransform).createTransform();
    transform.setScale([scaleU, scaleV]).setOffset([offsetU, 1 - scaleV - offsetV]);
    info.setExtension(KHRTextureTransform.EXTENSION_NAME, transform);
  }
}

function unit(value: number): number {
  return Number.isFinite(value) ? MathUtils.clamp(value, 0, 1) : 1;
}

/** glTF does not allow a texture on a mesh with no texture coordinates, so such a mesh gets zeros. */
export function coverMissingCoordinates(document: Document): void {
  for (const primitive of document
    .getRoot()
    .listMeshes()
    .flatMap((mesh) => mesh.listPrimitives())) {
    const material = primitive.getMaterial();
    const texture =
      material?.getBaseColorTexture() ?? material?.getEmissiveTexture() ?? material?.getNormalTexture();
    if (!texture || primitive.getAttribute("TEXCOORD_0")) continue;
    const zeros = new Float32Array((primitive.getAttribute("POSITION")?.getCount() ?? 0) * 2);
    primitive.setAttribute("TEXCOORD_0", document.createAccessor().setType("VEC2").setArray(zeros));
  }
}
