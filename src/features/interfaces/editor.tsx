import { IconLayoutDashboard } from "@tabler/icons-react";
import { menuItems } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { defineTool, icons, lazyPart, tools } from "../../ui/index.ts";
import { createMenuItem } from "../nodes/commands.ts";
import { TextWindow } from "../text-editor/editor.tsx";
import { assetEditors, assetKinds } from "../tools/commands.ts";
import { type InterfaceSession, openInterface } from "./interface-session.ts";
import { INTERFACE_SUFFIX, interfaceSchema } from "./schema.ts";

const Preview = lazyPart(async () => ({ default: (await import("./preview-window.tsx")).PreviewWindow }));

const interfaceTool = defineTool<InterfaceSession>({
  id: "interface",
  title: "Interface Editor",
  icon: "interface",
  floating: { width: 1080, height: 540 },
  windows: [
    { id: "text", Body: TextWindow },
    { id: "preview", title: "Preview", side: "right", size: 540, Body: Preview },
  ],
  open: ({ editor, path, signal }) => openInterface(editor, path, signal),
});

export const interfaceEditor = definePlugin({
  id: "interfaces/editor",
  requires: [interfaceSchema.id, "text-editor/editor", "nodes/commands"],
  activate(context) {
    context.add(icons, { name: "interface", Svg: IconLayoutDashboard });
    context.add(tools, interfaceTool);
    context.add(assetKinds, { name: "Interface", extensions: [INTERFACE_SUFFIX] });
    context.add(assetEditors, { type: "Interface", tool: interfaceTool.id });
    context.add(
      menuItems,
      createMenuItem("8 text", "interface", { name: "Interface", components: { Interface: {} } }),
    );
  },
});
