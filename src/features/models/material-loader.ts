import { Document, type Material as SourceMaterial } from "@gltf-transform/core";
import {
  Color,
  LineBasicMaterial,
  type Material,
  MeshPhysicalMaterial,
  MeshStandardMaterial,
  PointsMaterial,
  type Texture,
  type WebGLRenderer,
} from "three";
import { GLTFLoader, type GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import type { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";
import { ByContent } from "./by-content.ts";
import { createIO } from "./gltf-io.ts";
import type { ModelMaterial } from "./model-material.ts";
import { PropertyCopier } from "./property-copier.ts";

const POINT_PIXELS = 4;
/** Three writes a material's name into its GLSL, as a `#define`. These would end that line, or swallow the next. */
const LEAVES_ITS_LINE = /[\p{Cc}\\]|\/\*/gu;

/** Has three's own loader build a model's materials, so that they look as they will in a three.js game. */
export class MaterialLoader {
  private readonly images = new ByContent<Promise<Texture>>();
  private ktx2: Promise<KTX2Loader> | undefined;

  async load(
    { source, vertexColors, tangents, stroke }: ModelMaterial,
    renderer: WebGLRenderer,
  ): Promise<Material> {
    if (stroke) {
      // With no surface to light, they show their plain colour.
      const look = { color: new Color().fromArray(source?.getBaseColorFactor() ?? [1, 1, 1]), vertexColors };
      if (stroke === "lines") return new LineBasicMaterial(look);
      return new PointsMaterial({ ...look, size: POINT_PIXELS, sizeAttenuation: false });
    }
    // glTF's default is a rough metal, which is nearly black without an environment to reflect.
    const material = source
      ? await this.parse(source, renderer)
      : new MeshStandardMaterial({ roughness: 0.9 });
    material.name = String(material.name).replace(LEAVES_ITS_LINE, " ");
    material.vertexColors = vertexColors;
    // Tangents that the shader derives have the opposite handedness to glTF's.
    if (!tangents && material instanceof MeshStandardMaterial) material.normalScale.y *= -1;
    if (!tangents && material instanceof MeshPhysicalMaterial) material.clearcoatNormalScale.y *= -1;
    return material;
  }

  dispose(): void {
    void this.ktx2?.then((loader) => loader.dispose());
  }

  private async parse(source: SourceMaterial, renderer: WebGLRenderer): Promise<Material> {
    const alone = new Document();
    alone.createBuffer();
    new PropertyCopier(alone).copy(source);
    const textures = alone.getRoot().listTextures();
    const images = textures.map((texture) => texture.getImage() ?? new Uint8Array());

    const loader = new GLTFLoader();
    if (textures.some((texture) => texture.getMimeType() === "image/ktx2")) {
      this.ktx2 ??= import("three/addons/loaders/KTX2Loader.js").then(({ KTX2Loader }) =>
        new KTX2Loader().detectSupport(renderer),
      );
      loader.setKTX2Loader(await this.ktx2);
    }
    const { parser } = await loader.parseAsync((await createIO().writeBinary(alone)).buffer, "");
    this.shareImages(parser, images);
    return (await parser.getDependency("material", 0)) as Material;
  }

  /** An image that many models embed is decoded once. Clones of a texture share its place on the GPU. */
  private shareImages(parser: GLTFParser, images: readonly Uint8Array[]): void {
    const decode = parser.loadImageSource.bind(parser);
    parser.loadImageSource = async (index, loader) =>
      (await this.images.get(images[index] as Uint8Array, () => decode(index, loader))).clone();
  }
}
