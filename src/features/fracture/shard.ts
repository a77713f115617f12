// A piece carries its own triangles, so whoever draws a running world needs nothing of the object that has gone.
import { BufferAttribute, BufferGeometry } from "three";
import {
  type AssetReference,
  defineComponent,
  field,
  type JsonObject,
  type ResourceReference,
} from "../../document/index.ts";
import type { MaterialSource, MeshPart, MeshSource, TemplateSource } from "../../scene/index.ts";

/** A material that is no record, by where a model has it. */
export type ModelSlot = { readonly model: AssetReference; readonly inner: string; readonly part: number };

export type ShardSurface = {
  readonly material: ResourceReference | ModelSlot | null;
  readonly doubleSided: boolean;
  /** By three's names, with numbers for each corner of each triangle. */
  readonly attributes: Record<string, number[]>;
};

export const Shard = defineComponent({
  name: "Shard",
  icon: "fracture",
  space: "3d",
  unlisted: true,
  omitDefaults: true,
  fields: { surfaces: field.data() },
});

function materialOf({ material }: ShardSurface, templates: TemplateSource | undefined): MaterialSource {
  if (!material || !("model" in material)) return material;
  const state = templates?.stateOf(material.model);
  const node = state?.status === "ready" ? state.content.nodes.get(material.inner) : undefined;
  return node?.parts[material.part]?.material ?? null;
}

function geometryOf({ attributes }: ShardSurface): BufferGeometry {
  const geometry = new BufferGeometry();
  const count = (attributes.position?.length ?? 0) / 3;
  for (const [name, numbers] of Object.entries(attributes))
    geometry.setAttribute(name, new BufferAttribute(Float32Array.from(numbers), numbers.length / count));
  return geometry;
}

const made = new WeakMap<JsonObject, readonly MeshPart[]>();

export const shardMeshes: MeshSource = {
  component: Shard.name,
  parts(stored, _assets, templates) {
    const parts =
      made.get(stored) ??
      ((stored.surfaces ?? []) as ShardSurface[]).map((surface) => ({
        geometry: geometryOf(surface),
        material: materialOf(surface, templates),
        doubleSided: surface.doubleSided,
      }));
    made.set(stored, parts);
    return parts;
  },
};
