import { z } from "zod";
import {
  commands,
  defineCommand,
  idsArgument,
  needsSelection,
  type PinnedGizmo,
  type SceneTab,
  targetsOf,
} from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { gizmoState, PIVOTS, SPACES, TOOLS } from "./gizmo-state.ts";

export type { Axes, Pivot } from "./gizmo-state.ts";
export { type GizmoSubject, gizmoSubjects, type WorldChange } from "./subjects.ts";
export { gizmoState };

export const setTool = defineCommand({
  id: "gizmo.tool",
  title: "Choose Tool",
  args: z.strictObject({ tool: z.enum(TOOLS) }),
  checked: (editor, { tool }) => editor.service(gizmoState).tool.value === tool,
  run: ({ editor }, { tool }) => editor.service(gizmoState).tool.set(tool),
});

export const setPivot = defineCommand({
  id: "gizmo.pivot",
  title: "Choose Pivot",
  args: z.strictObject({ mode: z.enum(PIVOTS) }),
  checked: (editor, { mode }) => editor.service(gizmoState).pivot.value === mode,
  run: ({ editor }, { mode }) => editor.service(gizmoState).pivot.set(mode),
});

export const setSpace = defineCommand({
  id: "gizmo.space",
  title: "Switch Global and Local",
  args: z.strictObject({ space: z.enum(SPACES).optional() }),
  checked: (editor, { space }) => editor.service(gizmoState).space.value === space,
  run({ editor }, args) {
    const { space, spaces } = editor.service(gizmoState);
    space.set(args.space ?? spaces[spaces.indexOf(space.value) + 1] ?? "global");
  },
});

const pinnedIds = new WeakMap<SceneTab, ReadonlySet<string>>();

/** The move gizmos that a person has pinned. */
export const personalPins: PinnedGizmo = {
  id: "gizmo/pins",
  tool: "move",
  nodes: (tab) => [...(pinnedIds.get(tab) ?? [])].flatMap((id) => tab.scene.node(id) ?? []),
};

function allPinned(tab: SceneTab, nodes: readonly { readonly id: string }[]): boolean {
  return nodes.length > 0 && nodes.every(({ id }) => pinnedIds.get(tab)?.has(id));
}

export const togglePin = defineCommand({
  id: "gizmo.pin",
  title: "Pin Gizmo",
  args: z.strictObject({ ids: idsArgument }),
  disabled: (editor) =>
    needsSelection(editor) ??
    (editor.tab.selection.nodes.length > 32 ? "Select at most 32 nodes" : undefined),
  checked: ({ tab }) => allPinned(tab, tab.selection.nodes),
  run({ editor, tab }, { ids }) {
    const nodes = targetsOf(tab, ids);
    const pinned = new Set(pinnedIds.get(tab));
    const unpin = allPinned(tab, nodes);
    for (const { id } of nodes) {
      if (unpin) pinned.delete(id);
      else pinned.add(id);
    }
    pinnedIds.set(tab, pinned);
    editor.commandStateChanged.emit();
    editor.viewport.requestFrame();
  },
});

export const gizmoCommands = definePlugin({
  id: "gizmo/commands",
  activate: (context) => context.add(commands, setTool, setPivot, setSpace, togglePin),
});
