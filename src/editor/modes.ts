import { defineExtensionPoint, type PluginContext } from "../plugin/index.ts";
import { commands, defineCommand } from "./commands.ts";
import type { Editor } from "./editor.ts";
import type { KeyInput } from "./input-events.ts";
import type { Hint, PointerHandler } from "./input-router.ts";
import { type KeyBinding, keyBindings } from "./keymap.ts";

/** The key context of the scene view. The active mode's own lies inside it. */
export const VIEWPORT_CONTEXT = "viewport";

/**
 * What the viewport's input means. The first one registered is where the editor starts. While it is active it
 * is offered presses before handles, the gizmo and selection, and the wheel before the camera too.
 */
export interface Mode extends Omit<PointerHandler, "layer"> {
  readonly title: string;
  readonly icon: string;
  /** The key that enters it. */
  readonly chord?: string;
  /** They hold only while it is active and the scene view, or its panel, has the focus. */
  readonly keys?: readonly Omit<KeyBinding, "context">[];
  /** These three are asked again when `editor.commandStateChanged` fires. This one replaces `hints`. */
  hintsNow?(editor: Editor): readonly Hint[] | undefined;
  /** A CSS cursor. */
  cursor?(editor: Editor): string | undefined;
  /** True while it works on something other than whole nodes, whose gizmo and handles would be in the way. */
  hidesNodeTools?(editor: Editor): boolean;
  /** If it returns a function, that is called on leaving, before `leave`. */
  enter?(editor: Editor): unknown;
  leave?(editor: Editor): void;
  /** Raw keys, ahead of the keymap, also during a drag that is not its own. Returns true to take the key. */
  keyDown?(editor: Editor, input: KeyInput): boolean;
  keyUp?(editor: Editor, input: KeyInput): void;
}

/** Both the command that enters a mode and its key context have this name. */
export function modeName({ id }: Pick<Mode, "id">): string {
  return `mode.${id}`;
}

function addCommandAndKeys(mode: Mode, context: PluginContext): void {
  const id = modeName(mode);
  context.add(
    commands,
    defineCommand({
      id,
      title: `${mode.title} Mode`,
      disabled: (editor) => editor.mode.whyUnavailable(mode),
      checked: (editor) => editor.mode.value === mode.id,
      run: ({ editor }) => editor.mode.set(mode.id),
    }),
  );
  if (mode.chord !== undefined) context.add(keyBindings, { chord: mode.chord, command: id });
  for (const binding of mode.keys ?? []) context.add(keyBindings, { ...binding, context: id });
}

export const modes = defineExtensionPoint<Mode>("modes", (mode) => mode.id, addCommandAndKeys);
