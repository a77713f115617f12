import {
  type Field,
  field,
  hasReference,
  isAssetReference,
  isInlineReference,
  isNodeReference,
  type Json,
  partsOf,
  type ResourceRecord,
  type ResourceReference,
  resourceKey,
  resourceTable,
  resourceTypes,
} from "../../document/index.ts";
import { gltfMaterialWriters, hasSuffix, type Project } from "../../project/index.ts";
import type { AssetReader, Scene } from "../../scene/index.ts";

/** The resources of other files that a scene uses, at any depth, by their keys. It waits for them to load. */
export async function loadOutsideResources(
  { work }: Project,
  scene: Scene,
  more: readonly Json[],
): Promise<Map<string, ResourceRecord>> {
  const found = new Map<string, ResourceRecord>();
  const seen = new Set<string>();
  let values: Json[] = [...scene.document.all(resourceTable).values(), ...more];
  for (const { record } of scene.nodes.values()) if (record.components) values.push(record.components);
  while (values.length > 0) {
    const wanted: ResourceReference[] = [];
    hasReference(values, (value) => {
      const reference = value as ResourceReference;
      const isOutside = isInlineReference(reference)
        ? reference.res.includes("#")
        : !isNodeReference(value) &&
          (reference.path ? hasSuffix(reference.path, ".json") : reference.asset?.startsWith("res_"));
      if (isOutside && !seen.has(resourceKey(reference))) {
        seen.add(resourceKey(reference));
        wanted.push(reference);
      }
      return false;
    });
    for (const reference of wanted) scene.resources.stateOf(reference);
    await work.settled();
    values = wanted.flatMap((reference) => {
      const record = scene.resources.get(reference);
      if (record) found.set(resourceKey(reference), record);
      return record ?? [];
    });
  }
  return found;
}

function askForAssets(assets: AssetReader, spec: Field, value: Json | undefined): void {
  if (spec.assetType && isAssetReference(value)) assets.stateOf({ name: spec.assetType }, value);
  else if (value) for (const part of partsOf(spec, value)) askForAssets(assets, part.spec, part.value);
}

/** Waits for the files that resources refer to, such as textures, which nothing loads where nothing is drawn. */
export async function loadResourceAssets(
  { registry, assets, work }: Project,
  given: Iterable<ResourceRecord>,
): Promise<void> {
  const resources = [...given];
  for (const resource of resources) {
    const fields = registry.find(resourceTypes, resource.type)?.fields ?? {};
    askForAssets(assets, field.struct({ fields }), resource);
  }
  await work.settled();
  for (const writer of registry.all(gltfMaterialWriters))
    for (const resource of resources) writer.load?.(resource, assets);
  await work.settled();
}
