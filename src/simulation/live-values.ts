import { type Json, type NodeRecord, withValueAt } from "../document/index.ts";
import type { SceneNode } from "../scene/index.ts";
import type { LiveChange } from "./frames.ts";

type Draft = { -readonly [K in keyof NodeRecord]: NodeRecord[K] };

/** Many values that are set together and need no checking, as a frame of animation is. */
export class LiveValues {
  readonly records = new Map<SceneNode, Draft>();
  /** All but positions and rotations, which travel as poses. */
  readonly changes: LiveChange[] = [];
  /** The nodes of which more than the transform has changed. */
  readonly restyled = new Set<SceneNode>();

  readonly set = (node: SceneNode, path: readonly string[], value: Json): void => {
    // A script may have freed it since its track found it.
    if (!node.parent) return;
    const [key] = path;
    const record = this.records.get(node) ?? { ...node.record };
    if (key === "rotation" || key === "position") {
      this.records.set(node, record);
      record[key] = value as NodeRecord["position"] & object;
      return;
    }
    this.records.set(node, withValueAt(record, path, value));
    this.changes.push({ set: node.id, path, value });
    if (key !== "scale") this.restyled.add(node);
  };
}
