export interface Modifiers {
  readonly shift: boolean;
  /** Ctrl, or Cmd on macOS. */
  readonly mod: boolean;
  readonly alt: boolean;
}

/** In CSS pixels from the viewport's top left corner. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** `min` is the top left corner. */
export interface Rectangle {
  readonly min: Point;
  readonly max: Point;
}

export type Button = "left" | "middle" | "right";

export interface PointerInput extends Point, Modifiers {
  /** From 0 to 1, for a pen. */
  readonly pressure?: number;
}

export interface ButtonInput extends PointerInput {
  readonly button: Button;
}

export interface WheelInput extends PointerInput {
  /** In pixels. */
  readonly deltaX: number;
  readonly deltaY: number;
}

export interface KeyInput extends Modifiers {
  /** The character, which depends on the keyboard's layout. */
  readonly key: string;
  /** The physical key, which does not. */
  readonly code: string;
}

/** A press that moves less than this is a click. */
export const CLICK_PIXELS = 4;

export function distanceBetween(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
