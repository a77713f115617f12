import type { Animation, GLTF, Node } from "@gltf-transform/core";
import type { GltfOutput, GltfSceneWriter } from "../../project/index.ts";
import type { Scene, SceneNode } from "../../scene/index.ts";
import { describePath } from "./animatable.ts";
import { Animator, animatorOf } from "./animator.ts";
import { type Channel, sample } from "./channel.ts";
import { distinctTimes, type GltfKeys, gltfKeysOf, sampleTimes } from "./gltf-keys.ts";
import { nodeAt } from "./node-paths.ts";
import { findClip, type PlayableClip } from "./playable-clips.ts";

const PATHS: Readonly<Record<string, readonly [GLTF.AnimationChannelTargetPath, GLTF.AccessorType]>> = {
  position: ["translation", "VEC3"],
  rotation: ["rotation", "VEC4"],
  scale: ["scale", "VEC3"],
  weights: ["weights", "SCALAR"],
};

interface PlannedClip {
  readonly name: string;
  readonly owner: string;
  readonly events: PlayableClip["events"];
  readonly channels: { readonly id: string; readonly path: string; readonly keys: GltfKeys }[];
  /** The values that glTF can't animate. */
  readonly lost: string[];
}

/** glTF has one channel for all of a mesh's weights. */
function weightKeys(node: SceneNode, channels: readonly Channel[], duration: number): GltfKeys {
  const morphs = node.parts[0]?.deformation?.morphs;
  const times = distinctTimes([...channels.flatMap(sampleTimes).filter((time) => time < duration), duration]);
  const [rest, number] = [morphs?.weightsOf(node.record) ?? [], new Float64Array(1)];
  const weightAt = (time: number, name: string, at: number): number => {
    const channel = channels.find(({ path }) => path[3] === name);
    if (channel) sample(channel, time, number);
    return (channel ? number[0] : rest[at]) ?? 0;
  };
  const values = times.flatMap((time) => (morphs?.names ?? []).map((name, at) => weightAt(time, name, at)));
  return { times, values, interpolation: "LINEAR" };
}

function plan(
  scene: Scene,
  root: SceneNode,
  name: string,
  { channels, duration, events }: PlayableClip,
): PlannedClip {
  const planned: PlannedClip = { name, owner: root.label, events, channels: [], lost: [] };
  const weights = new Map<SceneNode, Channel[]>();
  const seen = new Set<string>();
  for (const channel of channels.toReversed()) {
    const node = nodeAt(scene, root, channel.node);
    const [key = "", component] = channel.path;
    // Of two tracks for one value, the last is played.
    if (!node || seen.size === seen.add(`${node.id} ${channel.path}`).size) continue;
    if (component === "Morph" && node.parts[0]?.deformation?.morphs)
      weights.set(node, [...(weights.get(node) ?? []), channel]);
    else if (PATHS[key])
      planned.channels.unshift({ id: node.id, path: key, keys: gltfKeysOf(channel, duration) });
    else planned.lost.unshift(describePath(channel.path));
  }
  for (const [node, some] of weights)
    planned.channels.push({ id: node.id, path: "weights", keys: weightKeys(node, some, duration) });
  return planned;
}

/** Engines look clips up by name, so a second "Open" becomes "Open (Gate 2)". */
function createAnimation({ document }: GltfOutput, { name: wanted, owner, events }: PlannedClip): Animation {
  const taken = new Set(
    document
      .getRoot()
      .listAnimations()
      .map((other) => other.getName()),
  );
  let name = taken.has(wanted) ? `${wanted} (${owner})` : wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted} (${owner} ${number})`;
  return document.createAnimation(name).setExtras(events.length > 0 ? { events } : {});
}

function write(clip: PlannedClip, nodes: ReadonlyMap<string, Node>, output: GltfOutput): void {
  const { document } = output;
  const [buffer = null] = document.getRoot().listBuffers();
  const accessor = (numbers: readonly number[], type: GLTF.AccessorType) =>
    document.createAccessor().setType(type).setArray(Float32Array.from(numbers)).setBuffer(buffer);
  let animation: Animation | undefined;
  for (const { id, path, keys } of clip.channels) {
    const [target, [targetPath, type] = []] = [nodes.get(id), PATHS[path]];
    if (
      !target ||
      !targetPath ||
      !type ||
      (path === "weights" && !target.getMesh()?.listPrimitives()[0]?.listTargets().length)
    )
      continue;
    const sampler = document
      .createAnimationSampler()
      .setInput(accessor(keys.times, "SCALAR"))
      .setOutput(accessor(keys.values, type))
      .setInterpolation(keys.interpolation);
    animation ??= createAnimation(output, clip);
    animation.addSampler(sampler);
    animation.addChannel(
      document.createAnimationChannel().setTargetNode(target).setTargetPath(targetPath).setSampler(sampler),
    );
  }
  const title = `${clip.owner}: the clip "${clip.name}"`;
  if (clip.lost.length > 0)
    output.warn(`${title} animates ${[...new Set(clip.lost)].join(", ")}, which glTF can't.`);
  else if (!animation) output.warn(`${title} moves nothing visible, and is left out.`);
}

function visibleAnimators(scene: Scene): SceneNode[] {
  return [...scene.withComponent(Animator.name)]
    .filter((node) => !node.hidden)
    .sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** The clips that were made here. A model's own are exported with the model. */
export const clipWriter: GltfSceneWriter = {
  id: "animation",
  prepare(scene) {
    const roots = visibleAnimators(scene);
    const clips = roots.flatMap((root) =>
      Object.keys(animatorOf(root).clips).flatMap((name) => {
        const clip = findClip(scene, root, name);
        return clip ? plan(scene, root, name, clip) : [];
      }),
    );
    const hasGraph = roots.some((root) => animatorOf(root).graph);
    return (nodes, output) => {
      for (const clip of clips) write(clip, nodes, output);
      if (hasGraph)
        output.warn(
          "glTF has no animation graphs: their clips are exported, and their states are only in extras.",
        );
    };
  },
};
