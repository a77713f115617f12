import { type Json, jsonEqual, type Transaction, type Vec3 } from "../../document/index.ts";
import type { Scene, SceneNode } from "../../scene/index.ts";
import { animatableField, shownValue } from "./animatable.ts";
import type { ClipValues } from "./clip.ts";
import { unwound } from "./imported-tracks.ts";
import { type TrackTarget, trackNumber, withValueKeyed } from "./key-edits.ts";
import { namesTo } from "./node-paths.ts";
import type { OpenClip } from "./open-clip.ts";

/** Undefined for a node outside the clip's root, and for a value that no track can drive. */
export function targetOf(
  scene: Scene,
  root: SceneNode,
  node: SceneNode,
  path: readonly string[],
): TrackTarget | undefined {
  const names = animatableField(scene.registry, path) && namesTo(root, node);
  const shortest = path[0] === "rotation" && scene.rigs.withJoint(node).length > 0;
  return names && { node: names, path: path.join("."), shortest };
}

/** A field with parts, such as a mesh's morph weights, is set whole. This finds the parts that differ. */
function changedLeaves(
  scene: Scene,
  node: SceneNode,
  path: readonly string[],
  value: Json,
): [path: string[], value: Json][] | undefined {
  if (animatableField(scene.registry, path)) return [[[...path], value]];
  if (path.length < 3 || typeof value !== "object" || value === null || Array.isArray(value))
    return undefined;
  const parts = Object.entries(value).filter(
    ([key, part]) => !jsonEqual(part, shownValue(scene.registry, node.record, [...path, key])),
  );
  const leaves = parts.map(([key, part]) => changedLeaves(scene, node, [...path, key], part ?? null));
  return leaves.length === 0 || leaves.includes(undefined) ? undefined : leaves.flatMap((some) => some ?? []);
}

/** Takes the values that one edit of the scene sets, and makes them keys of the open clip instead. */
export class KeyRecording {
  private values: ClipValues;
  private write: ((values: ClipValues) => void) | undefined;

  constructor(
    private readonly clip: OpenClip,
    values: ClipValues,
    private readonly time: number,
    readonly transaction: Transaction,
  ) {
    this.values = values;
  }

  /** False leaves the value to the scene. `isComputed` is for a gizmo's angles, which know no whole turns. */
  take(id: string, path: readonly string[], value: Json, isComputed: boolean): boolean {
    const { tab, root } = this.clip;
    const node = tab.scene.node(id);
    const leaves = node && namesTo(root, node) && changedLeaves(tab.scene, node, path, value);
    if (!node || !leaves) return false;
    for (const [leaf, given] of leaves) {
      const shown = shownValue(tab.scene.registry, node.record, leaf) as Json;
      const isTurned = isComputed && leaf[0] === "rotation";
      // A gizmo also sets what it has left as it was.
      if (!jsonEqual(given, shown))
        this.key(node, leaf, isTurned ? unwound(given as Vec3, shown as Vec3) : given, shown);
    }
    return true;
  }

  private key(node: SceneNode, path: readonly string[], value: Json, shown: Json): void {
    const { tab, root } = this.clip;
    const target = targetOf(tab.scene, root, node, path) as TrackTarget;
    // A first key by itself would hold for the whole clip, and nothing would move.
    if (trackNumber(this.values, target) < 0) this.values = withValueKeyed(this.values, target, 0, shown);
    this.values = withValueKeyed(this.values, target, this.time, value);
    this.write ??= this.writer();
    this.write(this.values);
  }

  /** A file has a history of its own, whose step lasts as long as the scene's edit does. */
  private writer(): (values: ClipValues) => void {
    const { clip, transaction } = this;
    if (clip.document === clip.tab.document) return clip.writerIn(transaction);
    const edit = clip.begin(transaction.label);
    transaction.closed.subscribe(() =>
      transaction.wasAccepted ? edit.transaction.commit() : edit.transaction.cancel(),
    );
    return (values) => edit.update(() => values);
  }
}
