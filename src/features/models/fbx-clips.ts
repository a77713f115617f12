import type { Animation, Document, GLTF, Node } from "@gltf-transform/core";
import { type AnimationClip, type KeyframeTrack, LinearInterpolant, Quaternion } from "three";

const PATHS: Readonly<Record<string, GLTF.AnimationChannelTargetPath>> = {
  position: "translation",
  quaternion: "rotation",
  scale: "scale",
};

const TYPES = { translation: "VEC3", rotation: "VEC4", scale: "VEC3", weights: "SCALAR" } as const;

/** glTF's keys start at zero or later, and rise. */
function timesOf(tracks: readonly KeyframeTrack[], start: number): Float32Array<ArrayBuffer> {
  return Float32Array.from(
    new Set(tracks.flatMap(({ times }) => Array.from(times, (time) => Math.fround(time - start)))),
  ).sort();
}

function valuesAt(track: KeyframeTrack, times: Float32Array, start: number): number[][] {
  const curve = new LinearInterpolant(track.times, track.values, track.getValueSize());
  return Array.from(times, (time) => Array.from(curve.evaluate(time + start), (value) => value || 0));
}

class ClipWriter {
  private animation: Animation | undefined;
  private readonly written = new Set<string>();
  private readonly start: number;

  constructor(
    private readonly document: Document,
    private readonly clip: AnimationClip,
  ) {
    this.start = clip.tracks.reduce((least, { times }) => Math.min(least, times[0] ?? 0), 0);
  }

  writePose(node: Node, path: GLTF.AnimationChannelTargetPath, track: KeyframeTrack): void {
    // Tracks know nodes by name alone, and glTF allows one channel for each property of a node.
    if (this.written.has(track.name)) return;
    this.written.add(track.name);
    const times = timesOf([track], this.start);
    const keys = valuesAt(track, times, this.start);
    const unit = (key: number[]): number[] => new Quaternion().fromArray(key).normalize().toArray();
    this.writeChannel(node, path, times, path === "rotation" ? keys.flatMap(unit) : keys.flat());
  }

  /** The loader has a track for each morph target, and glTF one channel for all of a node's. */
  writeWeights(node: Node, tracks: ReadonlyMap<number, KeyframeTrack>): void {
    const count = node.getMesh()?.getWeights().length ?? 0;
    const times = timesOf([...tracks.values()], this.start);
    const values = new Array<number>(times.length * count).fill(0);
    for (const [target, track] of tracks) {
      if (target >= count) continue;
      for (const [key, [weight = 0]] of valuesAt(track, times, this.start).entries())
        values[key * count + target] = weight;
    }
    this.writeChannel(node, "weights", times, values);
  }

  private writeChannel(
    node: Node,
    path: GLTF.AnimationChannelTargetPath,
    times: Float32Array<ArrayBuffer>,
    values: readonly number[],
  ): void {
    if (values.length === 0) return;
    const { document } = this;
    const sampler = document
      .createAnimationSampler()
      .setInput(document.createAccessor().setArray(times))
      .setOutput(document.createAccessor().setType(TYPES[path]).setArray(Float32Array.from(values)));
    this.animation ??= document.createAnimation(this.clip.name);
    this.animation.addSampler(sampler);
    this.animation.addChannel(
      document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler),
    );
  }
}

/** A clip that moves nothing is left out: many exporters write an empty one. */
export function writeClips(
  document: Document,
  clips: readonly AnimationClip[],
  nodes: ReadonlyMap<string, Node>,
): void {
  for (const clip of clips) {
    const writer = new ClipWriter(document, clip);
    const morphTracks = new Map<Node, Map<number, KeyframeTrack>>();
    for (const track of clip.tracks) {
      const [, name = "", property = "", target] = /^(.*)\.(\w+)(?:\[(\d+)\])?$/.exec(track.name) ?? [];
      const [node, path] = [nodes.get(name), PATHS[property]];
      if (node && path) writer.writePose(node, path, track);
      else if (node && target)
        morphTracks.set(node, (morphTracks.get(node) ?? new Map()).set(Number(target), track));
    }
    for (const [node, tracks] of morphTracks) writer.writeWeights(node, tracks);
  }
}
