// Reads what a bake needs from a scene. A large scene takes seconds, so it is read in slices between frames.
import { blockNamesIn } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import { readBlock, type Scene, type SceneNode } from "../../scene/index.ts";
import type { ObstaclePart } from "../physics/step.ts";
import { ByGeometry, bakePlanOf, byId, fixedObstacleOf } from "./bake-input.ts";
import type { BakeJob, Solid } from "./bake-job.ts";
import { bulkValuesOf, fingerprintOf } from "./fingerprint.ts";

const NODES_AT_ONCE = 2000;

/** Ground that can't be read would be baked as a hole, and the fingerprint would not show it. */
function refuseUnreadable(scene: Scene, node: SceneNode): void {
  for (const name of blockNamesIn(JSON.stringify(bulkValuesOf(scene, node) ?? null))) {
    const state = readBlock(scene.assets, name);
    if (state.status === "failed") throw new UserError(`"${node.label}" can't be baked. ${state.message}`);
  }
}

function solidsOf(scene: Scene, nodes: readonly SceneNode[], shared: ByGeometry<ObstaclePart[]>): Solid[] {
  return nodes.flatMap((node) => {
    const obstacle = node.parent && fixedObstacleOf(scene, node);
    if (!obstacle) return [];
    refuseUnreadable(scene, node);
    const parts = shared.of(node, obstacle, obstacle.parts);
    return parts.length > 0 ? { matrix: node.worldMatrix().elements, parts } : [];
  });
}

async function pause(signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  if (signal.aborted) throw new UserError("It was cancelled.");
}

/** The job, and the fingerprint of exactly what is in it. */
export async function gather(
  scene: Scene,
  signal: AbortSignal,
): Promise<[job: BakeJob, fingerprint: string]> {
  while (fingerprintOf(scene, NODES_AT_ONCE) === undefined) await pause(signal);
  const [nodes, shared] = [byId(scene.nodes.values()), new ByGeometry<ObstaclePart[]>()];
  let solids: Solid[] = [];
  let wasEdited = false;
  const stop = scene.changed.subscribe(() => {
    wasEdited = true;
  });
  try {
    for (let at = 0; at < nodes.length && !wasEdited; at += NODES_AT_ONCE) {
      if (at > 0) await pause(signal);
      solids.push(...solidsOf(scene, nodes.slice(at, at + NODES_AT_ONCE), shared));
    }
  } finally {
    stop();
  }
  // The slices would be of two scenes, and someone who goes on editing would spoil each new try.
  if (wasEdited) solids = solidsOf(scene, byId(scene.nodes.values()), shared);
  return [{ ...bakePlanOf(scene), solids }, fingerprintOf(scene) as string];
}
