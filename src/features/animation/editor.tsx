import {
  IconEaseInOut,
  IconKeyframeFilled,
  IconKeyframes,
  IconListDetails,
  IconPlayerRecordFilled,
  IconSchema,
} from "@tabler/icons-react";
import type { ComponentType, ReactNode } from "react";
import { z } from "zod";
import { isInlineReference } from "../../document/index.ts";
import { commands, defineCommand, menuItems, whileEditing } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import {
  CommandButton,
  defineTool,
  docking,
  fieldEditors,
  icons,
  inspectorRows,
  type LayoutPreset,
  layoutPresets,
  lazyPart,
  panels,
  type ToolWindowProps,
  tools,
} from "../../ui/index.ts";
import { assetEditors } from "../tools/commands.ts";
import { AnimationGraph, Animator, animatorOf } from "./animator.ts";
import { AnimationClip } from "./clip.ts";
import type { GraphSession } from "./graph-session.ts";
import { liveStates } from "./live-states.ts";
import { nameEditors } from "./name-editors.tsx";

const PANEL = "animation";

const ICONS = {
  clip: IconKeyframes,
  "animation-graph": IconSchema,
  "key-frame": IconKeyframeFilled,
  record: IconPlayerRecordFilled,
  "dope-sheet": IconListDetails,
  curves: IconEaseInOut,
};

const Panel = lazyPart(async () => ({ default: (await import("./animation-panel.tsx")).AnimationPanel }));

/** It comes with the first session, so it is there before any window is shown. */
let LoadedWindow: ComponentType<ToolWindowProps<GraphSession>>;

const graphTool = defineTool<GraphSession>({
  id: "animation-graph",
  title: "Animation Graph",
  icon: "animation-graph",
  beside: PANEL,
  windows: [{ id: "graph", Body: (props): ReactNode => <LoadedWindow {...props} /> }],
  async open(context) {
    const { GraphSession, GraphWindow } = await import("./graph-window.tsx");
    LoadedWindow = GraphWindow;
    return GraphSession.start(context);
  },
});

/** A clip's tracks mean something only below a node, so its file opens on one that plays it. */
const showPanel = defineCommand({
  id: "animation.edit",
  title: "Show the Animation Panel",
  needsBrowser: true,
  args: z.strictObject({ path: z.string().optional() }),
  async run({ editor, tab: { scene, selection } }, { path }) {
    if (path === undefined) return editor.service(docking).show(PANEL);
    for (const node of scene.withComponent(Animator.name)) {
      for (const [clip, reference] of Object.entries(animatorOf(node).clips)) {
        if (
          !reference ||
          isInlineReference(reference) ||
          (await editor.project.ids.resolve(reference)) !== path
        )
          continue;
        selection.set([node]);
        editor.service(docking).show(PANEL);
        return editor.run("animation.open", { id: node.id, clip });
      }
    }
    editor.remarked.emit(
      "To edit this clip's keys, add it to the Clips of a node's Animator and open it again.",
    );
    return editor.run("tool.open", { id: "resource", path });
  },
});

const LAYOUT: LayoutPreset = {
  id: "animation",
  title: "Animation",
  panels: [
    { panel: "scene" },
    { panel: "game", side: "within", of: "scene" },
    { panel: "hierarchy", side: "left", of: "scene", size: 260 },
    { panel: PANEL, side: "below", size: 290 },
    { panel: "assets", side: "within", of: PANEL },
    { panel: "console", side: "within", of: PANEL },
    { panel: "inspector", side: "right", size: 320 },
  ],
};

function EditButton(): ReactNode {
  return <CommandButton command={showPanel.id} icon="clip" label="Edit Clips" />;
}

export const animationEditor = definePlugin({
  id: "animation/editor",
  requires: ["animation/commands", "graph/editor", "asset-editor/editor", "simulate/commands"],
  activate(context) {
    context.add(icons, ...Object.entries(ICONS).map(([name, Svg]) => ({ name, Svg })));
    context.add(commands, showPanel);
    context.add(panels, {
      id: PANEL,
      title: "Animation",
      icon: "clip",
      area: "bottom",
      hidden: true,
      Body: Panel,
    });
    context.add(layoutPresets, LAYOUT);
    context.add(fieldEditors, ...nameEditors);
    context.add(inspectorRows, { id: "animation", component: Animator.name, Body: EditButton });
    context.add(tools, graphTool);
    context.add(
      assetEditors,
      { type: AnimationGraph.name, tool: graphTool.id },
      { type: AnimationClip.name, command: showPanel.id },
    );
    context.add(
      menuItems,
      { menu: "node", group: "4 scope", command: showPanel.id, label: "Animate", icon: "clip" },
      { menu: "clip", group: "1", command: "animation.newClip", label: "New Clip", icon: "plus" },
      { menu: "clip", group: "2", command: "animation.renameClip", icon: "rename" },
      { menu: "clip", group: "2", command: "animation.deleteClip", icon: "trash" },
    );
    whileEditing(context, (editor) => editor.service(liveStates).start());
  },
});
