import { amenders, commands, menuItems, overlays, pointerHandlers } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { gltfSceneWriters } from "../../project/index.ts";
import { addBrushMode, brushCommands } from "../brush/commands.ts";
import { gizmoSubjects } from "../gizmo/commands.ts";
import { deleteSelected, foliageMode, isSelecting } from "./foliage-mode.ts";
import { groundFollower } from "./follow-ground.ts";
import { foliageWriter } from "./gltf-foliage.ts";
import { addKind, canBePlanted, count, removeKind } from "./palette-commands.ts";
import { plantSubject } from "./plant-subject.ts";
import { foliageSchema } from "./schema.ts";
import { plantPicker, selectionOverlay } from "./select-tool.ts";

export const foliageCommands = definePlugin({
  id: "foliage/commands",
  requires: [foliageSchema.id, brushCommands.id],
  activate(context) {
    context.add(commands, addKind, removeKind, count, deleteSelected);
    addBrushMode(context, foliageMode);
    context.add(pointerHandlers, plantPicker(isSelecting));
    context.add(overlays, selectionOverlay(isSelecting));
    context.add(gizmoSubjects, {
      id: "foliage",
      isOn: isSelecting,
      subject: (editor) => (isSelecting(editor) ? plantSubject(editor) : undefined),
    });
    context.add(amenders, groundFollower);
    context.add(gltfSceneWriters, foliageWriter);
    context.add(menuItems, {
      menu: "asset",
      group: "1 use",
      label: "Add to Foliage Palette",
      icon: "foliage",
      command: addKind.id,
      args: ({ path }) => ({ path }),
      shown: (editor, { path = "" }) => !editor.tab.scene.is2d && canBePlanted(editor, path),
    });
  },
});
