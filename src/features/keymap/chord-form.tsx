import { type KeyboardEvent, type ReactNode, useState } from "react";
import { actionKey, bindableChord, chordOf, type KeyBinding, listActions } from "../../editor/index.ts";
import { messageOf } from "../../plugin/index.ts";
import { Button, chordLabel, keyInputOf, useEditor } from "../../ui/index.ts";
import type { KeyRow } from "./key-rows.ts";

export interface ChordAnswer {
  readonly chord: string;
  /** The bindings that are to give the chord up. */
  readonly takenFrom: readonly KeyBinding[];
}

interface ChordFormProps {
  readonly row: KeyRow;
  answer(answer?: ChordAnswer): void;
}

const MODIFIER_KEYS = ["Control", "Shift", "Alt", "AltGraph", "Meta", "CapsLock", "Unidentified"];
/** With nothing held, these work the dialog. Enter can still be given by name. */
const DIALOG_KEYS = ["Escape", "Enter", "Tab", "Shift+Tab"];

function check(text: string): { chord?: string; problem?: string } {
  if (text.trim() === "") return {};
  try {
    return { chord: bindableChord(text) };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

export function ChordForm({ row, answer }: ChordFormProps): ReactNode {
  const editor = useEditor();
  const [text, setText] = useState("");
  const { chord, problem } = check(text);
  const rivals = chord === undefined ? [] : editor.keymap.rivalsOf(row.target, chord);
  const rivalTitles = listActions(editor)
    .filter(({ key }) => rivals.some((rival) => actionKey(rival) === key))
    .map(({ title }) => title);
  const record = (event: KeyboardEvent): void => {
    const pressed = chordOf(keyInputOf(event.nativeEvent));
    if (MODIFIER_KEYS.includes(event.key) || DIALOG_KEYS.includes(pressed)) return;
    event.preventDefault();
    setText(pressed.replace("Mod", chordLabel("Mod")));
  };
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (chord !== undefined) answer({ chord, takenFrom: rivals });
      }}
    >
      <div className="modal-body">
        <input
          className="text-field chord-recorder"
          aria-label="Press the keys"
          placeholder="Press the keys"
          value={chord === undefined ? text : chordLabel(chord)}
          readOnly
          data-first-focus
          onKeyDown={record}
        />
        <label className="modal-field">
          Or spell them out. The browser acts on Ctrl+N, T and W before this page can.
          <input
            className="text-field"
            aria-label="Chord as text"
            placeholder="Ctrl+Alt+G"
            value={text}
            spellCheck={false}
            aria-invalid={problem !== undefined}
            onChange={(event) => setText(event.target.value)}
          />
        </label>
        <p className="chord-verdict" role="alert" data-refused={problem !== undefined}>
          {problem ?? (rivals.length > 0 && `Conflict: it already runs ${rivalTitles.join(", ")}.`)}
        </p>
      </div>
      <div className="modal-buttons">
        <Button label="Cancel" onClick={() => answer()} />
        {chord !== undefined && rivals.length > 0 && (
          <Button label="Keep Both" onClick={() => answer({ chord, takenFrom: [] })} />
        )}
        <Button
          type="submit"
          label={rivals.length > 0 ? "Take It Over" : "Bind"}
          tone="primary"
          disabled={chord === undefined}
          data-tip={chord === undefined ? (problem ?? "Press the keys first") : undefined}
        />
      </div>
    </form>
  );
}
