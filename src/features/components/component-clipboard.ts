import { z } from "zod";
import {
  componentTypes,
  FORMAT_VERSION,
  isInlineReference,
  isObject,
  type JsonObject,
  mapReferences,
  type Transaction,
} from "../../document/index.ts";
import type { SceneTab } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import type { Scene, SceneNode } from "../../scene/index.ts";
import { carriedResources, carryResources, pasteResources } from "../nodes/commands.ts";
import { hasComponent, receivers, replaceValues } from "./component-edits.ts";

const clipping = carriedResources.extend({
  plinthComponent: z.literal(FORMAT_VERSION),
  type: z.string().min(1),
  values: z.custom<JsonObject>(isObject),
});

type Clipping = z.infer<typeof clipping>;

/** A component's values and the inline resources that they use, as text. */
export function componentText(tab: SceneTab, type: string, values: JsonObject): string {
  const carried = carryResources(tab, values);
  return JSON.stringify({ plinthComponent: FORMAT_VERSION, type, values, ...carried } satisfies Clipping);
}

export function readClipping(text: string | undefined): Clipping {
  try {
    return clipping.parse(JSON.parse(text ?? ""));
  } catch {
    throw new UserError("There is nothing to paste: the clipboard holds no component. Copy one first.");
  }
}

/** The nodes that have the component, and those that may gain it. */
export function pasteTargets(scene: Scene, nodes: readonly SceneNode[], type: string): readonly SceneNode[] {
  const schema = scene.registry.find(componentTypes, type);
  if (!schema) return nodes;
  const holders = nodes.filter((node) => hasComponent(node, type));
  return schema.singleton && holders.length > 0
    ? holders.slice(-1)
    : [...holders, ...receivers(scene, nodes, schema)];
}

export function pasteComponent(
  transaction: Transaction,
  tab: SceneTab,
  nodes: readonly SceneNode[],
  clip: Clipping,
): void {
  const newIds = pasteResources(transaction, tab, clip);
  const { values } = mapReferences({ values: clip.values }, (reference) =>
    isInlineReference(reference) ? { res: newIds.get(reference.res) ?? reference.res } : reference,
  );
  for (const node of nodes) replaceValues(transaction, tab.scene, node, clip.type, values);
}
