import { type ReactNode, useEffect, useState } from "react";
import type { LogEntry } from "../editor/index.ts";
import { Button } from "./button.tsx";
import { useEditor } from "./editor-context.ts";
import { Icon } from "./icon.tsx";

const MOST_TOASTS = 3;

/** The latest errors and warnings. Each fades after a while, and the log keeps it. */
export function Toasts(): ReactNode {
  const { log } = useEditor();
  const [shown, setShown] = useState<readonly LogEntry[]>([]);
  useEffect(
    () =>
      log.added.subscribe((entry) => {
        if (entry.level === "info") return;
        setShown((all) =>
          [...all.filter((other) => other.message !== entry.message), entry].slice(-MOST_TOASTS),
        );
      }),
    [log],
  );
  const dismiss = (entry: LogEntry): void => setShown((all) => all.filter((other) => other !== entry));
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
          <Button icon="close" tone="quiet" title="Dismiss" onClick={() => dismiss(entry)} />
        </div>
      ))}
    </div>
  );
}
