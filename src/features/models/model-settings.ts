import type { AnimationChannel, Document, Node } from "@gltf-transform/core";
import { Quaternion, Vector3 } from "three";
import { field, type ValuesOf } from "../../document/index.ts";
import { floatsOf } from "./simplify-model.ts";

export const MODEL_SUFFIXES = [".glb", ".gltf", ".obj", ".stl", ".fbx"];

export const MODEL_SETTINGS = {
  scale: field.number({
    default: 1,
    min: 0.000_001,
    max: 1_000_000,
    step: 0.01,
    tooltip: "Multiplies the model's size: 0.001 for a file in millimetres, 0.0254 for one in inches",
  }),
  upAxis: field.enum({ values: ["y", "z"], tooltip: "Choose Z if the model lies on its back" }),
};

export type ModelSettings = ValuesOf<typeof MODEL_SETTINGS>;

const Z_TO_Y = new Quaternion(-Math.SQRT1_2, 0, 0, Math.SQRT1_2);

/** Scales and turns a model by its top nodes and their keyframes. A node above them would be one more in every instance. */
export function applySettings(
  document: Document,
  top: readonly Node[],
  { scale, upAxis }: ModelSettings,
): void {
  if (scale === 1 && upAxis === "y") return;
  const turn = upAxis === "z" ? Z_TO_Y : new Quaternion();
  const changes = {
    translation: (values: number[]) =>
      new Vector3().fromArray(values).applyQuaternion(turn).multiplyScalar(scale).toArray(),
    rotation: (values: number[]) => new Quaternion().fromArray(values).premultiply(turn).toArray(),
    scale: (values: number[]) => new Vector3().fromArray(values).multiplyScalar(scale).toArray(),
  };
  for (const node of top) {
    node.setTranslation(changes.translation(node.getTranslation()));
    node.setRotation(changes.rotation(node.getRotation()));
    node.setScale(changes.scale(node.getScale()));
  }
  const moved = new Set<Node | null>(top);
  for (const clip of document.getRoot().listAnimations()) {
    for (const channel of clip.listChannels()) {
      const path = channel.getTargetPath();
      if (!path || path === "weights" || !moved.has(channel.getTargetNode())) continue;
      const sampler = changeKeys(channel, changes[path]);
      if (sampler) clip.addSampler(sampler);
    }
  }
}

/** It changes a copy, since other channels may share the keys. The changes are linear, so they suit tangents too. */
function changeKeys(
  channel: AnimationChannel,
  change: (values: number[]) => number[],
): ReturnType<AnimationChannel["getSampler"]> {
  const sampler = channel.getSampler();
  const output = sampler?.getOutput();
  if (!sampler || !output) return null;
  const values = floatsOf(output).slice();
  const size = output.getElementSize();
  for (let at = 0; at < values.length; at += size)
    values.set(change([...values.subarray(at, at + size)]), at);
  const copy = sampler.clone().setOutput(output.clone().setArray(values).setNormalized(false));
  channel.setSampler(copy);
  return copy;
}
