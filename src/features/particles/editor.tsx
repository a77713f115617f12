import { IconSparkles } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { resourceTypeOfPath, titleCase } from "../../document/index.ts";
import {
  commands,
  defineCommand,
  type Glyph,
  type MenuItem,
  menuItems,
  nodeIcons,
  OVERLAY_COLORS,
  overlays,
  whileEditing,
} from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import {
  CommandButton,
  defineTool,
  docking,
  icons,
  inspectorRows,
  type LayoutPreset,
  layoutPresets,
  lazyPart,
  panels,
  type Thumbnailer,
  thumbnailers,
  tools,
} from "../../ui/index.ts";
import { assetEditors } from "../tools/commands.ts";
import type { EffectSession } from "./effect-session.ts";
import { emitterOverlay } from "./emitter-overlay.ts";
import { PRESET_NAMES } from "./presets.ts";
import { rehearser } from "./rehearser.ts";
import { ParticleEffect, Particles } from "./schema.ts";

const SPARKLE: Glyph = {
  color: OVERLAY_COLORS.clay,
  rows: [
    "...#....+",
    "...#.....",
    "..###....",
    "###+###..",
    "..###....",
    "...#...#.",
    "...#..#+#",
    "+......#.",
  ],
};

const TimelinePanel = lazyPart(async () => ({ default: (await import("./scene-panels.tsx")).TimelinePanel }));
const PropertiesPanel = lazyPart(async () => ({
  default: (await import("./scene-panels.tsx")).PropertiesPanel,
}));
const windowOf = (name: "PreviewWindow" | "TimelineWindow" | "PropertiesWindow") =>
  lazyPart(async () => ({ default: (await import("./tool-windows.tsx"))[name] }));

const effectTool = defineTool<EffectSession>({
  id: "particle-effect",
  title: "Particle Editor",
  icon: "particles",
  floating: { width: 1100, height: 760 },
  preview: { camera: "orbit", floor: true },
  windows: [
    { id: "preview", Body: windowOf("PreviewWindow") },
    { id: "properties", title: "Properties", side: "right", size: 320, Body: windowOf("PropertiesWindow") },
    {
      id: "timeline",
      title: "Timeline",
      side: "below",
      of: "preview",
      size: 260,
      Body: windowOf("TimelineWindow"),
    },
  ],
  open: async (context) => (await import("./effect-session.ts")).openEffect(context),
});

const effectPictures: Thumbnailer = {
  id: "particle-effects",
  accepts: ({ registry }, path) => resourceTypeOfPath(registry, path)?.name === ParticleEffect.name,
  render: async (...given) => (await import("./thumbnail.ts")).photographEffect(...given),
};

const VFX: LayoutPreset = {
  id: "vfx",
  title: "VFX",
  panels: [
    { panel: "scene" },
    { panel: "game", side: "within", of: "scene" },
    { panel: "hierarchy", side: "left", of: "scene", size: 220 },
    { panel: "particle-timeline", side: "below", size: 290 },
    { panel: "assets", side: "within", of: "particle-timeline" },
    { panel: "console", side: "within", of: "particle-timeline" },
    { panel: "particle-properties", side: "right", size: 320 },
    { panel: "inspector", side: "within", of: "particle-properties" },
  ],
};

const showTimeline = defineCommand({
  id: "particles.edit",
  title: "Edit Particles in the Timeline",
  needsBrowser: true,
  run({ editor }) {
    for (const id of ["particle-properties", "particle-timeline"]) editor.service(docking).show(id);
  },
});

function EditButton(): ReactNode {
  return <CommandButton command={showTimeline.id} icon="particles" label="Edit in Timeline" />;
}

const createItems: MenuItem[] = [
  { menu: "create", group: "5 audio", submenu: "create-particles", label: "Particles", icon: "particles" },
  ...PRESET_NAMES.map(
    (preset): MenuItem => ({
      menu: "create-particles",
      group: preset === "basic" ? "1" : "2",
      label: titleCase(preset),
      command: "particles.add",
      args: ({ point, node }) => ({ preset, at: point, parent: node }),
    }),
  ),
];

export const particleEditor = definePlugin({
  id: "particles/editor",
  requires: ["particles/commands", "particles/draw", "asset-editor/editor", "thumbnails/editor"],
  activate(context) {
    context.add(icons, { name: "particles", Svg: IconSparkles });
    context.add(nodeIcons, { component: Particles.name, glyph: SPARKLE });
    context.add(overlays, emitterOverlay);
    context.add(commands, showTimeline);
    context.add(menuItems, ...createItems);
    context.add(inspectorRows, { id: "particle-timeline", component: Particles.name, Body: EditButton });
    context.add(tools, effectTool);
    context.add(assetEditors, { type: ParticleEffect.name, tool: effectTool.id });
    const shared = { icon: "particles", hidden: true };
    context.add(
      panels,
      { ...shared, id: "particle-timeline", title: "Particle Timeline", area: "bottom", Body: TimelinePanel },
      { ...shared, id: "particle-properties", title: "Particles", area: "right", Body: PropertiesPanel },
    );
    context.add(thumbnailers, effectPictures);
    context.add(layoutPresets, VFX);
    whileEditing(context, (editor) => editor.service(rehearser).start());
  },
});
