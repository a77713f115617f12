import type { ReactNode } from "react";
import { commands } from "../editor/index.ts";
import { Button } from "./button.tsx";
import { useEditor } from "./editor-context.ts";
import { useContributions, useDerived } from "./subscriptions.ts";

export interface CommandState {
  readonly title: string;
  readonly shortcut: string | undefined;
  /** Why it can't be run now. */
  readonly disabled: string | undefined;
  readonly checked: boolean | undefined;
}

/** What a control for a command shows. Undefined if no plugin offers the command. */
export function useCommandState(id: string, args: object | undefined): CommandState | undefined {
  const editor = useEditor();
  const command = useContributions(commands).find((other) => other.id === id);
  const { sceneChanged, selectionChanged, statusChanged, cameraChanged, commandStateChanged, mode } = editor;
  const signals = [
    sceneChanged,
    selectionChanged,
    statusChanged,
    cameraChanged,
    editor.scopesChanged,
    commandStateChanged,
    mode,
  ];
  const disabled = useDerived(signals, () => command && editor.whyDisabled(command));
  const checked = useDerived(signals, () => command?.checked?.(editor, args ?? {}));
  const shortcut = useDerived([editor.keymap.changed], () => editor.keymap.chordFor(id, args));
  return command && { title: command.title, shortcut, disabled, checked };
}

interface CommandButtonProps {
  readonly command: string;
  readonly args?: object;
  readonly icon?: string;
  readonly label?: string;
  /** The tooltip. The command's title if left out. */
  readonly title?: string;
  readonly tone?: "quiet";
}

export function CommandButton({ command, args, icon, label, title, tone }: CommandButtonProps): ReactNode {
  const editor = useEditor();
  const state = useCommandState(command, args);
  if (!state) return null;
  return (
    <Button
      icon={icon}
      label={label ?? (icon ? undefined : (title ?? state.title))}
      title={title ?? state.title}
      tone={tone}
      data-tip-keys={state.shortcut}
      data-tip-note={state.disabled}
      aria-pressed={state.checked}
      // Not `disabled`: the button has to stay within reach to say why.
      aria-disabled={state.disabled === undefined ? undefined : true}
      onClick={() => void editor.invoke(command, args)}
    />
  );
}
