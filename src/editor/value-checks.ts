// Components and resources both hold values under a schema, so most checks are written once for the two.
import {
  componentTypes,
  type Field,
  type FieldKind,
  fitsField,
  isComposite,
  type Json,
  type JsonObject,
  partsOf,
  resourceTypes,
  type Schema,
} from "../document/index.ts";
import type { Check, CheckContext, FileProblem, QuickFix } from "./checks.ts";

export interface HeldValues {
  readonly schema: Schema;
  readonly stored: JsonObject;
  /** The path of the values within their node or resource. */
  readonly path: readonly string[];
}

export interface HeldField {
  readonly spec: Field;
  readonly value: Json;
  readonly path: readonly string[];
  /** Such as "Patrol.route.2". */
  readonly name: string;
}

/** A check of every component and inline resource whose type is known. */
export function checkValues(id: string, check: (held: HeldValues, context: CheckContext) => void): Check {
  return {
    id,
    node({ record: { components } }, context) {
      for (const name in components) {
        const schema = context.scene.registry.find(componentTypes, name);
        if (schema) check({ schema, stored: components[name] ?? {}, path: ["components", name] }, context);
      }
    },
    resource({ id: _id, type, ...stored }, context) {
      const schema = context.scene.registry.find(resourceTypes, type);
      if (schema) check({ schema, stored, path: [] }, context);
    },
  };
}

/** A check of every field of one kind that is set and fits, however deep in lists and structs it lies. */
export function checkFields(
  id: string,
  kind: FieldKind,
  check: (held: HeldField, context: CheckContext) => void,
): Check {
  const mayHold = (spec: Field): boolean => spec.kind === kind || isComposite(spec);
  const visit = (held: HeldField, context: CheckContext): void => {
    if (held.spec.kind === kind) check(held, context);
    for (const { key, spec, value } of partsOf(held.spec, held.value)) {
      if (value == null || !mayHold(spec)) continue;
      visit({ spec, value, path: [...held.path, key], name: `${held.name}.${key}` }, context);
    }
  };
  return checkValues(id, ({ schema, stored, path }, context) => {
    for (const key of schema.fieldNames) {
      const spec = schema.fields[key] as Field;
      const value = stored[key];
      if (value == null || !mayHold(spec) || !fitsField(spec, value)) continue;
      visit({ spec, value, path: [...path, key], name: `${schema.name}.${key}` }, context);
    }
  });
}

export function clearReference(path: readonly string[]): QuickFix {
  return { title: "Clear the reference", path, value: null };
}

/** The fix for a file that has moved, if it can be told where to. */
export function relink(path: readonly string[], problem: FileProblem | undefined): QuickFix[] {
  const namesake = problem?.namesake;
  return namesake === undefined ? [] : [{ title: `Use ${namesake}`, path, value: { path: namesake } }];
}
