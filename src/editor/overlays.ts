import { defineExtensionPoint } from "../plugin/index.ts";
import type { Editor } from "./editor.ts";
import type { Point, Rectangle } from "./input-events.ts";

export interface Stroke {
  readonly color: string;
  readonly width?: number;
  readonly opacity?: number;
  readonly closed?: boolean;
  readonly dashed?: boolean;
}

export interface Fill {
  readonly color: string;
  readonly opacity?: number;
}

/** A small bitmap as rows of text: "#" is the colour, "+" is white, and anything else is empty. */
export interface Glyph {
  readonly color: string;
  readonly rows: readonly string[];
}

/** Draws over the finished picture, in CSS pixels. Everything gets a dark edge, so it shows on any background. */
export interface Painter {
  line(points: readonly Point[], stroke: Stroke): void;
  /** Many separate lines at the cost of one. */
  segments(segments: readonly (readonly Point[])[], stroke: Stroke): void;
  /** Tints polygons, with no dark edge. */
  wash(polygons: readonly (readonly Point[])[], fill: Fill): void;
  polygon(points: readonly Point[], fill: Fill): void;
  disc(centre: Point, radius: number, fill: Fill): void;
  glyph(centre: Point, glyph: Glyph, look: "plain" | "selected" | "dimmed"): void;
  /** Text in a box whose left middle is at `anchor`. */
  label(anchor: Point, text: string, color: string): void;
  /** Bare text, centred. */
  letter(centre: Point, text: string, color: string): void;
  /** A plain rectangle on whole device pixels, with no dark edge. */
  block(rectangle: Rectangle, color: string): void;
  /** Small bare text that starts at `start`, and reads upwards if it is turned. */
  caption(start: Point, text: string, color: string, turned: boolean): void;
}

export interface HandlePoint extends Point {
  readonly id: string;
}

export interface Overlay {
  readonly id: string;
  /** Higher ones are painted later. */
  readonly layer: number;
  /** The id of the row of the Overlays menu that turns it off. */
  readonly filter?: string;
  paint(editor: Editor, painter: Painter): void;
  /** A point at which each of its visible handles can be grabbed. `above` has those of higher overlays. */
  handles?(editor: Editor, above: readonly HandlePoint[]): readonly HandlePoint[];
}

export const overlays = defineExtensionPoint<Overlay>("overlays", (overlay) => overlay.id);

export const OVERLAY_COLORS = {
  x: "#ff5d6c",
  y: "#8be04a",
  z: "#5b9dff",
  accent: "#2fe0e6",
  amber: "#ffbb38",
  green: "#6fe06a",
  clay: "#ff9d66",
  prefab: "#c5a3ff",
  text: "#eef1f7",
  dark: "#08090d",
} as const;
