import type { Animation, AnimationChannel, Document, Node } from "@gltf-transform/core";
import type { TemplateChannel, TemplateClip } from "../../scene/index.ts";
import { morphNamesOf } from "./model-deformations.ts";
import { Morph } from "./morph.ts";
import { floatsOf } from "./simplify-model.ts";

const PATHS = { translation: ["position", 3], rotation: ["rotation", 4], scale: ["scale", 3] } as const;
const INTERPOLATIONS = { STEP: "step", LINEAR: "linear", CUBICSPLINE: "cubic" } as const;

/** One for each weight, where glTF has one for all. A channel whose numbers don't add up is left out. */
function channelsOf(channel: AnimationChannel, ids: ReadonlyMap<Node, string>): TemplateChannel[] {
  const [source, what, sampler] = [channel.getTargetNode(), channel.getTargetPath(), channel.getSampler()];
  const [node, input, output] = [source && ids.get(source), sampler?.getInput(), sampler?.getOutput()];
  if (!source || !node || !what || !sampler || !input?.getCount() || !output) return [];
  const [times, values] = [floatsOf(input), floatsOf(output)];
  const interpolation = INTERPOLATIONS[sampler.getInterpolation()] ?? "linear";
  const count = times.length * (interpolation === "cubic" ? 3 : 1);
  if (!times.every(Number.isFinite) || !values.every(Number.isFinite)) return [];
  if (what !== "weights") {
    const [path, size] = PATHS[what] ?? [];
    return path && values.length === count * size
      ? [{ node, path: [path], times, values, interpolation }]
      : [];
  }
  const names = morphNamesOf(source);
  if (values.length !== count * names.length) return [];
  return names.map((name, target) => ({
    ...{ node, times, interpolation },
    path: ["components", Morph.name, "weights", name],
    values: Float32Array.from({ length: count }, (_, key) => values[key * names.length + target] as number),
  }));
}

function clipOf(animation: Animation, name: string, ids: ReadonlyMap<Node, string>): TemplateClip {
  let channels: TemplateChannel[] | undefined;
  return {
    name,
    // A character has dozens of clips, of which a game plays a few.
    get channels() {
      channels ??= animation.listChannels().flatMap((channel) => channelsOf(channel, ids));
      return channels;
    },
  };
}

/** Clips are asked for by name, so each gets one of its own. */
export function clipsOf(document: Document, ids: ReadonlyMap<Node, string>): TemplateClip[] {
  const taken = new Set<string>();
  return document
    .getRoot()
    .listAnimations()
    .map((animation, at) => {
      const wanted = String(animation.getName() || `Clip ${at + 1}`);
      const name = taken.has(wanted) ? `${wanted} ${at + 1}` : wanted;
      taken.add(name);
      return clipOf(animation, name, ids);
    });
}
