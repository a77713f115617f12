import { hasReference, isNodeReference, type Json, type JsonObject } from "../../document/index.ts";
import type { Registry } from "../../plugin/index.ts";
import { gltfComponentWriters } from "../../project/index.ts";
import { meshSources } from "../../scene/index.ts";
import type { SceneSnapshot } from "./scene-snapshot.ts";

function referredIds({ nodes, resources }: SceneSnapshot): Set<string> {
  const ids = new Set<string>();
  const values: Json[] = [...resources.values(), ...nodes.map(({ record }) => record.components ?? null)];
  hasReference(values, (reference) => {
    if (isNodeReference(reference)) ids.add(reference.node);
    return false;
  });
  return ids;
}

/** The places in the snapshot of the nodes that a game is likely to take hold of, and to move, hide or restyle. */
export function handledNodes(registry: Registry, snapshot: SceneSnapshot): Set<number> {
  const isPassive = ([component, stored]: [string, JsonObject]): boolean =>
    registry.find(gltfComponentWriters, component)?.isPassive?.(stored) ??
    registry.find(meshSources, component) !== undefined;
  const referred = referredIds(snapshot);
  const handled = new Set<number>();
  snapshot.nodes.forEach(({ record: { id, groups, components = {} } }, index) => {
    if (groups?.length || referred.has(id) || !Object.entries(components).every(isPassive))
      handled.add(index);
  });
  return handled;
}
