import { type Json, type Vec3, withValueAt } from "../document/index.ts";
import type { SceneNode } from "../scene/index.ts";
import { type LiveChange, type LiveRecord, liveCopyOf } from "./frames.ts";

/** Many values that are set together and need no checking, as a frame of animation is. */
export class LiveValues {
  readonly records = new Map<SceneNode, LiveRecord>();
  /** All but positions and rotations, which travel as poses. */
  readonly changes: LiveChange[] = [];
  /** The nodes of which more than the transform has changed. */
  readonly restyled = new Set<SceneNode>();

  readonly set = (node: SceneNode, path: readonly string[], value: Json): void => {
    // A script may have freed it since its track found it.
    if (!node.parent) return;
    const [key] = path;
    const known = this.records.get(node);
    const record = known ?? liveCopyOf(node.record);
    if (key === "rotation" || key === "position") {
      if (!known) this.records.set(node, record);
      if (key === "rotation") record.rotation = value as Vec3;
      else record.position = value as Vec3;
      return;
    }
    this.records.set(node, withValueAt(record, path, value));
    this.changes.push({ set: node.id, path, value });
    if (key !== "scale") this.restyled.add(node);
  };
}
