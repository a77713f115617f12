import {
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { type Dispose, disposeAll, messageOf } from "../plugin/index.ts";
import { useEditor } from "./editor-context.ts";
import { leaveField } from "./platform.ts";

interface DraftInputProps extends Omit<ComponentProps<"input">, "value" | "onChange" | "onBlur" | "onFocus"> {
  /** What it shows at rest. */
  readonly shown: string;
  /** What it offers for editing, if that is fuller. */
  readonly exact?: string;
  /** Called at the first keystroke, so that the text goes to what was shown then. The result throws to refuse. */
  pin(): (text: string) => void;
  /** Called when the focus leaves, after any commit. */
  onDone?(): void;
  /** Takes the up and down arrows, after any commit. */
  onStep?(direction: 1 | -1, fine: boolean): void;
}

interface Draft {
  text: string;
  readonly accept: (text: string) => void;
  readonly stopWatching: Dispose;
}

/**
 * A text field that writes only what was typed in it. Enter, leaving it and a change of selection commit,
 * and Escape reverts.
 */
export function DraftInput({
  shown,
  exact = shown,
  pin,
  onDone,
  onStep,
  ...rest
}: DraftInputProps): ReactNode {
  const editor = useEditor();
  const input = useRef<HTMLInputElement>(null);
  const draft = useRef<Draft>(undefined);
  const [typed, setTyped] = useState<string>();
  const [focused, setFocused] = useState(false);
  const [problem, setProblem] = useState<string>();
  const text = typed ?? (focused ? exact : shown);
  const untouchedText = focused && typed === undefined ? text : undefined;
  useLayoutEffect(() => {
    if (untouchedText !== undefined && input.current?.ownerDocument.activeElement === input.current)
      input.current?.select();
  }, [untouchedText]);

  const drop = (): void => {
    draft.current?.stopWatching();
    draft.current = undefined;
    setTyped(undefined);
    setProblem(undefined);
  };
  /** Gives the reason if the text is refused, and then keeps the draft. */
  const commit = (): string | undefined => {
    try {
      draft.current?.accept(draft.current.text);
    } catch (error) {
      return messageOf(error);
    }
    drop();
    return undefined;
  };
  const commitOrRevert = (): void => {
    const refusal = commit();
    if (refusal === undefined) return;
    editor.remarked.emit(`${rest["aria-label"]} was not changed. ${refusal}`);
    drop();
  };
  // A field that is taken away gets no blur. Its draft is settled by the same rule, and not left waiting.
  const settle = useEffectEvent(commitOrRevert);
  useEffect(() => () => void (draft.current && queueMicrotask(settle)), []);

  const type = (next: string): void => {
    draft.current ??= {
      text: next,
      accept: pin(),
      // The selection changes inside a transaction, which has to end before another can begin.
      stopWatching: disposeAll(
        editor.selectionChanged.subscribe(() => queueMicrotask(commitOrRevert)),
        editor.registry.deactivating.subscribe(commitOrRevert),
      ),
    };
    draft.current.text = next;
    setTyped(next);
    setProblem(undefined);
  };
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    const { key, currentTarget, shiftKey, nativeEvent } = event;
    const steps = onStep !== undefined && (key === "ArrowUp" || key === "ArrowDown");
    if (nativeEvent.isComposing || (key !== "Escape" && key !== "Enter" && !steps)) return;
    event.preventDefault();
    if (key === "Escape") drop();
    const refusal = commit();
    if (refusal !== undefined) setProblem(refusal);
    else if (steps) onStep(key === "ArrowUp" ? 1 : -1, shiftKey);
    else leaveField(currentTarget);
  };

  return (
    <>
      <input
        ref={input}
        className="text-field"
        spellCheck={false}
        autoComplete="off"
        aria-invalid={problem === undefined ? undefined : true}
        data-untouched={typed === undefined || undefined}
        {...rest}
        value={text}
        onChange={(event) => type(event.target.value)}
        onKeyDown={onKeyDown}
        onFocus={() => setFocused(true)}
        onBlur={() => {
          commitOrRevert();
          setFocused(false);
          onDone?.();
        }}
      />
      {problem && (
        <span className="problem draft-problem" role="alert">
          {problem}
        </span>
      )}
    </>
  );
}
