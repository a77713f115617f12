import type { ComponentType } from "react";
import type { Field, FieldKind, Json, Transaction } from "../document/index.ts";
import { defineExtensionPoint } from "../plugin/index.ts";

/** Gives one target's new value from the value that it had when the edit began. */
export type ValueChange = (before: Json) => Json;

/** An edit that shows as it goes and ends as one undo step. Undo may close it at any time; then it does nothing. */
export interface LiveEdit {
  readonly transaction: Transaction;
  update(change: ValueChange): void;
}

/** Writes one field of a fixed set of targets. */
export interface FieldWriter {
  /** Makes one undo step. */
  set(change: ValueChange): void;
  begin(): LiveEdit;
}

export interface FieldEditorProps {
  readonly spec: Field;
  readonly label: string;
  /** The value of the node that was chosen last. It always fits the field. */
  readonly value: Json;
  /** Whether the targets differ: one answer for each item of a list, and a single one for any other value. */
  readonly mixed: readonly boolean[];
  /** A writer for what is selected now. It stays with those nodes, whatever is selected later. */
  pin(): FieldWriter;
}

/** The Inspector's control for one kind of field. */
export interface FieldEditor {
  readonly kind: FieldKind;
  readonly Body: ComponentType<FieldEditorProps>;
}

export const fieldEditors = defineExtensionPoint<FieldEditor>("field editors", (editor) => editor.kind);
