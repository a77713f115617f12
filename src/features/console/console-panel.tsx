import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, type RefObject, useCallback, useLayoutEffect, useMemo, useRef } from "react";
import { defineService, type LogEntry, type LogLevel } from "../../editor/index.ts";
import { Cell } from "../../plugin/index.ts";
import {
  CommandButton,
  createMatcher,
  EmptyState,
  LevelFilter,
  SearchField,
  useCell,
  useEditor,
  useSignal,
  useSize,
} from "../../ui/index.ts";
import "./console.css";
import { ConsoleLine } from "./console-line.tsx";
import { Prompt } from "./prompt.tsx";

const LEVELS = ["error", "warning", "info"] as const;
const LINE_HEIGHT = 23;

/** They outlast the panel, which is unmounted while another covers it. */
const filters = defineService(() => ({ search: new Cell(""), hidden: new Cell<readonly LogLevel[]>([]) }));

function filtered(entries: readonly LogEntry[], search: string, hidden: readonly LogLevel[]): LogEntry[] {
  const match = createMatcher(search);
  const fits = ({ message, detail = "", path = "", node = "" }: LogEntry): boolean =>
    search === "" || match(`${message} ${detail} ${path} ${node}`) !== undefined;
  // The prompt answers whatever levels are hidden, or it would seem dead.
  return entries.filter((entry) => (entry.prompt || !hidden.includes(entry.level)) && fits(entry));
}

interface LinesProps {
  readonly entries: readonly LogEntry[];
  /** It follows new lines only while it is at the end, so that they don't pull away what is being read. */
  readonly following: RefObject<boolean>;
  readonly children: ReactNode;
}

function Lines({ entries, following, children }: LinesProps): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  const lastTop = useRef(0);
  const rows = useVirtualizer({
    count: entries.length,
    getScrollElement: () => list.current,
    getItemKey: useCallback((index: number) => entries[index]?.serial ?? 0, [entries]),
    estimateSize: () => LINE_HEIGHT,
    overscan: 4,
  });
  const height = rows.getTotalSize();
  // biome-ignore lint/correctness/useExhaustiveDependencies: the end moves when any of these changes
  useLayoutEffect(() => {
    if (following.current) list.current?.scrollTo({ top: height });
  }, [height, entries, useSize(list).height]);
  return (
    <div
      ref={list}
      className="console-lines"
      role="log"
      aria-label="Messages"
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        // Only going up stops it: lines that are measured late also leave it short of the end.
        if (scrollHeight - scrollTop - clientHeight < 8) following.current = true;
        else if (scrollTop < lastTop.current) following.current = false;
        lastTop.current = scrollTop;
      }}
    >
      <div style={{ height }}>
        {rows.getVirtualItems().map(({ key, index, start }) => (
          <div key={key} ref={rows.measureElement} data-index={index} style={{ top: start }}>
            <ConsoleLine entry={entries[index] as LogEntry} />
          </div>
        ))}
      </div>
      {entries.length === 0 && children}
    </div>
  );
}

export default function ConsolePanel(): ReactNode {
  const editor = useEditor();
  const { log } = editor;
  const cells = editor.service(filters);
  const [search, hidden] = [useCell(cells.search), useCell(cells.hidden)];
  // Not `useCell`, which would list the entries for each message of a flood.
  useSignal(log.entries);
  const all = log.entries.value;
  const entries = useMemo(() => filtered(all, search, hidden), [all, search, hidden]);
  const following = useRef(true);
  const showAnswer = (): void => {
    following.current = true;
    cells.search.set("");
  };
  return (
    <>
      <div className="panel-toolbar console-toolbar">
        <LevelFilter
          counts={LEVELS.map((level) => [level, log.countOf(level)])}
          hidden={hidden}
          onChange={(next) => cells.hidden.set(next)}
        />
        <SearchField label="Search messages" value={search} onChange={(text) => cells.search.set(text)} />
        <CommandButton command="console.clear" icon="trash" label="Clear" />
      </div>
      <Lines entries={entries} following={following}>
        {all.length === 0 ? (
          <EmptyState icon="console" title="No messages">
            Errors, warnings and results appear here. Type help below to begin.
          </EmptyState>
        ) : (
          <EmptyState icon="search" title="No message matches">
            Change the search, or turn a level back on.
          </EmptyState>
        )}
      </Lines>
      <Prompt onSubmit={showAnswer} />
    </>
  );
}
