import { own, type ResourceRecord, readValues } from "../../document/index.ts";
import { type Registry, UserError } from "../../plugin/index.ts";
import type { Scene, SceneNode, TemplateChannel, TemplateClip } from "../../scene/index.ts";
import { animatableField, describePath, sizeOf } from "./animatable.ts";
import { animatorOf } from "./animator.ts";
import { type Channel, CUBIC, LINEAR, STEP } from "./channel.ts";
import { AnimationClip, type ClipEvent, type ClipValues, type Track } from "./clip.ts";
import { channelOf } from "./track-channels.ts";

export interface PlayableClip {
  readonly duration: number;
  readonly channels: readonly Channel[];
  readonly events: readonly ClipEvent[];
  /** Why some tracks are left out, as whole sentences. */
  readonly problems: readonly string[];
}

const SHAPES = { step: STEP, linear: LINEAR, cubic: CUBIC };
const playable = new WeakMap<object, PlayableClip>();
const clipValues = new WeakMap<ResourceRecord, ClipValues>();
const channelsOfKeys = new WeakMap<object, { readonly of: string; readonly channel: Channel | undefined }>();

export function readClip(record: ResourceRecord): ClipValues {
  const values = clipValues.get(record) ?? (readValues(AnimationClip, record) as unknown as ClipValues);
  clipValues.set(record, values);
  return values;
}

export function describeTrack({ node, path }: Pick<Track, "node" | "path">): string {
  return [node.at(-1), describePath(path.split("."))].filter(Boolean).join(" › ");
}

/** An edit of one track leaves the keys of the others the same objects, so they are not worked out again. */
export function cachedChannel(registry: Registry, track: Track): Channel | undefined {
  const of = JSON.stringify([track.node, track.path, track.shortest]);
  const known = channelsOfKeys.get(track.keys);
  if (known?.of === of) return known.channel;
  const channel = channelOf(registry, track);
  channelsOfKeys.set(track.keys, { of, channel });
  return channel;
}

function authoredClip(registry: Registry, record: ResourceRecord): PlayableClip {
  const known = playable.get(record);
  if (known) return known;
  const { duration, tracks, events } = readClip(record);
  const problems: string[] = [];
  const channels = tracks.flatMap((track) => {
    try {
      return cachedChannel(registry, track) ?? [];
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      problems.push(`The track "${describeTrack(track)}" is not played: ${error.message}.`);
      return [];
    }
  });
  const clip = { duration, channels, events, problems };
  // A script that declares the track's component may yet be loaded.
  if (problems.length === 0) playable.set(record, clip);
  return clip;
}

function importedChannel(
  registry: Registry,
  { node, path, times, values, interpolation }: TemplateChannel,
): Channel[] {
  const spec = animatableField(registry, path);
  if (!spec) return [];
  const isTurn = path[0] === "rotation";
  const size = isTurn ? 4 : sizeOf(spec);
  const plain = {
    node,
    path,
    spec,
    size,
    isTurn,
    times,
    shapes: new Uint8Array(times.length).fill(SHAPES[interpolation]),
  };
  if (interpolation !== "cubic") return [{ ...plain, values }];
  const third = (which: number): Float32Array =>
    values.filter((_, at) => Math.floor(at / size) % 3 === which);
  return [{ ...plain, values: third(1), slopes: { in: third(0), out: third(2) } }];
}

function importedClip(registry: Registry, source: TemplateClip): PlayableClip {
  const known = playable.get(source);
  if (known) return known;
  const channels = source.channels.flatMap((channel) => importedChannel(registry, channel));
  const duration = channels.reduce(
    (longest, { times }) => Math.max(longest, times[times.length - 1] as number),
    0,
  );
  const clip = { duration, channels, events: [], problems: [] };
  playable.set(source, clip);
  return clip;
}

/** Those of the model that a node places. */
export function modelClipsOf(scene: Scene, node: SceneNode): readonly TemplateClip[] {
  const state = scene.instanceState(node);
  return (state?.status === "ready" && state.content.clips) || [];
}

/** An Animator's own, and then its model's. */
export function clipNamesOf(scene: Scene, node: SceneNode): string[] {
  return [
    ...new Set([
      ...Object.keys(animatorOf(node).clips),
      ...modelClipsOf(scene, node).map(({ name }) => name),
    ]),
  ];
}

/** Undefined while it loads, and if there is none. */
export function findClip(
  scene: Scene,
  node: SceneNode,
  name: string,
  { clips } = animatorOf(node),
): PlayableClip | undefined {
  const reference = own(clips, name);
  if (reference) {
    const record = scene.resources.get(reference);
    return record?.type === AnimationClip.name ? authoredClip(scene.registry, record) : undefined;
  }
  const imported = modelClipsOf(scene, node).find((clip) => clip.name === name);
  return imported && importedClip(scene.registry, imported);
}
