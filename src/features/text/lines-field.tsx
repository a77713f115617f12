import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import type { FieldEditorProps, LiveEdit } from "../../ui/index.ts";
import "./text.css";

/** Text of several lines, which shows in the scene as it is typed, and is one undo step. */
export function LinesField({ label, value, mixed, pin }: FieldEditorProps): ReactNode {
  const edit = useRef<LiveEdit>(undefined);
  const end = (how: "commit" | "cancel"): void => {
    if (edit.current?.isOpen) edit.current[how]();
    edit.current = undefined;
  };
  // biome-ignore lint/correctness/useExhaustiveDependencies: it reads only a ref
  useEffect(() => () => end("commit"), []);
  const type = (text: string): void => {
    if (!edit.current?.isOpen) edit.current = pin().begin();
    edit.current.update(() => text);
  };
  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    if (event.key === "Escape") end("cancel");
    else if (event.ctrlKey || event.metaKey) end("commit");
  };
  return (
    <textarea
      className="text-field lines-field"
      aria-label={label}
      rows={2}
      placeholder={mixed[0] ? "Mixed" : ""}
      value={mixed[0] ? "" : String(value)}
      onChange={({ target }) => type(target.value)}
      onKeyDown={onKeyDown}
      onBlur={() => end("commit")}
    />
  );
}
