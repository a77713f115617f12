import { z } from "zod";
import {
  commands,
  defineCommand,
  idsArgument,
  keyBindings,
  menuItems,
  needsSelection,
  SNAP_TARGETS,
  type SnapSettings,
  targetsOf,
} from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { describeNodes, topmost } from "../../scene/index.ts";
import { dropToFloor } from "./drop-to-floor.ts";

const step = z.number().min(0.0001).max(100_000).optional();

export const setSnapping = defineCommand({
  id: "snap.set",
  title: "Set Snapping",
  unlisted: true,
  args: z.strictObject({
    enabled: z.boolean().optional(),
    target: z.enum(SNAP_TARGETS).optional(),
    alignToNormal: z.boolean().optional(),
    fromVertex: z.boolean().optional(),
    grid: step,
    pixels: step,
    angle: step,
    scale: step,
  }),
  checked: ({ snapping }, args) =>
    Object.entries(args).every(
      ([name, value]) => snapping.settings.value[name as keyof SnapSettings] === value,
    ),
  run({ editor }, args) {
    const { settings } = editor.snapping;
    const given = Object.entries(args).filter(([, value]) => value !== undefined);
    settings.set({ ...settings.value, ...Object.fromEntries(given) });
    editor.commandStateChanged.emit();
    return { ...settings.value };
  },
});

export const toggleSnapping = defineCommand({
  id: "snap.toggle",
  title: "Snap",
  checked: ({ snapping }) => snapping.settings.value.enabled,
  run: ({ editor }) => editor.run(setSnapping.id, { enabled: !editor.snapping.settings.value.enabled }),
});

const drop = defineCommand({
  id: "node.drop",
  title: "Drop to Floor",
  args: z.strictObject({ ids: idsArgument }),
  disabled: needsSelection,
  run({ editor, tab }, { ids }) {
    const { scene, document } = tab;
    const roots = topmost(targetsOf(tab, ids).filter((node) => !node.hidden && !scene.isLocked(node)));
    const { revision } = document.history;
    document.transact(`Drop ${describeNodes(roots)}`, (transaction) =>
      dropToFloor(transaction, scene, roots),
    );
    if (document.history.revision !== revision) return;
    editor.remarked.emit(
      `Drop to Floor: ${roots.length > 0 ? "There is no further to fall" : "Hidden and locked nodes stay"}`,
    );
  },
});

export const snappingCommands = definePlugin({
  id: "snapping/commands",
  activate(context) {
    context.add(commands, setSnapping, toggleSnapping, drop);
    context.add(keyBindings, { chord: "Y", command: toggleSnapping.id }, { chord: "End", command: drop.id });
    for (const menu of ["edit", "viewport", "node"]) {
      context.add(menuItems, { menu, group: "3 nodes", command: drop.id, icon: "drop" });
    }
  },
});
