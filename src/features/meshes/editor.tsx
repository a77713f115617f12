import type { ReactNode } from "react";
import { definePlugin } from "../../plugin/index.ts";
import { type ColliderPart, collidersOf } from "../../scene/index.ts";
import { type InspectorRow, inspectorRows, useDerived, useEditor } from "../../ui/index.ts";
import { EditableMesh } from "./schema.ts";

/** Such as "Capsule", "8 boxes" or "18 convex parts". */
function describeColliders(parts: readonly ColliderPart[]): string {
  const [first] = parts;
  if (!first) return "None";
  if (parts.length > 1)
    return `${parts.length} ${parts.every(({ type }) => type === "box") ? "boxes" : "convex parts"}`;
  if (first.type === "mesh") return `${first.triangles.length / 3} triangles`;
  return first.type === "convex" ? `Convex, ${first.points.length} corners` : `One ${first.type}`;
}

function ColliderSummary(): ReactNode {
  const editor = useEditor();
  // Not at each frame of a drag, as telling whether a mesh is convex takes a while.
  const text = useDerived([editor.selectionChanged, editor.statusChanged, editor.project.work.tasks], () => {
    const { scene, selection } = editor.tab;
    return selection.active ? describeColliders(collidersOf(scene, selection.active)) : "";
  });
  return <span className="field-fact ellipsis">{text}</span>;
}

/** Says beneath a component's Collide checkbox what it collides with. */
export function colliderRow(component: string): InspectorRow {
  return {
    id: `collider ${component}`,
    component,
    label: "Collider",
    after: "collide",
    Body: ColliderSummary,
  };
}

export const meshEditor = definePlugin({
  id: "meshes/editor",
  requires: ["meshes/schema"],
  activate: (context) => context.add(inspectorRows, colliderRow(EditableMesh.name)),
});
