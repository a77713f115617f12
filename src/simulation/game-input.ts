import { Vector2 } from "three";
import { own } from "../document/index.ts";
import { UserError } from "../plugin/index.ts";
import type { Actions } from "./actions.ts";
import type { InputBatch } from "./frames.ts";

/** A stick or a trigger counts as pressed beyond this. */
const PRESSED = 0.5;

export interface ActionEvent {
  readonly action: string;
  readonly pressed: boolean;
}

/** The state of the project's input actions. Outside Play, nothing is ever pressed. */
export class GameInput {
  /** How far the mouse has moved in this frame, in pixels, right and down. */
  readonly look = new Vector2();
  /** From 0 to 1 across and down the picture. */
  readonly pointer = new Vector2(0.5, 0.5);
  private readonly strengths = new Map<string, number>();
  /** A tap may begin and end between two steps, so each kind of callback has its own list to work off. */
  private readonly fresh = { frame: new Set<string>(), step: new Set<string>() };
  private phase: "frame" | "step" = "frame";

  constructor(
    private readonly actions: Actions,
    private readonly setLocked: (locked: boolean) => void,
  ) {}

  /** From 0 to 1. */
  strength(action: string): number {
    const controls = own(this.actions, action);
    if (!controls) throw new UserError(`There is no input action "${action}". Add it in Project Settings.`);
    return Math.max(0, ...controls.map((control) => this.strengths.get(control) ?? 0));
  }

  pressed(action: string): boolean {
    return this.strength(action) >= PRESSED;
  }

  /** True in the first `process`, and in the first `physicsProcess`, after the press. */
  justPressed(action: string): boolean {
    return this.strength(action) >= 0 && this.fresh[this.phase].has(action);
  }

  /** From -1 to 1. */
  axis(negative: string, positive: string): number {
    return this.strength(positive) - this.strength(negative);
  }

  /** Hides the cursor and lets the mouse move without end, from the next click in the game. Escape frees it. */
  lockPointer(locked = true): void {
    this.setLocked(locked);
  }

  /** @internal Takes in a frame's input, and gives the actions that went down or up. */
  receive({ controls, look, pointer }: InputBatch): ActionEvent[] {
    this.look.fromArray(look);
    if (pointer) this.pointer.fromArray(pointer);
    return controls.flatMap(([control, strength]) => {
      const affected = Object.keys(this.actions).filter((action) => this.actions[action]?.includes(control));
      const before = affected.map((action) => this.pressed(action));
      this.strengths.set(control, strength);
      const events = affected
        .map((action) => ({ action, pressed: this.pressed(action) }))
        .filter(({ pressed }, index) => pressed !== before[index]);
      for (const { action, pressed } of events)
        if (pressed) for (const list of Object.values(this.fresh)) list.add(action);
      return events;
    });
  }

  /** @internal A key that is held through a change of scene is still held. */
  carryOver(earlier: GameInput): void {
    for (const [control, strength] of earlier.strengths) this.strengths.set(control, strength);
  }

  /** @internal */
  during(phase: "frame" | "step", callbacks: () => void): void {
    this.phase = phase;
    callbacks();
    this.fresh[phase].clear();
    this.phase = "frame";
  }
}
