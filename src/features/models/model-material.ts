import type { Material } from "@gltf-transform/core";
import type { EmbeddedMaterial } from "../../scene/index.ts";

export const MODEL_MATERIAL = "gltf";

/** A model's material, with the facts about the geometry that change how it is drawn. */
export interface ModelMaterial extends EmbeddedMaterial {
  readonly embedded: typeof MODEL_MATERIAL;
  /** Null where the file gives none. */
  readonly source: Material | null;
  readonly vertexColors: boolean;
  readonly tangents: boolean;
  readonly stroke: "points" | "lines" | undefined;
}

export function isModelMaterial(material: object | null): material is ModelMaterial {
  return (
    material !== null && "embedded" in material && material.embedded === MODEL_MATERIAL && !("id" in material)
  );
}
