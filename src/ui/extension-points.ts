import type { ComponentType } from "react";
import { defineExtensionPoint } from "../plugin/index.ts";

export interface Panel {
  readonly id: string;
  readonly title: string;
  /** Where the default layout docks it. Panels in one area are stacked in the order of registration. */
  readonly area: "left" | "centre" | "right" | "bottom";
  readonly Body: ComponentType;
  /** Replaces the title in the dock's tab strip. */
  readonly Tab?: ComponentType;
}

export const panels = defineExtensionPoint<Panel>("panels", (panel) => panel.id);

/** A control in one of the shell's bars. */
export interface BarItem {
  readonly id: string;
  /** "tools" follows the mode buttons, "menu-end" ends the menu bar, and "viewport" lies over the scene view. */
  readonly bar: "tools" | "menu-end" | "viewport";
  readonly Body: ComponentType;
}

export const barItems = defineExtensionPoint<BarItem>("bar items", (item) => item.id);

/** Something that is always mounted above the whole shell, such as the cover shown while files are dragged in. */
export interface ShellLayer {
  readonly id: string;
  readonly Body: ComponentType;
}

export const shellLayers = defineExtensionPoint<ShellLayer>("shell layers", (layer) => layer.id);
