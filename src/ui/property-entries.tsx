// The controls that a row has because it is an item of a list or an entry of a map.
import { type ReactNode, useRef } from "react";
import { type FieldView, type Json, type JsonObject, own, withValueAt } from "../document/index.ts";
import { UserError } from "../plugin/index.ts";
import { Button } from "./button.tsx";
import { DraftInput } from "./draft-input.tsx";
import type { FieldWriter } from "./field-editors.ts";
import { MenuDivider, MenuOption } from "./menu-entries.tsx";
import { Dropdown } from "./popup-menu.tsx";

export interface EntryProps {
  readonly entry: FieldView;
  /** The list or map. */
  readonly holder: FieldView;
  pinHolder(): FieldWriter;
}

type Items = readonly Json[];

export function ItemMenu({ entry, holder, pinHolder }: EntryProps): ReactNode {
  const index = Number(entry.path.at(-1));
  const { minItems = 0, maxItems = Infinity } = holder.spec;
  const { length } = holder.value as Items;
  // Each target's list has its own length, and one that the change would spoil is left as it is.
  const change = (edit: (items: Items, item: Json) => Items) => (): void =>
    pinHolder().set((before) => {
      const item = (before as Items)[index];
      const after = item === undefined ? undefined : edit(before as Items, item);
      return after && after.length >= minItems && after.length <= maxItems ? after : before;
    });
  const moveTo = (place: number): (() => void) =>
    change((items, item) => items.toSpliced(index, 1).toSpliced(place, 0, item));
  const options = (): ReactNode => (
    <>
      <MenuOption
        label="Move Up"
        disabled={index === 0 ? "It is first" : undefined}
        onSelect={moveTo(index - 1)}
      />
      <MenuOption
        label="Move Down"
        disabled={index === length - 1 ? "It is last" : undefined}
        onSelect={moveTo(index + 1)}
      />
      <MenuDivider />
      <MenuOption
        label="Duplicate"
        icon="duplicate"
        disabled={length >= maxItems ? `The list holds at most ${maxItems}` : undefined}
        onSelect={change((items, item) => items.toSpliced(index, 0, item))}
      />
      <MenuOption
        label="Remove"
        icon="trash"
        disabled={length <= minItems ? `The list needs at least ${minItems}` : undefined}
        onSelect={change((items) => items.toSpliced(index, 1))}
      />
    </>
  );
  return <Dropdown icon="more" tone="quiet" title={`${entry.label} actions`} options={options} />;
}

function renamed(map: JsonObject, from: string, to: string): JsonObject {
  const value = own(map, from);
  if (to === from || value === undefined) return map;
  if (to === "") throw new UserError("A key can't be empty.");
  if (own(map, to) !== undefined) throw new UserError(`There is already a key "${to}".`);
  return withValueAt(withValueAt(map, [from], undefined), [to], value);
}

export function EntryKey({ entry, pinHolder }: EntryProps): ReactNode {
  const pin = (): ((text: string) => void) => {
    const writer = pinHolder();
    return (text) => writer.set((before) => renamed(before as JsonObject, entry.title, text.trim()));
  };
  return (
    <DraftInput aria-label={`${entry.label} key`} data-tip={entry.title} shown={entry.title} pin={pin} />
  );
}

export function RemoveEntry({ entry, pinHolder }: EntryProps): ReactNode {
  const remove = (): void => pinHolder().set((before) => withValueAt(before, [entry.title], undefined));
  return <Button icon="close" tone="quiet" title={`Remove ${entry.label}`} onClick={remove} />;
}

/** React keys by title. A new title takes over from one that went, so a renamed entry keeps its row and the focus. */
export function useRowKeys(titles: readonly string[]): ReadonlyMap<string, number> {
  const rows = useRef({ keys: new Map<string, number>(), count: 0 }).current;
  const present = new Set(titles);
  const freed = [...rows.keys].filter(([title]) => !present.has(title)).map(([, key]) => key);
  rows.keys = new Map(titles.map((title) => [title, rows.keys.get(title) ?? freed.pop() ?? rows.count++]));
  return rows.keys;
}
