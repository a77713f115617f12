import type { Ray, Vector3 } from "three";
import type { Fields, JsonObject, ValuesOf } from "../../document/index.ts";
import type { ButtonInput, Editor, Gesture, Mode, SceneEdit } from "../../editor/index.ts";
import type { SceneNode } from "../../scene/index.ts";

/** A point of the surface that a brush works on, in the world. */
export interface BrushHit {
  readonly node: SceneNode;
  readonly point: Vector3;
  readonly normal: Vector3;
}

export interface Stamp extends BrushHit {
  readonly radius: number;
  /** From 0 to 1, with the pen's pressure in it. */
  readonly strength: number;
  /** True while Shift is held. */
  readonly invert: boolean;
  /** The falloff curve at a distance from the centre, in metres. It is 0 from the radius on. */
  falloff(distance: number): number;
}

/** One stroke of one tool. Whatever it throws cancels the stroke, and is shown. */
export interface Stamper {
  /** True if it changed anything. */
  stamp(stamp: Stamp): boolean;
  /**
   * Writes what the stamps since the last call have done to the edit. It follows each move of the pointer.
   * A tool that does all its work here gives true if that changed anything.
   */
  flush?(): unknown;
  /** Stands in for the mode's during the stroke, as for a surface that the stroke itself moves. */
  surfaceAt?(ray: Ray): BrushHit | undefined;
  /** Asked at the release, if no stamp changed anything. */
  whyNothing(): string;
}

export interface StrokeStart<F extends Fields = Fields> {
  readonly editor: Editor;
  /** The whole stroke is this one edit. The brush commits or cancels it. */
  readonly edit: SceneEdit;
  readonly hit: BrushHit;
  readonly options: ValuesOf<F>;
  readonly invert: boolean;
}

export interface BrushTool<F extends Fields = Fields> {
  readonly id: string;
  readonly title: string;
  readonly icon: string;
  /** Left out, it has the digit of its place among the mode's tools. */
  readonly chord?: string;
  /** What the left button does, and what it does with Shift. */
  readonly hint: string;
  readonly invertedHint?: string;
  /** The names of a stroke in History, without and with Shift. The default is its title and the mode's. */
  readonly stepNames?: readonly [string, string?];
  /** Its own settings, which the mode's panel shows. */
  readonly options?: F;
  /** How much of the brush it uses, which decides the ring and the settings that are shown. The default is all. */
  readonly uses?: "all" | "radius" | "nothing";
  /** Set if it wants a stamp at every point that the pointer passes, and not one for each spacing. */
  readonly followsPointer?: boolean;
  /** Why it can do nothing now. The status bar says so. */
  whyNot?(editor: Editor): string | undefined;
  /** Asks for the files that a stroke with these options needs, so that the stroke command can wait for them. */
  load?(editor: Editor, options: ValuesOf<F>): void;
  begin?(start: StrokeStart<F>): Stamper;
  /** For a tool that is no stroke, in place of `begin`. Undefined passes the press on. */
  press?(editor: Editor, input: ButtonInput): Gesture | undefined;
}

/** Only checks a tool's `begin` against its options. */
export function defineBrushTool<F extends Fields>(tool: BrushTool<F>): BrushTool {
  return tool as unknown as BrushTool;
}

/** A mode whose tools share the brush. */
export interface BrushMode
  extends Pick<Mode, "id" | "title" | "icon" | "chord" | "keys" | "enter" | "keyDown"> {
  /** The first is chosen at first. */
  readonly tools: readonly [BrushTool, ...BrushTool[]];
  /** Its own defaults for the brush, such as the radius. */
  readonly brush?: JsonObject;
  /** Set if the brush is a circle on the map. Otherwise it lies flat on the surface. */
  readonly isUpright?: boolean;
  surfaceAt(editor: Editor, ray: Ray): BrushHit | undefined;
  /** What to say of a press that meets no surface. */
  whyMissed(editor: Editor, ray: Ray): string;
}
