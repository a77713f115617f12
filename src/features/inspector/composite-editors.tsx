// The controls in the first row of a field that has parts. The grid lays out the parts themselves.
import type { ReactNode } from "react";
import { type Json, type JsonObject, own, switchVariant, titleCase } from "../../document/index.ts";
import { Button, Caret, Dropdown, type FieldEditorProps, MenuOption } from "../../ui/index.ts";

type Items = readonly Json[];

function Summary({ children }: { readonly children: string }): ReactNode {
  return <span className="field-summary ellipsis">{children}</span>;
}

function countText(count: number, one: string, many: string): string {
  return count === 0 ? "Empty" : `${count} ${count === 1 ? one : many}`;
}

export function ListEditor({ spec, label, value, mixed: [mixed], pin }: FieldEditorProps): ReactNode {
  const { maxItems = Infinity, of } = spec;
  const { length } = value as Items;
  const full = !mixed && length >= maxItems;
  const add = (): void =>
    pin().set((before) =>
      (before as Items).length < maxItems ? [...(before as Items), of?.default ?? null] : before,
    );
  return (
    <>
      <Summary>{mixed ? "Mixed lengths" : countText(length, "item", "items")}</Summary>
      <Button
        icon="plus"
        title={`Add to ${label}`}
        aria-disabled={full || undefined}
        data-tip-note={full ? `The list holds at most ${maxItems}` : undefined}
        onClick={add}
      />
    </>
  );
}

function freeKey(map: JsonObject): string {
  let number = 1;
  while (own(map, `key${number}`) !== undefined) number++;
  return `key${number}`;
}

export function MapEditor({ spec, label, value, mixed: [mixed], pin }: FieldEditorProps): ReactNode {
  // A target that already has the key keeps its value.
  const add = (): void =>
    pin().set((before) => ({ [freeKey(value as JsonObject)]: spec.of?.default, ...(before as JsonObject) }));
  return (
    <>
      <Summary>
        {mixed ? "Mixed keys" : countText(Object.keys(value as JsonObject).length, "entry", "entries")}
      </Summary>
      <Button icon="plus" title={`Add to ${label}`} onClick={add} />
    </>
  );
}

export function StructEditor({ spec }: FieldEditorProps): ReactNode {
  return <Summary>{countText(Object.keys(spec.fields ?? {}).length, "field", "fields")}</Summary>;
}

export function VariantEditor({ spec, label, value, mixed: [mixed], pin }: FieldEditorProps): ReactNode {
  const current = (value as JsonObject).type as string;
  const options = (): ReactNode =>
    Object.keys(spec.variants ?? {}).map((type) => (
      <MenuOption
        key={type}
        label={titleCase(type)}
        checked={!mixed && type === current}
        onSelect={() => pin().set((before) => switchVariant(spec, before as JsonObject, type))}
      />
    ));
  return (
    <Dropdown
      className="select"
      aria-label={label}
      label={mixed ? "Mixed" : titleCase(current)}
      options={options}
    >
      <Caret />
    </Dropdown>
  );
}
