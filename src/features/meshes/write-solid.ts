import type { JsonObject, Transaction } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import { type Scene, type SceneNode, setComponent } from "../../scene/index.ts";
import { EditableMesh, storeSolid } from "./editable-mesh.ts";
import { SOLID_FIELDS, type Solid, solidComponentOf } from "./solid.ts";

/** Gives a node a new mesh. A shape becomes an EditableMesh, and keeps its material and its part in booleans. */
export function writeSolid(transaction: Transaction, scene: Scene, node: SceneNode, solid: Solid): void {
  const before = solidComponentOf(scene.registry, node.record);
  if (!before) throw new UserError(`"${node.label}" is neither a shape nor a mesh.`);
  const converts = before.source.component !== EditableMesh.name;
  const kept: JsonObject = converts
    ? Object.fromEntries(Object.entries(before.stored).filter(([name]) => name in SOLID_FIELDS))
    : before.stored;
  if (converts) setComponent(transaction, scene, node, before.source.component, undefined);
  setComponent(transaction, scene, node, EditableMesh.name, { ...kept, ...storeSolid(solid) });
}
