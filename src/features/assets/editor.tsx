import { IconFilter, IconLayoutGrid, IconList, IconWaveSine } from "@tabler/icons-react";
import { commands, defineCommand, type Editor, keyBindings, menuItems } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { icons, panels, shellLayers } from "../../ui/index.ts";
import { assetBrowser } from "./asset-browser.ts";
import * as assetCommands from "./asset-commands.ts";
import { assetMenuItems } from "./asset-menus.ts";
import "./assets.css";
import { AssetsPanel } from "./assets-panel.tsx";
import { FileDrop } from "./file-drop.tsx";
import { importIncoming } from "./incoming-files.ts";

function chooseFiles(editor: Editor): void {
  const current = editor.service(assetBrowser).current.value;
  const folder = current.startsWith("assets/") ? current : undefined;
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.addEventListener("change", () => void importIncoming(editor, [...(input.files ?? [])], folder));
  input.click();
}

const chooseImport = defineCommand({
  id: "asset.chooseFiles",
  title: "Import…",
  run: ({ editor }) => chooseFiles(editor),
});

export const assetsEditor = definePlugin({
  id: "assets/editor",
  requires: ["tools/commands", "import/commands", "asset-files/commands"],
  activate(context) {
    context.add(panels, { id: "assets", title: "Assets", icon: "folder", area: "bottom", Body: AssetsPanel });
    context.add(shellLayers, { id: "file drop", Body: FileDrop });
    context.add(commands, chooseImport, ...Object.values(assetCommands));
    const drawings = {
      filter: IconFilter,
      "as-grid": IconLayoutGrid,
      "as-list": IconList,
      audio: IconWaveSine,
    };
    for (const [name, Svg] of Object.entries(drawings)) context.add(icons, { name, Svg });
    context.add(
      keyBindings,
      { chord: "Delete", command: assetCommands.deleteSelected.id, context: "assets" },
      { chord: "F2", command: assetCommands.renameSelected.id, context: "assets" },
      { chord: "Mod+D", command: assetCommands.duplicateSelected.id, context: "assets" },
    );
    context.add(menuItems, ...assetMenuItems);
    context.add(menuItems, { menu: "file", group: "3 import", command: chooseImport.id, icon: "import" });
  },
});
