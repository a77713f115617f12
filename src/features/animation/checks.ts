import { own, type ResourceReference } from "../../document/index.ts";
import type { Check, CheckContext } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import { keysOf } from "../blackboards/schema.ts";
import { readGraph } from "../graph/schema.ts";
import { shownValue } from "./animatable.ts";
import { AnimationGraph, Animator, animatorOf, blackboardOf } from "./animator.ts";
import { graphProblems } from "./graph-problems.ts";
import { nodeAt } from "./node-paths.ts";
import { clipNamesOf, findClip } from "./playable-clips.ts";

function clipProblems(node: SceneNode, name: string, { scene }: CheckContext): string[] {
  const clip = findClip(scene, node, name);
  const lost = clip?.channels.filter(({ node: where, path }) => {
    const found = nodeAt(scene, node, where);
    return !found || shownValue(scene.registry, found.record, path) === undefined;
  });
  const [first] = lost ?? [];
  const more = lost && lost.length > 1 ? `, and ${lost.length - 1} more tracks are lost too` : "";
  const missing =
    first && `It animates ${[...first.node, first.path.join(".")].join(" › ")}, which is not there${more}.`;
  return [...(clip?.problems ?? []), ...(missing ? [missing] : [])].map(
    (problem) => `The clip "${name}": ${problem}`,
  );
}

function problemsOfGraph(
  node: SceneNode,
  reference: ResourceReference,
  { scene, resource }: CheckContext,
): string[] {
  const record = resource(reference);
  if (record?.type !== AnimationGraph.name) return [];
  const board = blackboardOf(record);
  try {
    const graph = readGraph(record, "The animation graph");
    return graphProblems(graph, board ? keysOf(resource(board)) : {}, clipNamesOf(scene, node)).map(
      ({ message }) => message,
    );
  } catch (error) {
    if (error instanceof UserError) return [error.message];
    throw error;
  }
}

export const animatorCheck: Check = {
  id: "animator",
  node(node, context) {
    if (!own(node.record.components, Animator.name)) return;
    const { scene } = context;
    // The nodes below it can change without it.
    context.watchScene();
    if (scene.instanceState(node)?.status === "loading") return;
    const { autoplay, clips, graph } = animatorOf(node);
    for (const reference of Object.values(clips)) if (reference) context.resource(reference);
    const messages = Object.keys(clips).flatMap((name) => clipProblems(node, name, context));
    if (graph) messages.push(...problemsOfGraph(node, graph, context));
    else if (autoplay !== "" && !clipNamesOf(scene, node).includes(autoplay))
      messages.push(`Autoplay names the clip "${autoplay}", which the node does not have.`);
    for (const message of messages) context.report({ severity: "warning", message });
  },
};
