import { IconArrowDown, IconArrowUp, IconSettings } from "@tabler/icons-react";
import { menuItems } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { defineTool, icons, tools } from "../../ui/index.ts";
import "./project-settings.css";
import { SettingsWindow } from "./settings-window.tsx";

const settingsTool = defineTool({
  id: "project-settings",
  title: "Project Settings",
  icon: "settings",
  single: true,
  floating: { width: 600, height: 520 },
  windows: [{ id: "settings", Body: SettingsWindow }],
});

export const projectSettingsEditor = definePlugin({
  id: "project-settings/editor",
  requires: ["project-settings/commands", "tools/editor"],
  activate(context) {
    context.add(
      icons,
      { name: "settings", Svg: IconSettings },
      { name: "up", Svg: IconArrowUp },
      { name: "down", Svg: IconArrowDown },
    );
    context.add(tools, settingsTool);
    context.add(menuItems, {
      menu: "file",
      group: "8 project",
      command: "tool.open",
      args: { id: settingsTool.id },
      label: "Project Settings…",
      icon: "settings",
    });
  },
});
