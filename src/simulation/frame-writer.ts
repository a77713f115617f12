import type { Vec3 } from "../document/index.ts";
import type { SceneNode } from "../scene/index.ts";
import type { Frame, LiveChange, WorldEvent } from "./frames.ts";

export interface LocalPose {
  readonly position: Vec3;
  readonly rotation: Vec3;
}

/** A script that logs in a loop must not bury the editor. */
const MOST_EVENTS = 200;

/** Gathers what the drawing side has yet to hear of. */
export class FrameWriter {
  readonly changes: LiveChange[] = [];
  readonly moved = new Map<SceneNode, LocalPose>();
  private readonly events: WorldEvent[] = [];

  send(event: WorldEvent): void {
    if (event.type !== "log" || this.events.length < MOST_EVENTS) this.events.push(event);
  }

  takeEvents(): WorldEvent[] {
    return this.events.splice(0);
  }

  take(): Pick<Frame, "events" | "changes" | "moved" | "poses"> {
    const moved: string[] = [];
    const poses = new Float64Array(this.moved.size * 6);
    for (const [node, { position, rotation }] of this.moved) {
      const at = (moved.push(node.id) - 1) * 6;
      for (let axis = 0; axis < 3; axis++) {
        poses[at + axis] = position[axis] as number;
        poses[at + axis + 3] = rotation[axis] as number;
      }
    }
    this.moved.clear();
    return { events: this.takeEvents(), changes: this.changes.splice(0), moved, poses };
  }
}
