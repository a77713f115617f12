import { type Json, type JsonObject, type NodeRecord, type Vec3, withValueAt } from "../document/index.ts";
import type { Scene } from "../scene/index.ts";
import type { LogLine } from "./fault.ts";
import type { DebugLines } from "./systems.ts";

export type LiveChange =
  | { readonly add: NodeRecord }
  | { readonly remove: string }
  | { readonly set: string; readonly path: readonly string[]; readonly value: Json | undefined };

/** Something for the drawing side to do. */
export type WorldEvent =
  | ({ readonly type: "log" } & LogLine)
  /** What follows it in the frame is about that scene, as its file has it. */
  | { readonly type: "scene"; readonly path: string }
  /** What a system has to say to its own feature on the drawing side. */
  | { readonly type: "message"; readonly topic: string; readonly data: JsonObject }
  | { readonly type: "pointer"; readonly locked: boolean }
  | {
      readonly type: "sound";
      readonly action: "play" | "stop";
      readonly node: string;
      readonly file?: JsonObject;
      readonly volume?: number;
    };

/** All that has happened in a running world since the frame before. */
export interface Frame {
  readonly events: readonly WorldEvent[];
  readonly changes: readonly LiveChange[];
  /** The nodes that moved. Each has six numbers in `poses`: its local position and rotation. */
  readonly moved: readonly string[];
  readonly poses: Float64Array;
  readonly steps: number;
  readonly time: number;
  readonly isAtRest: boolean;
  readonly debugLines?: DebugLines | undefined;
}

/** A signal from outside the world, as from a button. Scripts hear it as if the node had emitted it. */
export interface SentSignal {
  readonly signal: string;
  readonly value: Json | undefined;
  readonly node: string;
}

/** What has been pressed and moved since the frame before. */
export interface InputBatch {
  /** Each control whose strength changed, in order. */
  readonly controls: readonly (readonly [control: string, strength: number])[];
  /** The mouse's way, in pixels. */
  readonly look: readonly [number, number];
  /** From 0 to 1 across and down the picture. */
  readonly pointer?: readonly [number, number] | undefined;
  readonly signals?: readonly SentSignal[];
}

export function applyChange(scene: Scene, change: LiveChange): void {
  if ("add" in change) {
    scene.showLive([change.add]);
    return;
  }
  const node = scene.node("remove" in change ? change.remove : change.set);
  if (!node) return;
  if ("remove" in change) scene.hideLive(node);
  else scene.showLive([withValueAt(node.record, change.path, change.value)]);
}

export type LiveRecord = { -readonly [K in keyof NodeRecord]: NodeRecord[K] };

/** This is done for thousands of nodes a frame. With every key set, all copies have one layout, which is far faster. */
export function liveCopyOf(record: NodeRecord): LiveRecord {
  const {
    id,
    name,
    parent,
    order,
    position,
    rotation,
    scale,
    hidden,
    locked,
    groups,
    instance,
    overrides,
    components,
  } = record;
  const copy: Record<keyof NodeRecord, unknown> = {
    id,
    name,
    parent,
    order,
    position,
    rotation,
    scale,
    hidden,
    locked,
    groups,
    instance,
    overrides,
    components,
  };
  return copy as LiveRecord;
}

export function withLivePose(record: NodeRecord, position: Vec3, rotation: Vec3): NodeRecord {
  const posed = liveCopyOf(record);
  posed.position = position;
  posed.rotation = rotation;
  return posed;
}

/** Makes a scene show a frame. Its document is not touched. `meanwhile` runs before the last of its nodes are freed. */
export function showFrame(
  scene: Scene,
  { changes, moved, poses, time }: Frame,
  meanwhile?: () => void,
): void {
  scene.time.set(time);
  const last = changes.findLastIndex((change) => !("remove" in change)) + 1;
  for (const change of changes.slice(0, last)) applyChange(scene, change);
  meanwhile?.();
  for (const change of changes.slice(last)) applyChange(scene, change);
  const vector = (at: number): Vec3 => [
    poses[at] as number,
    poses[at + 1] as number,
    poses[at + 2] as number,
  ];
  const records: NodeRecord[] = [];
  moved.forEach((id, index) => {
    const record = scene.node(id)?.record;
    if (record) records.push(withLivePose(record, vector(index * 6), vector(index * 6 + 3)));
  });
  scene.showLive(records);
}
