import { defineExtensionPoint, type PluginContext } from "../plugin/index.ts";
import type { Editor } from "./editor.ts";

export type EditorWork = (editor: Editor) => unknown;

export const editorWork = defineExtensionPoint<{ readonly id: string; readonly start: EditorWork }>(
  "editor work",
  ({ id }) => id,
);

let serial = 0;

/** Gives a plugin the editor as soon as there is one. A function that `start` returns is called when the plugin goes. */
export function whileEditing(context: PluginContext, start: EditorWork): void {
  context.add(editorWork, { id: String(++serial), start });
}
