import { componentTypes, type JsonObject } from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { colliderSources, type MeshPart, meshSources, PLACEHOLDER_PARTS } from "../../scene/index.ts";
import { EditableMesh, readSolid } from "./editable-mesh.ts";
import { meshColliders } from "./mesh-colliders.ts";
import { solidSources } from "./solid.ts";
import { solidParts } from "./solid-parts.ts";

export * from "./editable-mesh.ts";
export * from "./poly-mesh.ts";
export * from "./solid.ts";
export * from "./solid-parts.ts";
export * from "./topology.ts";
export * from "./triangulate.ts";

/** The instances of a prefab share their stored values, and so their geometry. Weakly, as the history keeps old values. */
const knownParts = new WeakMap<JsonObject, WeakRef<readonly MeshPart[]>>();

function partsOf(stored: JsonObject): readonly MeshPart[] {
  const known = knownParts.get(stored)?.deref();
  if (known) return known;
  const solid = readSolid(stored);
  const parts = solid ? solidParts(solid) : PLACEHOLDER_PARTS;
  knownParts.set(stored, new WeakRef(parts));
  return parts;
}

export const meshSchema = definePlugin({
  id: "meshes/schema",
  reserves: [EditableMesh.name],
  activate(context) {
    context.add(componentTypes, EditableMesh);
    context.add(meshSources, { component: EditableMesh.name, parts: partsOf });
    context.add(solidSources, { component: EditableMesh.name, solid: readSolid });
    context.add(colliderSources, {
      component: EditableMesh.name,
      colliders(stored) {
        const solid = stored.collide === false ? undefined : readSolid(stored);
        return solid ? meshColliders(solid.mesh) : [];
      },
    });
  },
});
