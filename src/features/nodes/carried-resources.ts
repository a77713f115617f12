// The inline resources that go on the clipboard with whatever refers to them.
import { z } from "zod";
import {
  isInlineReference,
  type Json,
  type JsonObject,
  jsonEqual,
  mapReferences,
  type ResourceRecord,
  randomId,
  resourceProblem,
  resourceTable,
  type Transaction,
} from "../../document/index.ts";
import type { SceneTab } from "../../editor/index.ts";

export const carriedResources = z.object({
  scene: z.string(),
  resources: z.array(z.custom<ResourceRecord>((resource) => resourceProblem(resource) === undefined)),
});

type CarriedResources = z.infer<typeof carriedResources>;

export function sceneKey(tab: SceneTab): string {
  return tab.sceneId ?? tab.key;
}

/** The resources that a value refers to at any depth, and those that they refer to. */
export function carryResources(tab: SceneTab, value: Json): CarriedResources {
  const resources = new Map<string, ResourceRecord>();
  const collect = (reference: JsonObject): JsonObject => {
    // One of a prefab's is named by its path, and needs no carrying.
    const resource = isInlineReference(reference)
      ? tab.document.get(resourceTable, reference.res)
      : undefined;
    if (resource && !resources.has(resource.id)) {
      resources.set(resource.id, resource);
      mapReferences(resource, collect);
    }
    return reference;
  };
  mapReferences(value, collect);
  return { scene: sceneKey(tab), resources: [...resources.values()] };
}

/** Adds the clipping's resources. In another scene, a different resource that has the same id is not shared. */
export function pasteResources(
  transaction: Transaction,
  tab: SceneTab,
  clip: CarriedResources,
): Map<string, string> {
  const newIds = new Map<string, string>();
  for (const resource of clip.resources) {
    const existing = transaction.get(resourceTable, resource.id);
    if (existing && clip.scene !== sceneKey(tab) && !jsonEqual(existing, resource))
      newIds.set(resource.id, randomId());
  }
  const follow = (reference: JsonObject): JsonObject =>
    isInlineReference(reference) ? { res: newIds.get(reference.res) ?? reference.res } : reference;
  for (const resource of clip.resources) {
    const id = newIds.get(resource.id) ?? resource.id;
    if (!transaction.get(resourceTable, id))
      transaction.put(resourceTable, { ...mapReferences(resource, follow), id });
  }
  return newIds;
}
