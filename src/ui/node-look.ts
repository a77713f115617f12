import { componentTypes, type JsonObject, type Schema } from "../document/index.ts";
import type { Registry } from "../plugin/index.ts";
import type { Scene, SceneNode } from "../scene/index.ts";
import { icons } from "./icon.tsx";

export interface NodeLook {
  readonly icon: string;
  readonly tint: string | undefined;
}

/** A component whose `kind` is the name of an icon, as a sphere's is, is shown by that icon. */
function lookOfComponent(registry: Registry, schema: Schema, stored: JsonObject | undefined): NodeLook {
  const kind = stored?.kind;
  const icon = typeof kind === "string" && registry.find(icons, kind) ? kind : schema.icon;
  return { icon: icon ?? "component", tint: schema.tint };
}

/** The icon that stands for a node in lists and headers. */
export function lookOfNode({ registry, rigs }: Scene, node: SceneNode): NodeLook {
  const { instance, components } = node.record;
  if (instance) return { icon: "model", tint: "prefab" };
  if (rigs.withJoint(node).length > 0) return { icon: "bone", tint: "amber" };
  for (const name in components) {
    const schema = registry.find(componentTypes, name);
    if (schema?.icon) return lookOfComponent(registry, schema, components[name]);
  }
  const tint = node.isInner ? "prefab" : undefined;
  if (node.parts.length > 0) return { icon: "mesh", tint };
  return { icon: node.children.length > 0 ? "folder" : "empty", tint };
}
