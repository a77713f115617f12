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
  /** Follows the title in the tab, as a count of problems does. */
  readonly Badge?: ComponentType;
  /** Shown beside it in the Window menu. */
  readonly icon?: string;
  /** Leaves it out of the default layout. The Window menu and `panel.show` bring it in. */
  readonly hidden?: boolean;
  /** It is shown only while the mode with this id is active. */
  readonly mode?: string;
  /** Key bindings with this context hold while the focus is in the panel. */
  readonly keyContext?: string;
}

export const panels = defineExtensionPoint<Panel>("panels", (panel) => panel.id);

/** Where a panel or a tool's window goes, relative to one that was placed before it. */
export interface Placement {
  /** "within" stacks the two as tabs. */
  readonly side?: "left" | "right" | "above" | "below" | "within";
  /** The id of the earlier one. */
  readonly of?: string;
  /** Its width or height in CSS pixels, whichever the split divides. */
  readonly size?: number;
}

/** An arrangement that the Layout menu offers. */
export interface LayoutPreset {
  readonly id: string;
  readonly title: string;
  /** Docked in order. With no `of`, a panel spans that whole side. Panels that are left out are hidden. */
  readonly panels: readonly (Placement & { readonly panel: string })[];
}

export const layoutPresets = defineExtensionPoint<LayoutPreset>("layout presets", (preset) => preset.id);

/** The command behind one of a dock tab's own gestures. With none, the tab does not offer it. */
export interface TabCommand {
  /** "close tool" is given a tool's `key`, and "maximise" a panel's `id`. */
  readonly gesture: "close tool" | "maximise";
  readonly command: string;
}

export const tabCommands = defineExtensionPoint<TabCommand>("tab commands", (one) => one.gesture);

/** A control in one of the shell's bars. */
export interface BarItem {
  readonly id: string;
  /**
   * "strip" follows the mode buttons in modes that have no strip of their own, and "tools" follows the strip.
   * "menu-middle" and "menu-end" are in the menu bar, "inspector" heads that panel, "viewport" lies along the top of the scene view, and "viewport-side" below that.
   * "notices" are stacked above the panels, as wide as the window.
   */
  readonly bar:
    | "strip"
    | "tools"
    | "menu-end"
    | "viewport"
    | "viewport-side"
    | "menu-middle"
    | "inspector"
    | "notices";
  readonly Body: ComponentType;
}

export const barItems = defineExtensionPoint<BarItem>("bar items", (item) => item.id);

/** Something that is always mounted above the whole shell, such as the cover shown while files are dragged in. */
export interface ShellLayer {
  readonly id: string;
  readonly Body: ComponentType;
}

export const shellLayers = defineExtensionPoint<ShellLayer>("shell layers", (layer) => layer.id);
