import type { ComponentType } from "react";
import type { Field, FieldKind, Json, Transaction } from "../document/index.ts";
import { defineExtensionPoint } from "../plugin/index.ts";

/** Gives one target's new value from the value that it had when the edit began. */
export type ValueChange = (before: Json) => Json;

/** An edit that shows as it goes and ends as one undo step. Undo may close it at any time; then it does nothing. */
export interface LiveEdit {
  /** Undefined where the values are not in a document. */
  readonly transaction?: Transaction;
  readonly isOpen: boolean;
  update(change: ValueChange): void;
  commit(): void;
  cancel(): void;
}

/** Writes one field of a fixed set of targets. */
export interface FieldWriter {
  /** Makes one undo step. */
  set(change: ValueChange): void;
  begin(): LiveEdit;
}

export function writerOf(begin: () => LiveEdit): FieldWriter {
  return {
    begin,
    set(change) {
      const edit = begin();
      edit.update(change);
      edit.commit();
    },
  };
}

/** A writer for a part of what `writer` writes. `widen` turns a change of the part into a change of the whole. */
export function narrowWriter(writer: FieldWriter, widen: (change: ValueChange) => ValueChange): FieldWriter {
  return writerOf(() => {
    const edit = writer.begin();
    return {
      ...edit,
      get isOpen() {
        return edit.isOpen;
      },
      update: (change) => edit.update(widen(change)),
    };
  });
}

export interface FieldEditorProps {
  readonly spec: Field;
  readonly label: string;
  /** The value of the node that was chosen last. It always fits the field. */
  readonly value: Json;
  /** Whether the targets differ: one answer for each axis or flag, and a single one for any other value. */
  readonly mixed: readonly boolean[];
  /** A writer for what is selected now. It stays with those nodes, whatever is selected later. */
  pin(): FieldWriter;
  /** Present while there are rows to show beneath this one. */
  readonly parts?: { readonly open: boolean; toggle(): void } | undefined;
}

/** The property grid's control for one kind of field. */
export interface FieldEditor {
  readonly kind: FieldKind;
  /** With a name, it is used only for the fields that ask for it as their `editor`. */
  readonly name?: string;
  /** For a struct: the member that `Body` edits. The others start folded beneath it. */
  readonly member?: string;
  /** Stands beside the field's label. With `Details` it is only a picture, and a click on it unfolds them. */
  readonly Body: ComponentType<FieldEditorProps>;
  /** `Body` then takes the place of the whole row, and gives any rows of its own. */
  readonly fillsRow?: boolean;
  /** Takes the grid's whole width, below the row. It may be `lazy`. */
  readonly Details?: ComponentType<FieldEditorProps>;
}

export const fieldEditors = defineExtensionPoint<FieldEditor>(
  "field editors",
  ({ kind, name = "" }) => `${kind} ${name}`,
);
