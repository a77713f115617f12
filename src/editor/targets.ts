import { z } from "zod";
import type { SceneNode } from "../scene/index.ts";
import type { Editor } from "./editor.ts";
import type { SceneTab } from "./scene-tab.ts";

/** The `ids` argument of a command that acts on the selection unless it is told otherwise. */
export const idsArgument = z.array(z.string()).optional();

export const vec3Argument = z.tuple([z.number(), z.number(), z.number()]).readonly();

/** The nodes that an edit acts on. It first abandons a drag in progress, so that they are as last committed. */
export function targetsOf(tab: SceneTab, ids: readonly string[] | undefined): readonly SceneNode[] {
  tab.document.openTransaction?.cancel();
  return ids ? [...new Set(ids)].map((id) => tab.scene.requireNode(id)) : tab.selection.nodes;
}

export function needsSelection(editor: Editor): string | undefined {
  return editor.tab.selection.nodes.length === 0 ? "Nothing is selected" : undefined;
}
