import type { Material, WebGLRenderer } from "three";
import type { ResourceRecord } from "../document/index.ts";
import { defineExtensionPoint } from "../plugin/index.ts";
import type { EmbeddedMaterial } from "../scene/index.ts";

/** Makes the three.js material for one kind of material that comes inside a model. It is called once for each. */
export interface EmbeddedMaterialBuilder {
  readonly embedded: string;
  build(source: EmbeddedMaterial, renderer: WebGLRenderer): Promise<Material>;
}

export const embeddedMaterialBuilders = defineExtensionPoint<EmbeddedMaterialBuilder>(
  "embedded material builders",
  (builder) => builder.embedded,
);

/** Draws one type of resource. */
export interface ResourceMaterialBuilder {
  readonly type: string;
  create(): Material;
  /** Called after `create`, and whenever the resource changes. */
  update(material: Material, resource: ResourceRecord): void;
}

export const resourceMaterialBuilders = defineExtensionPoint<ResourceMaterialBuilder>(
  "resource material builders",
  (builder) => builder.type,
);
