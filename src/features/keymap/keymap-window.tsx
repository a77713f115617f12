import { type ReactNode, useMemo, useState } from "react";
import type { Editor } from "../../editor/index.ts";
import {
  Button,
  CommandButton,
  chordLabel,
  createMatcher,
  EmptyState,
  Icon,
  SearchField,
  Segmented,
  showModal,
  useEditor,
  useSignal,
} from "../../ui/index.ts";
import { type ChordAnswer, ChordForm } from "./chord-form.tsx";
import { type KeyRow, keyRows, type RowChord } from "./key-rows.ts";

const FILTERS = {
  All: () => true,
  Changed: (row: KeyRow) => row.changed,
  Conflicts: (row: KeyRow) => row.chords.some(({ conflict }) => conflict),
};
type Filter = keyof typeof FILTERS;

function bind(
  editor: Editor,
  { command, args, context }: KeyRow["target"],
  chords: string[] | null,
): Promise<unknown> {
  return editor.invoke("keymap.bind", { command, args, context, chords });
}

/** Asks for a chord, which replaces `old` or else joins the row's others. */
async function askForChord(editor: Editor, row: KeyRow, old?: string): Promise<void> {
  const answer = await showModal<ChordAnswer>(editor, {
    title: `Key for ${row.title}`,
    content: (close) => <ChordForm row={row} answer={close} />,
  });
  if (!answer) return;
  const without = (target: KeyRow["target"], gone?: string): string[] =>
    editor.keymap.chordsOf(target).filter((chord) => chord !== gone);
  await Promise.all([
    ...answer.takenFrom.map((rival) => bind(editor, rival, without(rival, answer.chord))),
    bind(editor, row.target, [...without(row.target, old), answer.chord]),
  ]);
}

function Chord({ row, shown }: { readonly row: KeyRow; readonly shown: RowChord }): ReactNode {
  const editor = useEditor();
  const { chord, conflict, covers } = shown;
  const label = chordLabel(chord);
  const others = row.chords.map((one) => one.chord).filter((other) => other !== chord);
  return (
    <span className="keymap-chord" data-conflict={conflict !== undefined}>
      <button
        type="button"
        data-tip={`Change ${label}`}
        data-tip-note={covers}
        onClick={() => void askForChord(editor, row, chord)}
      >
        <kbd>{label}</kbd>
      </button>
      <Button
        icon="close"
        tone="quiet"
        title={`Remove ${label}`}
        onClick={() => void bind(editor, row.target, others)}
      />
    </span>
  );
}

function Row({ row }: { readonly row: KeyRow }): ReactNode {
  const editor = useEditor();
  return (
    <tr data-changed={row.changed}>
      <th scope="row">
        {row.title} <code>{row.target.command}</code>
        {row.chords.map(
          ({ chord, conflict }) =>
            conflict && (
              <p key={chord} className="keymap-conflict">
                <Icon name="warning" size={14} />
                {`${chordLabel(chord)}: ${conflict}`}
              </p>
            ),
        )}
      </th>
      <td>{row.where}</td>
      <td>
        <div className="keymap-chords">
          {row.chords.map((shown) => (
            <Chord key={shown.chord} row={row} shown={shown} />
          ))}
          <Button icon="plus" tone="quiet" title="Add a key" onClick={() => void askForChord(editor, row)} />
          {row.changed && (
            <Button
              icon="undo"
              tone="quiet"
              title="Reset to the default"
              onClick={() => void bind(editor, row.target, null)}
            />
          )}
        </div>
      </td>
    </tr>
  );
}

/** A search that is just a chord lists that chord's rows first, and not every title with that letter. */
function searchRows(rows: readonly KeyRow[], search: string): KeyRow[] {
  const match = createMatcher(search);
  const labels = (row: KeyRow): string[] => row.chords.map(({ chord }) => chordLabel(chord));
  const hasChord = (row: KeyRow): boolean => labels(row).some((label) => match(label) === 0);
  return rows
    .filter(
      (row) => match([row.title, row.target.command, row.where, ...labels(row)].join(" ")) !== undefined,
    )
    .sort((a, b) => Number(hasChord(b)) - Number(hasChord(a)));
}

export function KeymapWindow(): ReactNode {
  const editor = useEditor();
  const [search, setSearch] = useState("");
  const [filter, setFilter] = useState<Filter>("All");
  const version = useSignal(editor.keymap.changed);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the version stands for the keymap
  const rows = useMemo(() => keyRows(editor), [editor, version]);
  const shown = searchRows(rows.filter(FILTERS[filter]), search);
  const conflicts = rows.filter(FILTERS.Conflicts).length;
  return (
    <>
      <div className="panel-toolbar">
        <SearchField label="Search by name or key" value={search} onChange={setSearch} data-first-focus />
        <Segmented label="Show">
          {(Object.keys(FILTERS) as Filter[]).map((name) => (
            <Button
              key={name}
              label={name === "Conflicts" && conflicts > 0 ? `${name} (${conflicts})` : name}
              aria-pressed={name === filter}
              onClick={() => setFilter(name)}
            />
          ))}
        </Segmented>
        <CommandButton command="keymap.reset" label="Reset All" />
      </div>
      {shown.length === 0 ? (
        <EmptyState icon="keyboard" title="No command matches">
          Search by a command's name or by a key, such as Ctrl+Z, or choose All.
        </EmptyState>
      ) : (
        <div className="keymap">
          <table>
            <thead>
              <tr>
                <th scope="col">Command</th>
                <th scope="col">Where</th>
                <th scope="col">Keys</th>
              </tr>
            </thead>
            <tbody>
              {shown.map((row) => (
                <Row key={row.key} row={row} />
              ))}
            </tbody>
          </table>
        </div>
      )}
    </>
  );
}
