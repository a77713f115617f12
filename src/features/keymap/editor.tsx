import { IconKeyboard } from "@tabler/icons-react";
import { menuItems } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { defineTool, icons, tools } from "../../ui/index.ts";
import "./keymap.css";
import { KeymapWindow } from "./keymap-window.tsx";

const keymapTool = defineTool({
  id: "keymap",
  title: "Keymap",
  icon: "keyboard",
  single: true,
  floating: { width: 760, height: 520 },
  windows: [{ id: "keys", Body: KeymapWindow }],
});

export const keymapEditor = definePlugin({
  id: "keymap/editor",
  requires: ["keymap/commands", "tools/editor"],
  activate(context) {
    context.add(icons, { name: "keyboard", Svg: IconKeyboard });
    context.add(tools, keymapTool);
    const item = { command: "tool.open", args: { id: keymapTool.id }, icon: "keyboard" };
    context.add(
      menuItems,
      { ...item, menu: "edit", group: "9 preferences", label: "Keymap…" },
      { ...item, menu: "help", group: "1 find", label: "Keys" },
    );
  },
});
