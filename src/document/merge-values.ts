import type { Registry } from "../plugin/index.ts";
import { isList, isObject, type Json, type JsonObject, jsonEqual, own } from "./json.ts";
import { isReference } from "./references.ts";
import { componentTypes } from "./schema.ts";

export type Side = "ours" | "theirs";
export type Three<T> = { readonly base: T; readonly ours: T; readonly theirs: T };

/** A value that both sides changed. A side that removed it, or reset it to its default, has none. */
export type ValueConflict = {
  readonly path: readonly string[];
  readonly ours?: Json;
  readonly theirs?: Json;
};

type Versions = Three<Json | undefined>;

export function mapThree<T, R>({ base, ours, theirs }: Three<T>, convert: (value: T) => R): Three<R> {
  return { base: convert(base), ours: convert(ours), theirs: convert(theirs) };
}

function isContested({ base, ours, theirs }: Versions): boolean {
  return !jsonEqual(ours, theirs) && !jsonEqual(ours, base) && !jsonEqual(theirs, base);
}

/** That of the side that changed it. If both did, ours. */
export function changedOne<T>({ base, ours, theirs }: Three<T>): T {
  return jsonEqual(ours, base) ? theirs : ours;
}

export function valueConflict(
  path: readonly string[],
  { ours, theirs }: Omit<Versions, "base">,
): ValueConflict {
  return { path, ...(ours !== undefined && { ours }), ...(theirs !== undefined && { theirs }) };
}

/** Where a missing object is an empty one, and not a deleted one. In overrides, deleting is written as null. */
function isContainer([first, ...rest]: readonly string[]): boolean {
  return first === "overrides" || (first === "components" && rest.length === 0);
}

function hasParts(value: Json | undefined): boolean {
  return isObject(value) && !isReference(value);
}

function mergeSets(versions: Versions): Json {
  const { base, ours, theirs } = mapThree(versions, (list) => (isList(list) ? list : []));
  const stays = (item: Json): boolean =>
    !base.includes(item) || (ours.includes(item) && theirs.includes(item));
  return [...new Set([...ours, ...theirs])].filter(stays);
}

/** Merges one record, field by field. A list, a vector or a reference is one value. */
export class RecordMerge {
  readonly conflicts: ValueConflict[] = [];

  constructor(private readonly registry: Registry) {}

  object(versions: Three<JsonObject>, path: readonly string[] = []): JsonObject {
    const bound = this.boundFields(path);
    const isTorn = isContested(mapThree(versions, (object) => bound.map((key) => own(object, key) ?? null)));
    const keys = [...new Set([...Object.keys(versions.ours), ...Object.keys(versions.theirs)])];
    const merged = keys
      .filter((key) => !isTorn || !bound.includes(key))
      .map((key) => {
        const parts = mapThree(versions, (object) => own(object, key));
        return [key, this.value(parts, [...path, key])] as const;
      });
    const completed = (side: JsonObject): JsonObject =>
      Object.fromEntries(
        [...merged, ...(isTorn ? bound : []).map((key) => [key, own(side, key)] as const)].filter(
          ([, value]) => value !== undefined,
        ),
      );
    if (isTorn) this.conflicts.push(valueConflict(path, mapThree(versions, completed)));
    return completed(versions.ours);
  }

  /** A tool writes a component's hidden fields together. One side's faces over the other's vertices would be no mesh. */
  private boundFields(path: readonly string[]): string[] {
    const schema =
      path.at(-2) === "components" ? this.registry.find(componentTypes, path.at(-1) as string) : undefined;
    const hidden = Object.entries(schema?.fields ?? {}).filter(
      ([, spec]) => spec.hidden && spec.kind !== "blocks",
    );
    return hidden.some(([, spec]) => spec.kind === "data") || hidden.length > 1
      ? hidden.map(([name]) => name)
      : [];
  }

  /** A grid or one of its rows, which are left out when they are empty. */
  private holdsBlocks(path: readonly string[]): boolean {
    const [, type = "", name = "", ...rest] = path.slice(Math.max(path.indexOf("components"), 0));
    return rest.length < 2 && own(this.registry.find(componentTypes, type)?.fields, name)?.kind === "blocks";
  }

  private value(versions: Versions, path: readonly string[]): Json | undefined {
    if (!isContested(versions)) return changedOne(versions);
    if (path.length === 1 && path[0] === "groups") return mergeSets(versions);
    const { base, ours, theirs } = versions;
    const opens = (side: Json | undefined): boolean =>
      hasParts(side) || (side === undefined && (isContainer(path) || this.holdsBlocks(path)));
    if (opens(ours) && opens(theirs) && (base === undefined || hasParts(base)))
      return this.object(
        mapThree(versions, (side) => (side ?? {}) as JsonObject),
        path,
      );
    this.conflicts.push(valueConflict(path, versions));
    return ours;
  }
}
