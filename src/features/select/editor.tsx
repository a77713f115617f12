import { IconBoxMultiple, IconStack2 } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { z } from "zod";
import {
  commands,
  defineCommand,
  type GeneratedItems,
  keyBindings,
  menuItems,
  overlays,
  pointerHandlers,
} from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { renderPasses } from "../../render/index.ts";
import { barItems, CommandButton, icons, lookOfNode, useCell, useEditor } from "../../ui/index.ts";
import { selectThrough } from "./box-selection.ts";
import { outlinePass, selectionMaskPass } from "./outline-passes.ts";
import { marqueeOverlay, selectHandler } from "./select-gesture.ts";

export { selectThrough } from "./box-selection.ts";
export { selectGesture } from "./select-gesture.ts";

const toggleThrough = defineCommand({
  id: "selection.through",
  title: "Select Through",
  args: z.strictObject({ on: z.boolean().optional() }),
  disabled: ({ tab }) => (tab.scene.is2d ? "A box in 2D always does" : undefined),
  checked: (editor) => editor.service(selectThrough).value,
  run({ editor }, { on }) {
    const setting = editor.service(selectThrough);
    setting.set(on ?? !setting.value);
  },
});

const underCursor: GeneratedItems = {
  id: "under-cursor",
  menu: "under-cursor",
  group: "",
  generate: (editor, { at }) =>
    (at ? editor.picker.all(at) : []).map(({ node }) => ({
      command: "selection.set",
      args: { ids: [node.id] },
      label: node.label,
      icon: lookOfNode(editor.tab.scene, node).icon,
    })),
};

/** A box in 2D takes what it encloses, covered or not. */
function ThroughButton(): ReactNode {
  const editor = useEditor();
  if (useCell(editor.tabs.active).scene.is2d) return null;
  return (
    <CommandButton
      command={toggleThrough.id}
      icon="through"
      label="Select Through"
      title="Let a box also take nodes that are behind others"
    />
  );
}

export const selectEditor = definePlugin({
  id: "select/editor",
  requires: ["select/commands"],
  activate(context) {
    context.add(pointerHandlers, selectHandler);
    context.add(overlays, marqueeOverlay);
    context.add(renderPasses, selectionMaskPass, outlinePass);
    context.add(commands, toggleThrough);
    context.add(keyBindings, { chord: "Alt+X", command: toggleThrough.id });
    context.add(icons, { name: "through", Svg: IconBoxMultiple }, { name: "layers", Svg: IconStack2 });
    context.add(barItems, { id: "select-through", bar: "viewport", Body: ThroughButton });
    context.add(
      menuItems,
      { menu: "edit", group: "5 select", command: toggleThrough.id, icon: "through" },
      {
        menu: "viewport",
        group: "1 create",
        submenu: "under-cursor",
        label: "Select Under Cursor",
        icon: "layers",
      },
      underCursor,
    );
  },
});
