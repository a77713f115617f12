import {
  type Glyph,
  handleProviders,
  menuItems,
  nodeIcons,
  OVERLAY_COLORS,
  overlays,
} from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { defineTool, tools } from "../../ui/index.ts";
import { AssetForm, AssetSession, assetEditorBase, resourceStore } from "../asset-editor/editor.tsx";
import { createMenuItem } from "../nodes/commands.ts";
import { assetEditors } from "../tools/commands.ts";
import { colliderHandles } from "./collider-handles.ts";
import { colliderLines } from "./collider-outline.ts";
import { settingsOf } from "./collider-settings.ts";
import { physicsOverlay } from "./overlay.ts";
import { Collider, Collider2D, PhysicsMaterial, physicsSchema } from "./schema.ts";

const TRIGGER_GLYPH: Glyph = {
  color: OVERLAY_COLORS.accent,
  rows: [
    "##.###.##",
    "#....+..#",
    "....++...",
    "#..++...#",
    "#.+++++.#",
    "#...++..#",
    "...++....",
    "#..+....#",
    "##.###.##",
  ],
};

const materialTool = defineTool<AssetSession>({
  id: "physics-material",
  title: "Physics Material Editor",
  icon: "material",
  floating: { width: 380, height: 260 },
  windows: [{ id: "fields", title: "Physics Material", Body: AssetForm }],
  open: (context) => AssetSession.open(context, resourceStore(context.editor)),
});

export const physicsEditor = definePlugin({
  id: "physics/editor",
  requires: [physicsSchema.id, assetEditorBase.id, "nodes/commands"],
  activate(context) {
    context.add(tools, materialTool);
    context.add(assetEditors, { type: PhysicsMaterial.name, tool: materialTool.id });
    context.add(overlays, physicsOverlay);
    for (const type of [Collider, Collider2D]) {
      context.add(handleProviders, colliderHandles(type));
      context.add(nodeIcons, {
        component: type.name,
        glyph: TRIGGER_GLYPH,
        shownFor: (node) => node.parts.length === 0 && settingsOf(node)?.trigger === true,
        outline: (node) => colliderLines(node).flat(),
      });
    }
    context.add(
      menuItems,
      createMenuItem("6 physics", "focus", {
        name: "Trigger",
        components: { Collider: { shape: "box", size: [2, 2, 2], trigger: true } },
      }),
      createMenuItem("6 physics", "focus", {
        name: "Trigger 2D",
        components: { Collider2D: { shape: "rectangle", size: [64, 64], trigger: true } },
      }),
    );
  },
});
