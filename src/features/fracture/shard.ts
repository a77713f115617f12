// A piece carries its own triangles, so whoever draws a running world needs nothing of the object that has gone.
import { BufferAttribute, BufferGeometry } from "three";
import {
  type AssetReference,
  defineComponent,
  describeValue,
  field,
  isAssetReference,
  isInlineReference,
  isList,
  isObject,
  type Json,
  type JsonObject,
  type ResourceReference,
} from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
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

function isSurface(surface: Json): surface is ShardSurface {
  if (!isObject(surface) || !isObject(surface.attributes)) return false;
  const { attributes, material = null } = surface;
  const corners = isList(attributes.position) ? attributes.position.length / 3 : 0;
  const fits = (numbers: Json | undefined): boolean =>
    isList(numbers) && numbers.length > 0 && numbers.length % corners === 0 && numbers.every(Number.isFinite);
  const isMaterial =
    material === null ||
    [isInlineReference, isAssetReference].some((is) => is(material)) ||
    (isObject(material) && isAssetReference(material.model));
  return corners % 3 === 0 && Object.values(attributes).every(fits) && isMaterial;
}

function surfacesOf({ surfaces = [] }: JsonObject): readonly ShardSurface[] {
  if (isList(surfaces) && surfaces.every(isSurface)) return surfaces;
  throw new UserError(
    `Shard.surfaces must be the triangles of a broken piece, not ${describeValue(surfaces)}.`,
  );
}

const made = new WeakMap<JsonObject, readonly MeshPart[]>();

export const shardMeshes: MeshSource = {
  component: Shard.name,
  parts(stored, _assets, templates) {
    const parts =
      made.get(stored) ??
      surfacesOf(stored).map((surface) => ({
        geometry: geometryOf(surface),
        material: materialOf(surface, templates),
        doubleSided: surface.doubleSided,
      }));
    made.set(stored, parts);
    return parts;
  },
};
