import { IconBoxModel } from "@tabler/icons-react";
import {
  type Glyph,
  handleProviders,
  menuItems,
  nodeIcons,
  OVERLAY_COLORS,
  overlayFilters,
  overlays,
} from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { renderPasses } from "../../render/index.ts";
import { defineTool, icons, tools } from "../../ui/index.ts";
import { AssetForm, AssetSession, assetEditorBase, resourceStore } from "../asset-editor/editor.tsx";
import { createMenuItem } from "../nodes/commands.ts";
import { assetEditors } from "../tools/commands.ts";
import { type ViewMode, viewModeEditor, viewModeItem, viewModes } from "../view-modes/editor.tsx";
import { colliderHandles } from "./collider-handles.ts";
import { colliderLines } from "./collider-outline.ts";
import { settingsOf } from "./collider-settings.ts";
import { BACKDROP_ALONE, colliderPass } from "./collider-view.ts";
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

const COLLIDER_VIEW: ViewMode = {
  id: "colliders",
  title: "Colliders",
  icon: "view-colliders",
  look: BACKDROP_ALONE,
  pass: colliderPass.id,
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
    context.add(overlayFilters, { id: "colliders", title: "Colliders and Joints" });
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

export const colliderViewEditor = definePlugin({
  id: "physics/view",
  requires: [physicsSchema.id, viewModeEditor.id],
  activate(context) {
    context.add(renderPasses, colliderPass);
    context.add(viewModes, COLLIDER_VIEW);
    context.add(icons, { name: COLLIDER_VIEW.icon, Svg: IconBoxModel });
    context.add(menuItems, viewModeItem(COLLIDER_VIEW));
  },
});
