import { z } from "zod";
import { defineExtensionPoint } from "../plugin/index.ts";
import type { Editor } from "./editor.ts";
import { defineSetting } from "./settings.ts";

/** A row of the scene view's Overlays menu. An overlay names it as its `filter`. */
export interface OverlayFilter {
  readonly id: string;
  readonly title: string;
}

export const overlayFilters = defineExtensionPoint<OverlayFilter>("overlay filters", (filter) => filter.id);

export const hiddenOverlays = defineSetting<readonly string[]>({
  key: "hiddenOverlays",
  type: z.array(z.string()),
  default: [],
});

export function isOverlayShown({ settings }: Editor, filter: string | undefined): boolean {
  return filter === undefined || !settings.get(hiddenOverlays).includes(filter);
}
