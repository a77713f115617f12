import { createContext, type ReactNode, useContext } from "react";
import {
  Button,
  DraftInput,
  Dropdown,
  type FieldEditor,
  type FieldEditorProps,
  MenuOption,
  useEditor,
} from "../../ui/index.ts";
import { clipNamesOf } from "./playable-clips.ts";

/** A longer list of names is searched. */
export const MOST_LISTED = 16;

interface Names {
  clips(): readonly string[];
  keys(): readonly string[];
}

/** The graph's editor says which names its rows offer. The Inspector's are the selected node's. */
export const OfferedNames = createContext<Names | undefined>(undefined);

function NameField({
  label,
  value,
  mixed,
  pin,
  names,
  none,
}: FieldEditorProps & { names(): readonly string[]; none: string }): ReactNode {
  const { dialogs } = useEditor();
  const title = `Choose ${label}`;
  const search = async (): Promise<void> => {
    const writer = pin();
    const name = await dialogs?.pick({ title, items: names(), empty: "Nothing has that name" });
    if (name !== undefined) writer.set(() => name);
  };
  const options = (): ReactNode =>
    names().length === 0 ? (
      <MenuOption label="Nothing to choose" disabled={none} onSelect={() => undefined} />
    ) : (
      names().map((name) => (
        <MenuOption key={name} label={name} checked={name === value} onSelect={() => pin().set(() => name)} />
      ))
    );
  const typeInto = (): ((text: string) => void) => {
    const writer = pin();
    return (text) => writer.set(() => text);
  };
  return (
    <>
      <DraftInput
        aria-label={label}
        shown={mixed[0] ? "" : String(value)}
        placeholder={mixed[0] ? "Mixed" : "None"}
        pin={typeInto}
      />
      {names().length > MOST_LISTED ? (
        <Button icon="search" title={title} onClick={search} />
      ) : (
        <Dropdown icon="chevron-down" title={title} options={options} />
      )}
    </>
  );
}

function ClipName(props: FieldEditorProps): ReactNode {
  const { tab } = useEditor();
  const own = (): readonly string[] =>
    tab.selection.active ? clipNamesOf(tab.scene, tab.selection.active) : [];
  return (
    <NameField
      {...props}
      names={useContext(OfferedNames)?.clips ?? own}
      none="Select a node that has clips"
    />
  );
}

function BoardKey(props: FieldEditorProps): ReactNode {
  return (
    <NameField
      {...props}
      names={useContext(OfferedNames)?.keys ?? (() => [])}
      none="Give the graph a blackboard with keys"
    />
  );
}

export const nameEditors: FieldEditor[] = [
  { kind: "string", name: "clip-name", Body: ClipName },
  { kind: "string", name: "board-key", Body: BoardKey },
];
