import { type ReactNode, useEffect } from "react";
import { commands, keyBindings, menuItems } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { barItems, layoutPresets, MenuButton, namedLayouts, tabCommands, useEditor } from "../../ui/index.ts";
import { layoutCommands, layoutMenuItems } from "./layout-commands.ts";
import { panelCommands, panelMenuItems } from "./panel-commands.ts";

function LayoutButton(): ReactNode {
  const editor = useEditor();
  useEffect(() => {
    editor
      .service(namedLayouts)
      .read()
      .catch((error: unknown) => editor.log.failure(error));
  }, [editor]);
  return <MenuButton menu="layout" label="Layout" icon="layout" />;
}

export const layoutEditor = definePlugin({
  id: "layouts/editor",
  activate(context) {
    context.add(commands, ...panelCommands, ...layoutCommands);
    context.add(menuItems, ...panelMenuItems, ...layoutMenuItems);
    context.add(keyBindings, { chord: "Shift+Space", command: "panel.maximise" });
    context.add(tabCommands, { gesture: "maximise", command: "panel.maximise" });
    context.add(barItems, { id: "layout", bar: "menu-end", Body: LayoutButton });
    context.add(
      layoutPresets,
      {
        id: "wide",
        title: "Wide View",
        panels: [
          { panel: "scene" },
          { panel: "hierarchy", side: "right", size: 320 },
          { panel: "inspector", side: "below", of: "hierarchy" },
        ],
      },
      {
        id: "dressing",
        title: "Set Dressing",
        panels: [
          { panel: "scene" },
          { panel: "assets", side: "left", size: 480 },
          { panel: "console", side: "within", of: "assets" },
          { panel: "hierarchy", side: "right", size: 320 },
          { panel: "inspector", side: "below", of: "hierarchy" },
        ],
      },
    );
  },
});
