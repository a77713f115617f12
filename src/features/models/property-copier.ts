import {
  Buffer,
  type Document,
  ExtensionProperty,
  type Graph,
  Material,
  type Property,
  Texture,
  TextureInfo,
} from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import { ByContent } from "./by-content.ts";

/** With no fallback image beside it, a reader can't do without these. */
const IMAGE_EXTENSIONS: Readonly<Record<string, string>> = {
  "image/webp": "EXT_texture_webp",
  "image/avif": "EXT_texture_avif",
  "image/ktx2": "KHR_texture_basisu",
};

/** Copies meshes, materials and the like into one document, with all that they use, and each of them once. */
export class PropertyCopier {
  private readonly copies = new Map<Property, Property>();
  private readonly images = new ByContent<Property>();
  private readonly materialsByName = new Map<string, Material[]>();

  /** `target` must have its one buffer already. */
  constructor(private readonly target: Document) {}

  readonly copy = <T extends Property>(source: T): T => {
    // A material makes its own texture infos, and copies into them from what it is given here.
    if (source instanceof TextureInfo) return source;
    const copy = this.copies.get(source) ?? this.findOrCreate(source);
    this.copies.set(source, copy);
    return copy as T;
  };

  private findOrCreate(source: Property): Property {
    if (source instanceof Buffer) return this.target.getRoot().listBuffers()[0] as Buffer;
    if (source instanceof Texture) {
      const extension = IMAGE_EXTENSIONS[source.getMimeType()];
      if (extension) this.enable(extension, true);
      return this.images.get(source.getImage() ?? new Uint8Array(), () => this.create(source));
    }
    if (source instanceof Material) {
      const namesakes = this.materialsByName.get(source.getName()) ?? [];
      const twin = namesakes.find((other) => other.equals(source));
      if (twin) return this.copy(twin);
      this.materialsByName.set(source.getName(), [...namesakes, source]);
    }
    if (source instanceof ExtensionProperty) this.enable(source.extensionName, false);
    return this.create(source);
  }

  private create<T extends Property>(source: T): T {
    const Kind = source.constructor as new (graph: Graph<Property>) => T;
    return new Kind(this.target.getGraph()).copy(source, this.copy);
  }

  private enable(name: string, required: boolean): void {
    const Kind = ALL_EXTENSIONS.find((extension) => extension.EXTENSION_NAME === name);
    this.target
      .createExtension(Kind as never as Parameters<Document["createExtension"]>[0])
      .setRequired(required);
  }
}
