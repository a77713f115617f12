import { defineResource, field, type Json, type ValuesOf } from "../../document/index.ts";

export const KEY_SHAPES = ["linear", "bezier", "step"] as const;
export type KeyShape = (typeof KEY_SHAPES)[number];

export const LONGEST_CLIP = 3600;

export type Key = {
  /** In seconds. */
  readonly time: number;
  readonly value: Json;
  /** Of the way to the next key. Linear if left out. */
  readonly shape?: KeyShape | undefined;
  /** The slopes of a Bézier's handles, per second, for each number of the value. Left out, they never overshoot. */
  readonly in?: readonly number[] | undefined;
  readonly out?: readonly number[] | undefined;
};

const TRACK_FIELDS = {
  /** The names that lead from the Animator's node to the animated one. */
  node: field.list({ of: field.string() }),
  /** As for `node.set`. */
  path: field.string(),
  /** A rotation turns the shortest way between keys, as a joint should. Otherwise each angle goes by itself. */
  shortest: field.boolean(),
  keys: field.data(),
};

export type Track = Omit<ValuesOf<typeof TRACK_FIELDS>, "keys"> & { readonly keys: readonly Key[] };

const EVENT_FIELDS = {
  time: field.number({ min: 0, max: LONGEST_CLIP, step: 0.01, unit: "s" }),
  signal: field.string({ default: "event", tooltip: "Scripts hear it with world.on" }),
  value: field.string({ tooltip: "Given to those that hear it" }),
};

export type ClipEvent = ValuesOf<typeof EVENT_FIELDS>;

export const AnimationClip = defineResource({
  name: "AnimationClip",
  icon: "clip",
  omitDefaults: true,
  fields: {
    duration: field.number({ default: 2, min: 0, max: LONGEST_CLIP, step: 0.01, unit: "s" }),
    tracks: field.list({ of: field.struct({ fields: TRACK_FIELDS }), itemized: true, hidden: true }),
    events: field.list({ of: field.struct({ fields: EVENT_FIELDS }) }),
  },
});

export type ClipValues = {
  readonly duration: number;
  readonly tracks: readonly Track[];
  readonly events: readonly ClipEvent[];
};
