import { Command } from "cmdk";
import { type ReactNode, useMemo, useState } from "react";
import type { Editor } from "../../editor/index.ts";
import { chordLabel, createMatcher, Icon, useContributions, useEditor } from "../../ui/index.ts";
import { type PaletteEntry, type PaletteSource, paletteSources } from "./sources.ts";

const MOST_OF_EACH = 8;
const MOST_OF_ONE = 100;

interface Group {
  readonly source: PaletteSource;
  readonly entries: readonly PaletteEntry[];
}

/** The group with the best first entry leads, so that Enter on a node's whole name goes to that node. */
function search(editor: Editor, sources: readonly PaletteSource[], typed: string): Group[] {
  const only = typed.trim() === "" ? sources[0] : sources.find(({ prefix }) => typed.startsWith(prefix));
  if (only)
    return [{ source: only, entries: only.search(editor, typed.slice(only.prefix.length), MOST_OF_ONE) }];
  const match = createMatcher(typed);
  const rankOf = ({ entries: [first] }: Group): number => match(first?.title ?? "") ?? Number.MAX_VALUE;
  return sources
    .map((source) => ({ source, entries: source.search(editor, typed, MOST_OF_EACH) }))
    .sort((a, b) => rankOf(a) - rankOf(b));
}

interface EntryProps {
  readonly value: string;
  readonly entry: PaletteEntry;
  choose(entry: PaletteEntry): void;
}

function Entry({ value, entry, choose }: EntryProps): ReactNode {
  const { title, icon, tint, detail, chord, disabled } = entry;
  return (
    <Command.Item
      className="menu-item"
      value={value}
      disabled={disabled !== undefined}
      onSelect={() => choose(entry)}
    >
      <span className="menu-mark">{icon && <Icon name={icon} tint={tint} />}</span>
      <span className="ellipsis">{title}</span>
      <span className="palette-detail ellipsis">{disabled ?? detail}</span>
      {chord && <kbd>{chordLabel(chord)}</kbd>}
    </Command.Item>
  );
}

export function Palette({ choose }: Pick<EntryProps, "choose">): ReactNode {
  const editor = useEditor();
  const sources = useContributions(paletteSources);
  const [typed, setTyped] = useState("");
  const groups = useMemo(
    () => search(editor, sources, typed).filter(({ entries }) => entries.length > 0),
    [editor, sources, typed],
  );
  return (
    <Command label="Search commands, nodes and assets" shouldFilter={false} vimBindings={false} loop>
      <div className="palette-field">
        <Icon name="search" />
        <Command.Input
          value={typed}
          onValueChange={setTyped}
          placeholder="Search commands, nodes and assets"
          data-first-focus
        />
      </div>
      <Command.List label="Results">
        {groups.length === 0 && <p className="empty-state">Nothing matches. Try fewer words.</p>}
        {groups.map(({ source, entries }) => (
          <Command.Group key={source.id} heading={source.title}>
            {entries.map((entry) => (
              <Entry
                key={entry.key}
                value={`${source.id}-${encodeURIComponent(entry.key)}`}
                entry={entry}
                choose={choose}
              />
            ))}
          </Command.Group>
        ))}
      </Command.List>
      <footer className="palette-hints">
        {sources.map(({ id, prefix, title }) => (
          <span key={id}>
            <kbd>{prefix}</kbd> {title} only
          </span>
        ))}
      </footer>
    </Command>
  );
}
