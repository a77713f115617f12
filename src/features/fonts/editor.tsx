import { IconTypography } from "@tabler/icons-react";
import { definePlugin } from "../../plugin/index.ts";
import { defineTool, icons, lazyPart, tools } from "../../ui/index.ts";
import { assetEditors, assetKinds } from "../tools/commands.ts";
import { type FontSession, openFont } from "./font-session.ts";
import { FONT_SUFFIXES, fontSchema } from "./schema.ts";

const fontTool = defineTool<FontSession>({
  id: "font",
  title: "Font Editor",
  icon: "font",
  floating: { width: 760, height: 480 },
  windows: [
    {
      id: "glyphs",
      Body: lazyPart(async () => ({ default: (await import("./font-window.tsx")).FontWindow })),
    },
  ],
  open: openFont,
});

export const fontEditor = definePlugin({
  id: "fonts/editor",
  requires: [fontSchema.id, "tools/editor", "inspector/editor"],
  activate(context) {
    context.add(icons, { name: "font", Svg: IconTypography });
    context.add(tools, fontTool);
    context.add(assetKinds, { name: "Font", extensions: FONT_SUFFIXES });
    context.add(assetEditors, { type: "Font", tool: fontTool.id });
  },
});
