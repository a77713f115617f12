import { type KeyboardEvent, type ReactNode, useState } from "react";
import { defineService } from "../../editor/index.ts";
import { useEditor } from "../../ui/index.ts";
import { PromptHistory } from "./prompt-history.ts";
import { promptSession } from "./prompt-session.ts";

const MOST_ROWS = 5;

const promptHistory = defineService(() => new PromptHistory());

export function Prompt({ onSubmit }: { onSubmit(): void }): ReactNode {
  const editor = useEditor();
  const history = editor.service(promptHistory);
  const [text, showText] = useState(history.text);
  const setText = (next: string): void => {
    history.text = next;
    showText(next);
  };
  const submit = (): void => {
    if (text.trim() === "") return;
    history.add(text);
    setText("");
    onSubmit();
    void editor.service(promptSession).submit(text);
  };
  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    const { key, shiftKey, currentTarget: field } = event;
    if (shiftKey || event.nativeEvent.isComposing) return;
    // In a text of several lines, the arrows move the caret until it reaches the first or the last.
    if (key === "ArrowUp" && !text.slice(0, field.selectionStart).includes("\n")) setText(history.step(-1));
    else if (key === "ArrowDown" && !text.slice(field.selectionEnd).includes("\n")) setText(history.step(1));
    else if (key === "Enter") submit();
    else if (key === "Escape") field.blur();
    else return;
    event.preventDefault();
  };
  return (
    <label className="console-prompt">
      <span aria-hidden>›</span>
      <textarea
        aria-label="Prompt"
        placeholder="JavaScript with plinth, or help, tree, cat"
        rows={Math.min(text.split("\n").length, MOST_ROWS)}
        wrap="off"
        spellCheck={false}
        autoComplete="off"
        autoCapitalize="off"
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={onKeyDown}
      />
    </label>
  );
}
