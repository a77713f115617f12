import type { NodeRecord, Vec3 } from "../document/index.ts";
import { defineExtensionPoint } from "../plugin/index.ts";
import type { Simulation } from "./simulation.ts";

export interface RunOptions {
  /**
   * "simulate" has no input or sound. "settle" has no scripts either, and "edit" has no physics and only the scripts
   * that ask to run while editing.
   */
  readonly kind: "simulate" | "play" | "settle" | "edit";
  /** When settling: the nodes that fall, whether or not they have a body. All else holds still. */
  readonly loose?: readonly string[];
  /** For Play From Here: where the walker stands, and its heading in degrees. */
  readonly startAt?: { readonly position: Vec3; readonly heading: number };
}

/** A part of a running world that is no script, such as its physics. It follows `simulation.scene.changed`. */
export interface System {
  /** Runs after the scripts' `physicsProcess`. */
  step?(seconds: number): void;
  /**
   * Gives `simulation.place` the poses that have changed, `share` of the way from the last step but one to the last.
   * It is called only when they are about to be read or shown, and may be called again with another share.
   */
  place?(share: number): void;
  /** Runs once a frame, before the scripts' `process`. */
  frame?(seconds: number): void;
  /** Runs as a frame is taken, to `tell` the drawing side what has changed. */
  report?(): void;
  /** Lines to draw over the world, as pairs of points, with a colour of four numbers for each point. */
  debugLines?(): DebugLines;
  dispose?(): void;
}

export interface DebugLines {
  readonly points: Float32Array;
  readonly colors: Float32Array;
}

export interface SystemSource {
  readonly id: string;
  /** It changes only what is seen, so it runs even in a game that does its own simulating. */
  readonly cosmetic?: boolean;
  /** Runs once the scene's files have loaded, and before any script. */
  start(simulation: Simulation): System | undefined | Promise<System | undefined>;
}

export const systems = defineExtensionPoint<SystemSource>("systems", (system) => system.id);

export type ContactKind = "collisionEnter" | "collisionExit" | "triggerEnter" | "triggerExit";

/** A node to add to a running world. It gets an id if it has none. */
export type NewNode = Partial<NodeRecord>;
