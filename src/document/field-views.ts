// Compares the values that several targets hold for the same fields, down to each leaf.
import { type Field, type Fields, titleCase } from "./field.ts";
import { describeMisfit, fitsOutline } from "./field-checks.ts";
import { isComposite, partAt, partsOf, variantType } from "./field-parts.ts";
import { readField } from "./field-values.ts";
import { isList, type Json, type JsonObject, jsonEqual } from "./json.ts";

/** Names a field, or a part of one, for an edit. */
export interface FieldPlace {
  /** A field's name, then the keys of its parts. Past a resource field it goes on inside the resource. */
  readonly path: readonly string[];
  /** Says which field this is with no context, as "Waypoints 2" does. */
  readonly label: string;
  /** False for an identity and for all that is inside one. */
  readonly travels: boolean;
}

/** Plain data, so that a row can tell cheaply that it has nothing new to show. */
export interface FieldView extends FieldPlace {
  readonly spec: Field;
  /** What its row is called among its siblings. */
  readonly title: string;
  readonly readOnly: boolean;
  /** The last target's. It always fits. */
  readonly value: Json;
  /**
   * Whether the targets differ: for each axis of a vector or each of a field's flags, and otherwise one
   * answer. For a list that is about its length, for a map its keys and for a variant its type.
   */
  readonly mixed: readonly boolean[];
  /** Why a stored value does not fit. */
  readonly problem: string | undefined;
  /** The parts that every target has, or the fields of the inline resources that they refer to. */
  readonly nested: readonly FieldView[];
}

/** Gives the resources that the values of a resource field refer to, if all of them can be edited in place. */
export type ResourceLookup = (
  spec: Field,
  references: readonly Json[],
) => { readonly fields: Fields; readonly records: readonly JsonObject[] } | undefined;

type Heading = Pick<FieldView, "spec" | "path" | "label" | "title" | "travels" | "readOnly">;
type Stored = readonly (Json | undefined)[];

function outlineOf(spec: Field, value: Json): Json {
  if (spec.kind === "list") return (value as readonly Json[]).length;
  if (spec.kind === "map") return Object.keys(value as JsonObject).sort();
  if (spec.kind === "variant") return variantType(spec, value as JsonObject);
  return spec.kind === "struct" ? null : value;
}

function findDifferences(spec: Field, values: readonly Json[], last: Json): boolean[] {
  const differ = (read: (value: Json) => unknown): boolean => {
    const shown = read(last);
    return values.some((value) => value !== last && !jsonEqual(read(value), shown));
  };
  if (spec.kind === "flags") {
    return (spec.values ?? []).map((name) => differ((on) => (on as readonly string[]).includes(name)));
  }
  if (isList(last) && (spec.kind === "vec2" || spec.kind === "vec3" || spec.kind === "rect")) {
    return last.map((_, axis) => differ((vector) => (vector as readonly number[])[axis]));
  }
  return [differ((value) => outlineOf(spec, value))];
}

function headingOf(parent: Heading | undefined, key: string, spec: Field): Heading {
  const kind = parent?.spec.kind;
  const title =
    kind === "list" ? String(Number(key) + 1) : kind === "map" ? key : (spec.label ?? titleCase(key));
  return {
    spec,
    title,
    path: [...(parent?.path ?? []), key],
    label: parent && kind !== "resource" ? `${parent.label} ${title}` : title,
    travels: (parent?.travels ?? true) && spec.travels !== false,
    readOnly: parent?.readOnly === true || spec.readOnly === true,
  };
}

/** `fields` are those beside it, and `targets` store their values. */
function isShown(
  { hidden, shownWhen: when }: Field,
  fields: Fields,
  targets: readonly (JsonObject | undefined)[],
): boolean {
  if (hidden || !when) return !hidden;
  return storedUnder(when.field, targets).every((value) =>
    when.values.includes(value ?? fields[when.field]?.default ?? null),
  );
}

function viewParts(
  heading: Heading,
  values: readonly Json[],
  lookUp: ResourceLookup | undefined,
): FieldView[] {
  const { spec } = heading;
  const parts = partsOf(spec, values.at(-1) as Json);
  if (spec.kind === "map") parts.sort((a, b) => (a.key < b.key ? -1 : 1));
  const members = Object.fromEntries(parts.map((part) => [part.key, part.spec]));
  return parts.flatMap(({ key, spec: inner }) => {
    if (!spec.of && !isShown(inner, members, values as readonly JsonObject[])) return [];
    const counterparts = values.map((value) => partAt(spec, value, key));
    if (counterparts.includes(undefined)) return [];
    return viewField(
      headingOf(heading, key, inner),
      counterparts.map((part) => part?.value),
      lookUp,
    );
  });
}

function viewField(heading: Heading, all: Stored, lookUp: ResourceLookup | undefined): FieldView {
  const { spec, label } = heading;
  let problem: string | undefined;
  const values = (heading.travels ? all : all.slice(-1)).map((stored) => {
    if (stored === undefined) return spec.default;
    if (fitsOutline(spec, stored)) return stored;
    problem ??= describeMisfit(label, spec, stored);
    return spec.default;
  });
  const last = values.at(-1) as Json;
  const mixed = findDifferences(spec, values, last);
  const resources = spec.kind === "resource" ? lookUp?.(spec, values) : undefined;
  const hasParts = isComposite(spec) && !(spec.kind === "variant" && mixed[0]);
  // The resources of a resource stay closed, because they may lead back to it.
  const nested = resources
    ? viewMembers(heading, resources.fields, resources.records, undefined)
    : hasParts
      ? viewParts(heading, values, lookUp)
      : [];
  return { ...heading, value: readField(spec, last), mixed, problem, nested };
}

/** A run of one value counts once, so a field that a large selection leaves at its default costs little. */
function storedUnder(name: string, targets: readonly (JsonObject | undefined)[]): Stored {
  const stored: (Json | undefined)[] = [];
  for (const target of targets) {
    const value = target?.[name];
    if (stored.length === 0 || value !== stored[stored.length - 1]) stored.push(value);
  }
  return stored;
}

function viewMembers(
  parent: Heading | undefined,
  fields: Fields,
  targets: readonly (JsonObject | undefined)[],
  lookUp: ResourceLookup | undefined,
): FieldView[] {
  return Object.entries(fields)
    .filter(([, spec]) => isShown(spec, fields, targets))
    .map(([name, spec]) => viewField(headingOf(parent, name, spec), storedUnder(name, targets), lookUp));
}

/** One view for each field, over what one or more targets store. */
export function viewFields(
  fields: Fields,
  targets: readonly (JsonObject | undefined)[],
  lookUp?: ResourceLookup,
): FieldView[] {
  return viewMembers(undefined, fields, targets, lookUp);
}
