import { z } from "zod";
import { clampToField } from "../../document/index.ts";
import {
  type Command,
  commands,
  defineCommand,
  type Editor,
  type Hint,
  type Mode,
  modes,
  overlays,
} from "../../editor/index.ts";
import {
  type Dispose,
  defineExtensionPoint,
  definePlugin,
  disposeAll,
  type PluginContext,
  UserError,
} from "../../plugin/index.ts";
import type { BrushMode, BrushTool } from "./brush-mode.ts";
import { ringOverlay } from "./brush-ring.ts";
import { BRUSH_FIELDS, brushOf } from "./brush-state.ts";
import { strokeCommand, toolNamed } from "./stroke-command.ts";
import { pressBrush } from "./stroke-gesture.ts";

export * from "./brush-mode.ts";
export * from "./brush-state.ts";
export { checkedValues } from "./stroke-command.ts";
export { IDLE_GESTURE } from "./stroke-gesture.ts";

const brushModes = defineExtensionPoint<BrushMode>("brush modes", (mode) => mode.id);

const RESIZE_FACTOR = 1.2;

function chordOfTool(mode: BrushMode, tool: BrushTool): string {
  return tool.chord ?? String(mode.tools.indexOf(tool) + 1);
}

function activeBrushMode(editor: Editor): BrushMode | undefined {
  return editor.registry.find(brushModes, editor.mode.value ?? "");
}

const resize = defineCommand({
  id: "brush.resize",
  title: "Resize the Brush",
  unlisted: true,
  needsBrowser: true,
  args: z.strictObject({ by: z.number().positive() }),
  run({ editor }, { by }) {
    const mode = activeBrushMode(editor);
    if (!mode) throw new UserError("This mode has no brush.");
    const { settings } = brushOf(editor, mode);
    const radius = clampToField(BRUSH_FIELDS.radius, Number((settings.value.radius * by).toPrecision(3)));
    settings.set({ ...settings.value, radius });
    editor.remarked.emit(`Brush radius ${radius} m`);
  },
});

function toolCommand(mode: BrushMode): Command {
  return defineCommand({
    id: `${mode.id}.tool`,
    title: `${mode.title} Tool`,
    unlisted: true,
    needsBrowser: true,
    needsRest: true,
    args: z.strictObject({ tool: z.string() }),
    checked: (editor, { tool }) => brushOf(editor, mode).tool.value.id === tool,
    run({ editor }, { tool }) {
      const chosen = toolNamed(mode, tool);
      editor.cancelGesture();
      editor.mode.set(mode.id);
      brushOf(editor, mode).tool.set(chosen);
    },
  });
}

function hintsOf(editor: Editor, mode: BrushMode): Hint[] {
  const { hint, invertedHint, uses, whyNot } = brushOf(editor, mode).tool.value;
  const reason = whyNot?.(editor);
  if (reason !== undefined) return [{ button: "left", text: reason }];
  return [
    { button: "left", text: hint },
    ...(invertedHint ? [{ keys: ["Shift"], button: "left", text: invertedHint } as const] : []),
    ...(uses === "nothing" ? [] : [{ keys: ["[", "]"], text: "Brush size" }]),
  ];
}

/** What keeps a tool from working comes and goes with edits, for which nobody asks for the hints again. */
function keepHintsFresh(editor: Editor, mode: BrushMode): Dispose {
  const { tool } = brushOf(editor, mode);
  let shown = tool.value.whyNot?.(editor);
  const check = (): void => {
    const reason = tool.value.whyNot?.(editor);
    if (reason === shown) return;
    shown = reason;
    editor.commandStateChanged.emit();
  };
  return disposeAll(
    ...[editor.statusChanged, editor.selectionChanged, tool].map((signal) => signal.subscribe(check)),
  );
}

function modeOf(mode: BrushMode): Mode {
  const { id, title, icon, chord, enter, keyDown, tools, keys = [] } = mode;
  return {
    id,
    title,
    icon,
    space: "3d",
    ...(chord && { chord }),
    enter(editor) {
      const [stop, leave] = [keepHintsFresh(editor, mode), enter?.(editor)];
      return typeof leave === "function" ? disposeAll(stop, leave as Dispose) : stop;
    },
    ...(keyDown && { keyDown }),
    keys: [
      ...tools.map((tool) => ({
        chord: chordOfTool(mode, tool),
        command: `${id}.tool`,
        args: { tool: tool.id },
        label: `${title}: ${tool.title}`,
      })),
      { chord: "[", command: resize.id, args: { by: 1 / RESIZE_FACTOR }, label: `${title}: Smaller Brush` },
      { chord: "]", command: resize.id, args: { by: RESIZE_FACTOR }, label: `${title}: Larger Brush` },
      ...keys,
    ],
    hintsNow: (editor) => hintsOf(editor, mode),
    cursor: (editor) => (brushOf(editor, mode).tool.value.begin ? "crosshair" : undefined),
    hidesNodeTools: () => true,
    hover(editor) {
      editor.viewport.requestFrame();
      return false;
    },
    press: (editor, input) => pressBrush(editor, mode, input),
  };
}

/** Adds a mode with its ring, its keys, and the commands `<id>.tool` and `<id>.stroke`. */
export function addBrushMode(context: PluginContext, mode: BrushMode): void {
  context.add(brushModes, mode);
  context.add(commands, toolCommand(mode), strokeCommand(mode));
  context.add(overlays, ringOverlay(mode));
  context.add(modes, modeOf(mode));
}

export const brushCommands = definePlugin({
  id: "brush/commands",
  activate: (context) => context.add(commands, resize),
});
