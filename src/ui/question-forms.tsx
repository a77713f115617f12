import { type FocusEvent, type KeyboardEvent, type ReactNode, useId, useState } from "react";
import type { Choice, Dialogs } from "../editor/index.ts";
import { Button } from "./button.tsx";
import { SearchField } from "./search-field.tsx";

interface FormProps<Question, Answer = string> {
  readonly question: Question;
  answer(value: Answer | undefined): void;
}

export function ChoiceForm<T extends string>({
  question: { message, choices },
  answer,
}: FormProps<{ readonly message: string; readonly choices: readonly Choice<T>[] }, T>): ReactNode {
  const primary = choices.find((choice) => choice.tone === "primary");
  return (
    <>
      <p className="modal-body markable">{message}</p>
      <div className="modal-buttons">
        <Button
          label="Cancel"
          data-first-focus={primary ? undefined : true}
          onClick={() => answer(undefined)}
        />
        {choices.map((choice) => (
          <Button
            key={choice.id}
            label={choice.label}
            tone={choice.tone}
            data-first-focus={choice === primary ? true : undefined}
            onClick={() => answer(choice.id)}
          />
        ))}
      </div>
    </>
  );
}

/** Marks the name within a path, which is the part that is usually replaced. */
function markName({ target }: FocusEvent<HTMLInputElement>): void {
  const start = target.value.lastIndexOf("/") + 1;
  const end = target.value.indexOf(".", start);
  target.setSelectionRange(start, end < 0 ? target.value.length : end);
}

export function TextForm({ question, answer }: FormProps<Parameters<Dialogs["askText"]>[0]>): ReactNode {
  const [text, setText] = useState(question.initial);
  const problem = question.check?.(text);
  // A field that opens empty is not wrong yet.
  const complaint = text === "" && question.initial === "" ? undefined : problem;
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (problem === undefined) answer(text);
      }}
    >
      <div className="modal-body">
        <label className="modal-field">
          {question.label}
          <input
            className="text-field"
            value={text}
            spellCheck={false}
            aria-invalid={complaint !== undefined}
            data-first-focus
            onFocus={markName}
            onChange={(event) => setText(event.target.value)}
          />
        </label>
        {complaint && (
          <p className="problem" role="alert">
            {complaint}
          </p>
        )}
      </div>
      <div className="modal-buttons">
        <Button label="Cancel" onClick={() => answer(undefined)} />
        <Button
          type="submit"
          label={question.confirm}
          tone="primary"
          disabled={problem !== undefined}
          data-tip={problem}
        />
      </div>
    </form>
  );
}

function scrollTo(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

export function PickForm({ question, answer }: FormProps<Parameters<Dialogs["pick"]>[0]>): ReactNode {
  const listId = useId();
  const [search, setSearch] = useState("");
  const [cursor, setCursor] = useState(0);
  const items = question.items.filter((item) => item.toLowerCase().includes(search.trim().toLowerCase()));
  const index = Math.min(cursor, items.length - 1);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Enter" && items.length > 0) answer(items[index]);
    else if (event.key === "ArrowDown") setCursor(index + 1);
    else if (event.key === "ArrowUp") setCursor(Math.max(index - 1, 0));
    else return;
    event.preventDefault();
  };
  return (
    <>
      <div className="modal-body">
        <SearchField
          label="Search"
          value={search}
          onChange={(text) => {
            setSearch(text);
            setCursor(0);
          }}
          onKeyDown={onKeyDown}
          aria-controls={listId}
          aria-activedescendant={`${listId}-${index}`}
          data-first-focus
        />
        <div id={listId} className="pick-list" role="listbox" aria-label={question.title}>
          {items.map((item, position) => (
            <button
              key={item}
              id={`${listId}-${position}`}
              ref={position === index ? scrollTo : undefined}
              type="button"
              role="option"
              tabIndex={-1}
              className="ellipsis"
              aria-selected={position === index}
              onClick={() => answer(item)}
            >
              {item}
            </button>
          ))}
          {items.length === 0 && <p className="empty-state">{question.empty}</p>}
        </div>
      </div>
      <div className="modal-buttons">
        <Button label="Cancel" onClick={() => answer(undefined)} />
      </div>
    </>
  );
}
