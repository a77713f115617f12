import type { Material } from "@gltf-transform/core";
import { isInlineReference, type ResourceRecord, resourceKey } from "../../document/index.ts";
import type { Registry } from "../../plugin/index.ts";
import { type GltfOutput, gltfMaterialWriters } from "../../project/index.ts";
import { type EmbeddedMaterial, isEmbeddedMaterial, type MaterialSource } from "../../scene/index.ts";
import { materialName } from "./material-name.ts";

type Resolved = ResourceRecord | EmbeddedMaterial | null;

/** Finds each material's writer, and calls it once. The default stands in for one that can't be written. */
export class ExportMaterials {
  private readonly written = new Map<Resolved, Material | undefined>();

  constructor(
    private readonly registry: Registry,
    private readonly resources: ReadonlyMap<string, ResourceRecord>,
    private readonly output: GltfOutput,
  ) {}

  /** `user` is the name of a node that has the material. */
  of(source: MaterialSource, user: string): Material | undefined {
    const resolved = this.resolve(source);
    if (!this.written.has(resolved))
      this.written.set(resolved, this.write(resolved, materialName(source, resolved, user)));
    return this.written.get(resolved);
  }

  private resolve(source: MaterialSource): Resolved {
    if (source === null || isEmbeddedMaterial(source)) return source;
    const resource = this.resources.get(resourceKey(source));
    if (resource) return resource;
    const name = isInlineReference(source)
      ? `"${source.res}" is not in the scene`
      : `file ${source.path ?? source.asset} is missing or broken`;
    this.output.fail(`The material ${name}, so the default stands in.`);
    return null;
  }

  private write(source: Resolved, name: string): Material | undefined {
    for (const writer of this.registry.all(gltfMaterialWriters).toReversed()) {
      const material = writer.write(source, this.output, name);
      if (material) return material;
    }
    if (source === null) return undefined;
    const described =
      "id" in source ? `"${source.id}", of the type ${source.type},` : `kind "${source.embedded}"`;
    this.output.warn(`The material ${described} has no form in glTF, so the default stands in.`);
    return this.of(null, name);
  }
}
