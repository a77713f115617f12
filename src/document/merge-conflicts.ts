// A merge leaves what it could not decide in the record itself, so the file still opens and neither side is lost.
import { isList, isObject, type Json, type JsonObject, stableText } from "./json.ts";
import type { Side, ValueConflict } from "./merge-values.ts";

const CONFLICTS_KEY = "conflicts";

/** One side deleted a record that the other changed or needs. The record is kept. */
export type DeleteConflict = { readonly deletedBy: Side };
export type Conflict = ValueConflict | DeleteConflict;

const LONGEST_SHOWN = 80;

function isConflict(value: Json): boolean {
  if (!isObject(value)) return false;
  if ("deletedBy" in value) return value.deletedBy === "ours" || value.deletedBy === "theirs";
  return isList(value.path) && value.path.length > 0 && value.path.every((key) => typeof key === "string");
}

export function conflictsIn(record: JsonObject): Conflict[] {
  const list = record[CONFLICTS_KEY];
  return isList(list) ? (list.filter(isConflict) as Conflict[]) : [];
}

export function withConflicts<T extends JsonObject>(record: T, conflicts: readonly Conflict[]): T {
  const { [CONFLICTS_KEY]: _earlier, ...rest } = record;
  return (conflicts.length > 0 ? { ...rest, [CONFLICTS_KEY]: conflicts } : rest) as T;
}

function show(value: Json | undefined): string {
  const text = value === undefined ? "not set" : stableText(value);
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}

export function describeConflict(conflict: Conflict): string {
  if ("deletedBy" in conflict) {
    const other = conflict.deletedBy === "ours" ? "theirs" : "ours";
    return `It is deleted in ${conflict.deletedBy}, but changed or used in ${other}.`;
  }
  return `${conflict.path.join(".")} is ${show(conflict.ours)} in ours, and ${show(conflict.theirs)} in theirs.`;
}
