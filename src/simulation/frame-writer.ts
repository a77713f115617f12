import type { Vec3 } from "../document/index.ts";
import type { SceneNode } from "../scene/index.ts";
import type { Frame, LiveChange, WorldEvent } from "./frames.ts";

/** A node's latest pose. It is kept and reused, as filling maps anew at each step costs a tenth of the step. */
export interface Move {
  readonly node: SceneNode;
  readonly id: string;
  /** Its position, and then its rotation. */
  readonly pose: [number, number, number, number, number, number];
  isUnsent: boolean;
  /** True until the world's own scene has it. */
  isUnshown: boolean;
}

/** A script that logs in a loop must not bury the editor. */
const MOST_EVENTS = 200;

/** Gathers what the drawing side has yet to hear of. */
export class FrameWriter {
  readonly changes: LiveChange[] = [];
  private readonly moves = new WeakMap<SceneNode, Move>();
  private readonly unsent: Move[] = [];
  private readonly events: WorldEvent[] = [];

  move(node: SceneNode, position: Vec3, rotation: Vec3): Move {
    let move = this.moves.get(node);
    if (!move) {
      move = { node, id: node.id, pose: [...position, ...rotation], isUnsent: false, isUnshown: false };
      this.moves.set(node, move);
    }
    for (let axis = 0; axis < 3; axis++) {
      move.pose[axis] = position[axis] as number;
      move.pose[axis + 3] = rotation[axis] as number;
    }
    if (!move.isUnsent) this.unsent.push(move);
    move.isUnsent = true;
    return move;
  }

  send(event: WorldEvent): void {
    if (event.type !== "log" || this.events.length < MOST_EVENTS) this.events.push(event);
  }

  takeEvents(): WorldEvent[] {
    return this.events.splice(0);
  }

  take(): Pick<Frame, "events" | "changes" | "moved" | "poses"> {
    const poses = new Float64Array(this.unsent.length * 6);
    const moved = this.unsent.splice(0).map((move, index) => {
      move.isUnsent = false;
      for (let part = 0; part < 6; part++) poses[index * 6 + part] = move.pose[part] as number;
      return move.id;
    });
    return { events: this.takeEvents(), changes: this.changes.splice(0), moved, poses };
  }
}
