import type { Material, Texture, WebGLRenderer } from "three";
import type { ResourceRecord } from "../document/index.ts";
import { defineExtensionPoint } from "../plugin/index.ts";
import type { EmbeddedMaterial } from "../scene/index.ts";
import type { DrawContext } from "./asset-watch.ts";

/** Makes the three.js material for one kind of material that comes inside a model. It is called once for each. */
export interface EmbeddedMaterialBuilder {
  readonly embedded: string;
  build(source: EmbeddedMaterial, renderer: WebGLRenderer): Promise<Material>;
}

export const embeddedMaterialBuilders = defineExtensionPoint<EmbeddedMaterialBuilder>(
  "embedded material builders",
  (builder) => builder.embedded,
);

/** A material whose holes depend on its own shader brings another to cast its shadow with. */
export function shadowMaterialOf(material: Material): Material | undefined {
  return (material as Material & { readonly shadowMaterial?: Material }).shadowMaterial;
}

export interface MaterialContext extends DrawContext {
  /** What the scene's camera of this texture name sees, as light. It is black while there is none. */
  namedTexture(name: string): Texture;
}

/** Draws one type of resource. */
export interface ResourceMaterialBuilder {
  readonly type: string;
  create(): Material;
  /** Called after `create`, and whenever the resource changes. If it gives another material, the old one is freed. */
  update(material: Material, resource: ResourceRecord, context: MaterialContext): Material;
}

export const resourceMaterialBuilders = defineExtensionPoint<ResourceMaterialBuilder>(
  "resource material builders",
  (builder) => builder.type,
);
