import { IconCubeUnfolded } from "@tabler/icons-react";
import { definePlugin } from "../../plugin/index.ts";
import { defineTool, icons, lazyPart, tools } from "../../ui/index.ts";
import { assetEditors } from "../tools/commands.ts";
import { Fracture } from "./fracture.ts";
import type { FractureSession } from "./fracture-session.ts";
import { fractureSchema } from "./schema.ts";

const windowOf = (name: "PreviewWindow" | "FieldsWindow") =>
  lazyPart(async () => ({ default: (await import("./fracture-windows.tsx"))[name] }));

const fractureTool = defineTool<FractureSession>({
  id: "fracture",
  title: "Fracture Editor",
  icon: "fracture",
  floating: { width: 940, height: 560 },
  preview: { camera: "orbit", floor: true },
  windows: [
    { id: "preview", Body: windowOf("PreviewWindow") },
    { id: "fields", title: "Fracture", side: "right", size: 340, Body: windowOf("FieldsWindow") },
  ],
  open: async (context) => (await import("./fracture-session.ts")).openFracture(context),
});

export const fractureEditor = definePlugin({
  id: "fracture/editor",
  requires: [fractureSchema.id, "asset-editor/editor"],
  activate(context) {
    context.add(icons, { name: "fracture", Svg: IconCubeUnfolded });
    context.add(tools, fractureTool);
    context.add(assetEditors, { type: Fracture.name, tool: fractureTool.id });
  },
});
