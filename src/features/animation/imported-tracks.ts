import { MathUtils, Matrix4, Quaternion } from "three";
import type { Json, Vec3 } from "../../document/index.ts";
import { anglesNear, poseOf, type Scene, type SceneNode, tidy } from "../../scene/index.ts";
import { numbersOf, shownValue, valueFrom } from "./animatable.ts";
import { type Channel, CUBIC, holdsOnly, STEP, sample } from "./channel.ts";
import type { ClipValues, Key, Track } from "./clip.ts";
import { keyTime } from "./key-edits.ts";
import { namesTo, nodeAt } from "./node-paths.ts";
import type { PlayableClip } from "./playable-clips.ts";
import { turnOf } from "./turns.ts";

/** The same rotation, with each angle within half a turn of another's, so that a curve through them has no jump. */
export function unwound(angles: Vec3, near: Vec3): Vec3 {
  const nearest = (axis: 0 | 1 | 2): number =>
    tidy(near[axis] + MathUtils.euclideanModulo(angles[axis] - near[axis] + 180, 360) - 180);
  return [nearest(0), nearest(1), nearest(2)];
}

/** A channel's numbers at a time, with a turn as the angles that are nearest to `near`. */
export function numbersAt(channel: Channel, time: number, near: readonly number[]): readonly number[] {
  const numbers = new Float64Array(4);
  sample(channel, time, numbers);
  if (!channel.isTurn) return [...numbers.subarray(0, channel.size)];
  const turn = new Matrix4().makeRotationFromQuaternion(new Quaternion().fromArray(numbers).normalize());
  return unwound(anglesNear(turn, near as Vec3), near as Vec3);
}

function keysOf(channel: Channel, rest: readonly number[]): Key[] {
  const { times, shapes, spec, size } = channel;
  const count = holdsOnly(
    channel,
    Array.from({ length: size }, (_, at) => channel.values[at] as number),
  )
    ? 1
    : times.length;
  const keys: Key[] = [];
  let numbers = rest;
  for (let at = 0; at < count; at++) {
    const time = times[at] as number;
    if (keyTime(time) <= (keys.at(-1)?.time ?? -1)) continue;
    const here = numbersAt(channel, time, numbers);
    const slopes = (step: number): number[] =>
      numbersAt(channel, time + step, here).map((number, part) =>
        tidy((number - (here[part] as number)) / step),
      );
    const shape =
      shapes[at] === CUBIC
        ? { shape: "bezier", in: slopes(-1e-3), out: slopes(1e-3) }
        : shapes[at] === STEP
          ? { shape: "step" }
          : {};
    keys.push({ time: keyTime(time), value: valueFrom(spec, here.map(tidy)), ...shape } as Key);
    numbers = here;
  }
  return keys;
}

/** A model's clip as one that can be edited. What it leaves as the model has it gets no track. */
export function editableCopy(
  scene: Scene,
  root: SceneNode,
  { channels, duration }: PlayableClip,
): ClipValues {
  const tracks = channels.flatMap((channel): Track[] => {
    const node = nodeAt(scene, root, channel.node);
    const [names, record] = [
      node && namesTo(root, node),
      node && (scene.authoredRecord(node.id) ?? node.record),
    ];
    if (!names || !record) return [];
    const rest = numbersOf(channel.spec, shownValue(scene.registry, record, channel.path) as Json);
    if (holdsOnly(channel, channel.isTurn ? turnOf(poseOf(record).rotation) : rest)) return [];
    return [
      { node: names, path: channel.path.join("."), shortest: channel.isTurn, keys: keysOf(channel, rest) },
    ];
  });
  return { duration: keyTime(duration), tracks, events: [] };
}
