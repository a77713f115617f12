import { memo, type ReactNode, useLayoutEffect, useRef } from "react";
import type { LogEntry } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { Button, EmptyState, Icon, panels, useCell, useEditor } from "../../ui/index.ts";
import "./console.css";

function countOf(entries: readonly LogEntry[], level: LogEntry["level"]): number {
  return entries.filter((entry) => entry.level === level).length;
}

function ConsoleTab(): ReactNode {
  const entries = useCell(useEditor().log.entries);
  const errors = countOf(entries, "error");
  const count = errors + countOf(entries, "warning");
  return (
    <span className="panel-title">
      Console
      {count > 0 && (
        <span
          className="console-count"
          data-level={errors > 0 ? "error" : "warning"}
          data-tip="Errors and warnings"
        >
          {count}
        </span>
      )}
    </span>
  );
}

const Line = memo(function Line({ entry }: { readonly entry: LogEntry }): ReactNode {
  return (
    <div className="console-line" data-level={entry.level}>
      <span role="img" aria-label={entry.level}>
        <Icon name={entry.level} size={14} />
      </span>
      <div className="markable">
        {entry.message}
        {entry.detail && (
          <details>
            <summary>Details</summary>
            <pre>{entry.detail}</pre>
          </details>
        )}
      </div>
    </div>
  );
});

function ConsolePanel(): ReactNode {
  const { log } = useEditor();
  const entries = useCell(log.entries);
  const list = useRef<HTMLDivElement>(null);
  // It follows new lines only while it is at the end, so that they don't pull away what is being read.
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current && entries.length > 0) list.current?.scrollTo({ top: list.current.scrollHeight });
  }, [entries]);
  const summary = (["error", "warning"] as const).map((level) => {
    const count = countOf(entries, level);
    return `${count} ${level}${count === 1 ? "" : "s"}`;
  });
  return (
    <>
      <div className="panel-toolbar">
        <span className="console-summary">{summary.join(" · ")}</span>
        <Button icon="trash" label="Clear" disabled={entries.length === 0} onClick={() => log.clear()} />
      </div>
      <div
        ref={list}
        className="console-lines"
        role="log"
        aria-label="Messages"
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          following.current = scrollHeight - scrollTop - clientHeight < 8;
        }}
      >
        {entries.map((entry) => (
          <Line key={entry.serial} entry={entry} />
        ))}
        {entries.length === 0 && (
          <EmptyState icon="console" title="No messages">
            Errors, warnings and the results of imports and exports appear here.
          </EmptyState>
        )}
      </div>
    </>
  );
}

export const consoleEditor = definePlugin({
  id: "console/editor",
  activate: (context) =>
    context.add(panels, {
      id: "console",
      title: "Console",
      area: "bottom",
      Body: ConsolePanel,
      Tab: ConsoleTab,
    }),
});
