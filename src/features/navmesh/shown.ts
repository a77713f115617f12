import { z } from "zod";
import { defineCommand, defineSetting, type Editor } from "../../editor/index.ts";
import { NAVMESH_MODE } from "./mode.ts";

const alwaysShown = defineSetting({ key: "showNavmesh", type: z.boolean(), default: false });

export function isNavmeshShown(editor: Editor): boolean {
  return editor.mode.value === NAVMESH_MODE.id || editor.settings.get(alwaysShown);
}

export const showNavmesh = defineCommand({
  id: "navmesh.show",
  title: "Show Navmesh in Every Mode",
  needsBrowser: true,
  checked: (editor) => editor.settings.get(alwaysShown),
  run({ editor }) {
    editor.settings.set(alwaysShown, !editor.settings.get(alwaysShown));
    editor.commandStateChanged.emit();
    editor.viewport.requestFrame();
  },
});
