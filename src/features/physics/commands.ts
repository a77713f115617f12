import { own, readValues } from "../../document/index.ts";
import { type Check, type CheckContext, checks } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { gltfComponentWriters, gltfSceneWriters } from "../../project/index.ts";
import { meshSources, type SceneNode, withDescendants } from "../../scene/index.ts";
import { hasRigidBody, nearest } from "./collider-plan.ts";
import { followsGeometry, primitiveOf, settingsOf } from "./collider-settings.ts";
import { physicsComponentWriters, physicsSceneWriter } from "./gltf-writers.ts";
import { Collider, Collider2D, Joint, physicsSchema, RigidBody } from "./schema.ts";

/** Whether there is, or may be once files load, anything at or below a node to make a collider of. */
function hasSubstance(root: SceneNode, context: CheckContext): boolean {
  const { registry } = context.scene;
  const isSubstantial = (node: SceneNode): boolean => {
    const settings = settingsOf(node);
    const { instance, components = {} } = node.record;
    const isDrawn = Object.keys(components).some((name) => registry.find(meshSources, name));
    return isDrawn || node.parts.length > 0 || Boolean(instance ?? (settings && primitiveOf(settings)));
  };
  if (isSubstantial(root)) return true;
  if (withDescendants(root.children).some((node) => context.node(node.id) && isSubstantial(node)))
    return true;
  // Asking for these has the check run again when such a node comes or moves.
  for (const { component } of registry.all(meshSources)) context.nodesWith(component);
  for (const { name } of [Collider, Collider2D]) context.nodesWith(name);
  return false;
}

const missingCollider: Check = {
  id: "physics.collider",
  node(node, context) {
    const settings = settingsOf(node);
    const stored = own(node.record.components, RigidBody.name);
    const falls = stored !== undefined && readValues(RigidBody, stored).type === "dynamic";
    const needsGeometry = settings ? followsGeometry(settings) : falls;
    const { name } = context.scene.is2d ? Collider2D : Collider;
    if (needsGeometry && !hasSubstance(node, context))
      context.report({
        severity: "warning",
        message: `It has no geometry to make a collider from, so ${falls ? "it falls through everything" : "nothing meets it"}.`,
        fixes: [
          {
            title: "Give It a Box",
            path: ["components", name],
            value: { ...own(node.record.components, name), shape: context.scene.is2d ? "rectangle" : "box" },
          },
        ],
      });
    else if (falls && settings?.shape === "mesh")
      context.report({
        severity: "warning",
        message: "A dynamic body can't collide by its triangles, so it uses their convex hull.",
        fixes: [{ title: "Use Auto", path: `components.${name}.shape`, value: "auto" }],
      });
  },
};

const looseJoint: Check = {
  id: "physics.joint",
  node(node, context) {
    const stored = own(node.record.components, Joint.name);
    if (!stored) return;
    const { other, type, axis } = readValues(Joint, stored);
    const bodyAround = (start: SceneNode | undefined): SceneNode | undefined =>
      nearest(start, (above) => hasRigidBody(context.node(above.id) ?? above));
    const body = bodyAround(node);
    const warn = (message: string): void => context.report({ severity: "warning", message });
    if (!body)
      context.report({
        severity: "warning",
        message: "Its joint holds nothing, as neither it nor a node above it has a Rigid Body.",
        fixes: [{ title: "Add a Rigid Body", path: ["components", RigidBody.name], value: {} }],
      });
    else if (other && bodyAround(context.node(other.node)) === body)
      warn("Its joint has the same body at both ends.");
    else if ((type === "hinge" || type === "slider") && axis.every((part) => part === 0))
      warn("Its joint's axis has no direction.");
  },
};

export const physicsCommands = definePlugin({
  id: "physics/commands",
  requires: [physicsSchema.id],
  activate(context) {
    context.add(checks, missingCollider, looseJoint);
    context.add(gltfComponentWriters, ...physicsComponentWriters);
    context.add(gltfSceneWriters, physicsSceneWriter);
  },
});
