import { own } from "../../document/index.ts";
import type { Check, CheckContext, QuickFix } from "../../editor/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { NavAgent, Navmesh, navmeshNodeOf, valuesOn } from "./schema.ts";
import { statusOf } from "./status.ts";
import { storedTiles } from "./tile.ts";

const fixes: QuickFix[] = [{ title: "Bake the Navmesh", command: "navmesh.bake" }];
/** Checks run between frames, and a large scene is not to be weighed in one go. */
const NODES_AT_ONCE = 100;

function isTheNavmesh(node: SceneNode, context: CheckContext): boolean {
  if (!own(node.record.components, Navmesh.name)) return false;
  context.nodesWith(Navmesh.name);
  return navmeshNodeOf(context.scene) === node;
}

const stale: Check = {
  id: "navmesh.stale",
  node(node, context) {
    if (!isTheNavmesh(node, context)) return;
    context.watchScene();
    const status = statusOf(context.scene, NODES_AT_ONCE);
    if (status === "checking") context.checkAgain();
    const message = {
      unbaked: "The navmesh has not been baked.",
      stale:
        "The navmesh is stale: colliders, volumes, links or its settings have changed since it was baked.",
    }[status as string];
    if (message) context.report({ severity: "warning", message, fixes });
  },
};

const unsoundTiles: Check = {
  id: "navmesh.tiles",
  node(node, context) {
    if (!isTheNavmesh(node, context)) return;
    const { tiles } = valuesOn(node, Navmesh);
    const { unsound, isLoading } = storedTiles(context.scene.assets, tiles);
    if (isLoading) context.watchScene();
    if (unsound[0]) context.report({ severity: "error", message: unsound[0], fixes });
  },
};

const strandedAgent: Check = {
  id: "navmesh.agent",
  node(node, context) {
    if (!own(node.record.components, NavAgent.name)) return;
    const { goal, target } = valuesOn(node, NavAgent);
    // An agent with no goal may be a prefab's, whose navmesh is in the level that places it.
    const hasGoal = goal === "point" || target !== null;
    if (hasGoal && [...context.nodesWith(Navmesh.name)].every((other) => other.isInner))
      context.report({ severity: "warning", message: "It can't walk, as the scene has no navmesh.", fixes });
  },
};

export const navmeshChecks = [stale, unsoundTiles, strandedAgent];
