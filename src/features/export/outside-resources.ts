import {
  hasReference,
  isInlineReference,
  isNodeReference,
  type Json,
  type ResourceRecord,
  type ResourceReference,
  resourceKey,
  resourceTable,
} from "../../document/index.ts";
import { hasSuffix, type Project } from "../../project/index.ts";
import type { Scene } from "../../scene/index.ts";

/** The resources of other files that a scene uses, at any depth, by their keys. It waits for them to load. */
export async function loadOutsideResources(
  { work }: Project,
  scene: Scene,
): Promise<Map<string, ResourceRecord>> {
  const found = new Map<string, ResourceRecord>();
  const seen = new Set<string>();
  let values: Json[] = [...scene.document.all(resourceTable).values()];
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
