import { memo, type ReactNode, useEffect, useState } from "react";
import { type Hint, modes, type PointerHandler, pointerHandlers } from "../editor/index.ts";
import { Button } from "./button.tsx";
import { useEditor } from "./editor-context.ts";
import { Icon } from "./icon.tsx";
import { MouseGlyph } from "./pixel-art.tsx";
import { chordLabel } from "./platform.ts";
import { useCell, useContributions, useDerived, useSignal } from "./subscriptions.ts";

const SLOW_MILLISECONDS = 500;

const HintEntry = memo(function HintEntry({ hint }: { readonly hint: Hint }): ReactNode {
  return (
    <span className="hint">
      {hint.keys?.map((chord) => (
        <kbd key={chord}>{chordLabel(chord)}</kbd>
      ))}
      {hint.button && <MouseGlyph button={hint.button} />}
      {hint.text}
    </span>
  );
});

/** What the mode says of an input replaces what the handlers after it say. */
function restingHints(handlers: readonly PointerHandler[]): Hint[] {
  const inputOf = ({ button, keys }: Hint): string => `${button} ${keys}`;
  const ofMode = handlers.filter(({ layer }) => layer === "mode").flatMap(({ hints = [] }) => hints);
  const taken = new Set(ofMode.map(inputOf));
  // A handler whose plain button the mode has taken doesn't get that button with keys either.
  const others = handlers.toReversed().flatMap(({ hints = [] }) => {
    const lost = hints.filter((hint) => hint.button && !hint.keys && taken.has(inputOf(hint)));
    return hints.filter(({ button }) => lost.every((hint) => hint.button !== button));
  });
  return [...ofMode, ...others.filter((hint) => !taken.has(inputOf(hint)))];
}

function Hints(): ReactNode {
  const { input, tabs, mode, running, commandStateChanged } = useEditor();
  // Which handlers there are depends on the scene's space and on the mode.
  useCell(tabs.active);
  useCell(mode);
  useContributions(pointerHandlers);
  useSignal(commandStateChanged);
  // The plain buttons come first, as the last hints are the ones dropped in a narrow window.
  const hints =
    useCell(input.hints) ??
    running.value?.hints ??
    restingHints(input.handlers).sort((a, b) => Number(a.keys !== undefined) - Number(b.keys !== undefined));
  return (
    <div className="hints">
      {hints.map((hint) => (
        <HintEntry key={`${hint.keys} ${hint.button} ${hint.text}`} hint={hint} />
      ))}
    </div>
  );
}

function Remark(): ReactNode {
  const { remarked } = useEditor();
  const [remark, setRemark] = useState<{ readonly text: string; readonly serial: number }>();
  useEffect(
    () => remarked.subscribe((text) => setRemark((last) => ({ text, serial: (last?.serial ?? 0) + 1 }))),
    [remarked],
  );
  return (
    <span className="remarks" role="status">
      {remark && (
        <span key={remark.serial} className="remark ellipsis" onAnimationEnd={() => setRemark(undefined)}>
          {remark.text}
        </span>
      )}
    </span>
  );
}

function Tasks(): ReactNode {
  const tasks = useCell(useEditor().project.work.tasks);
  // What a person started and can stop matters more than the loads that it causes.
  const task = tasks.find((other) => other.cancel) ?? tasks[0];
  if (!task) return null;
  return (
    <span className="task">
      <span className="ellipsis">
        {task.title}
        {tasks.length > 1 && ` and ${tasks.length - 1} more`}
      </span>
      <progress value={task.progress} aria-label={task.title} />
      {task.cancel && <Button label="Cancel" onClick={task.cancel} />}
    </span>
  );
}

function SlowWork(): ReactNode {
  const { work } = useEditor().project;
  const busy = useDerived([work.tasks], () => work.isBusy);
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    if (!busy) return setSlow(false);
    const timer = setTimeout(() => setSlow(true), SLOW_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [busy]);
  return slow && <Tasks />;
}

function LastAction(): ReactNode {
  const editor = useEditor();
  const label = useDerived([editor.statusChanged], () => editor.tab.document.history.undoLabel);
  return (
    <span className="last-action" data-empty={label === undefined} data-tip={label}>
      <Icon name="history" size={14} />
      <span className="ellipsis">{`Last action: ${label ?? "none"}`}</span>
    </span>
  );
}

export function StatusBar(): ReactNode {
  const active = useCell(useEditor().mode);
  return (
    <footer className="status-bar">
      <strong>{useContributions(modes).find((mode) => mode.id === active)?.title}</strong>
      <Hints />
      <Remark />
      <SlowWork />
      <LastAction />
    </footer>
  );
}
