import { type JsonObject, jsonEqual, readValues, type Schema } from "../../document/index.ts";
import type { GltfComponentWriter, GltfOutput, GltfSceneWriter } from "../../project/index.ts";
import { shapeGroupsOf } from "./gltf-bodies.ts";
import { PhysicsWriter } from "./gltf-physics.ts";
import { OmiPhysicsBody } from "./omi-extensions.ts";
import { Collider, Collider2D, Joint, RigidBody } from "./schema.ts";

const { EXTENSION_NAME } = OmiPhysicsBody;
const FLAT_LOSS = "glTF has no 2D physics: bodies and colliders are only in extras.";

/** Lists the component if the reader has no physics, and otherwise those of the `lost` fields that are set. */
function listLosses(schema: Schema, lost: readonly string[]): GltfComponentWriter["write"] {
  const defaults = readValues(schema, undefined) as JsonObject;
  return (stored, _target, output) => {
    if (!hasPhysics(output)) return;
    const values = readValues(schema, stored) as JsonObject;
    for (const name of lost.filter((field) => !jsonEqual(values[field], defaults[field])))
      output.warn(`${output.reader.title} does not import ${schema.name}.${name}: it is only in extras.`);
  };
}

function hasPhysics(output: GltfOutput): boolean {
  if (output.reader.reads(EXTENSION_NAME)) return true;
  output.warn(
    "glTF has no physics: bodies, colliders and joints are only in extras. The godot preset carries more.",
  );
  return false;
}

export const physicsComponentWriters: readonly GltfComponentWriter[] = [
  {
    component: RigidBody.name,
    write: listLosses(RigidBody, [
      "linearDamping",
      "angularDamping",
      "gravityScale",
      "lockRotation",
      "continuous",
    ]),
  },
  {
    component: Collider.name,
    // A trigger is often a pickup, which a game hides.
    isPassive: (stored) => !readValues(Collider, stored).trigger,
    write: listLosses(Collider, ["material", "layer", "collidesWith"]),
  },
  { component: Collider2D.name, write: (_stored, _target, output) => output.warn(FLAT_LOSS) },
  {
    component: Joint.name,
    write(_stored, _target, output) {
      if (hasPhysics(output))
        output.warn(`${output.reader.title} does not import joints: they are only in extras.`);
    },
  },
];

export const physicsSceneWriter: GltfSceneWriter = {
  id: "physics",
  prepare(scene, reader) {
    if (!reader.reads(EXTENSION_NAME)) return undefined;
    if (scene.is2d) {
      const hasBodies = [...scene.withComponent(RigidBody.name)].length > 0;
      return hasBodies ? (_nodes, output) => output.warn(FLAT_LOSS) : undefined;
    }
    const groups = shapeGroupsOf(scene);
    return (nodes, output) => new PhysicsWriter(nodes, output).write(groups);
  },
};
