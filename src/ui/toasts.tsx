import { type ReactNode, useEffect, useState } from "react";
import type { LogEntry } from "../editor/index.ts";
import { Button } from "./button.tsx";
import { useEditor } from "./editor-context.ts";
import { Icon } from "./icon.tsx";
import { shortCount } from "./levels.tsx";

const MOST_TOASTS = 3;

/** A repeat takes the place of its own toast, so that it neither pushes out nor moves the others. */
function withEntry(shown: readonly LogEntry[], entry: LogEntry): readonly LogEntry[] {
  const index = shown.findIndex(({ message }) => message === entry.message);
  return index >= 0 ? shown.with(index, entry) : [...shown, entry].slice(-MOST_TOASTS);
}

/** The latest errors and warnings. Each fades after a while, and the log keeps it. */
export function Toasts(): ReactNode {
  const { log } = useEditor();
  const [shown, setShown] = useState<readonly LogEntry[]>([]);
  useEffect(
    () =>
      log.added.subscribe((entry) => {
        if (entry.level === "info") return;
        setShown((all) => withEntry(all, entry));
      }),
    [log],
  );
  const dismiss = (entry: LogEntry): void =>
    setShown((all) => all.filter(({ serial }) => serial !== entry.serial));
  return (
    <div className="toasts">
      {shown.map((entry) => (
        <div
          key={entry.serial}
          className="toast"
          role="alert"
          data-level={entry.level}
          onAnimationEnd={() => dismiss(entry)}
        >
          <Icon name={entry.level} />
          <span className="toast-text markable">{entry.message}</span>
          {entry.count > 1 && <span className="level-badge">×{shortCount(entry.count)}</span>}
          <Button icon="close" tone="quiet" title="Dismiss" onClick={() => dismiss(entry)} />
        </div>
      ))}
    </div>
  );
}
