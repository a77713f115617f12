// JSON Schemas (draft 7, which editors support best) made from the declarations that the reader itself checks by.

import type { Registry } from "../plugin/index.ts";
import { BLOCK_NAME } from "./block-grid.ts";
import { type Field, type Fields, INTERPOLATIONS } from "./field.ts";
import type { JsonObject } from "./json.ts";
import { FORMAT_VERSION } from "./migrations.ts";
import { Transform } from "./scene-records.ts";
import { componentTypes, resourceTypes, type Schema } from "./schema.ts";
import { SPACES } from "./space.ts";

const TEXT = { type: "string" };
const SHARE = { type: "number", minimum: 0, maximum: 1 };
const COLOR = { type: "string", pattern: "^#([0-9a-fA-F]{3}){1,2}$" };
const NULL = { type: "null" };
const ID = { type: "string", pattern: "^[\\p{L}\\p{M}\\p{N}_-]+$" };
const ASSET = {
  ...objectOf({ asset: TEXT, path: TEXT }),
  anyOf: [{ required: ["asset"] }, { required: ["path"] }],
};
const LENGTHS = { vec2: 2, vec3: 3, rect: 4 };

export const TEXT_LIST_SCHEMA = { type: "array", items: TEXT };

/** Other keys are allowed everywhere, as the reader keeps them. */
function objectOf(properties: JsonObject, required: readonly string[] = []): JsonObject {
  return { type: "object", properties, ...(required.length > 0 && { required }) };
}

function describeField({ tooltip, unit, resourceType, assetType }: Field): string | undefined {
  const target = resourceType ?? assetType;
  return (
    [tooltip, unit && `Unit: ${unit}`, target && `Refers to: ${target}`].filter(Boolean).join(". ") ||
    undefined
  );
}

function propertiesOf(fields: Fields = {}): JsonObject {
  return Object.fromEntries(
    Object.entries(fields).map(([name, spec]) => [
      name,
      { ...valueSchema(spec), description: describeField(spec), default: spec.default },
    ]),
  );
}

/** Of the values of a component or a resource. */
export function fieldsSchema(fields: Fields): JsonObject {
  return objectOf(propertiesOf(fields));
}

function whenTypeIs(type: string, fields: Fields): JsonObject {
  // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's own keyword
  return { if: objectOf({ type: { const: type } }, ["type"]), then: objectOf(propertiesOf(fields)) };
}

function valueSchema(spec: Field): JsonObject {
  const number = { type: spec.integer ? "integer" : "number", minimum: spec.min, maximum: spec.max };
  const keys = (name: string, more: JsonObject): JsonObject => ({
    type: "array",
    minItems: 1,
    items: objectOf({ time: SHARE, ...more }, ["time", name]),
  });
  switch (spec.kind) {
    case "number":
      return number;
    case "vec2":
    case "vec3":
    case "rect":
      return { type: "array", items: number, minItems: LENGTHS[spec.kind], maxItems: LENGTHS[spec.kind] };
    case "boolean":
    case "string":
      return { type: spec.kind };
    case "enum":
      return { enum: spec.values };
    case "color":
      return COLOR;
    case "flags":
      return { type: "array", items: { enum: spec.values } };
    case "blocks":
      return {
        type: "object",
        additionalProperties: {
          type: "object",
          additionalProperties: { pattern: BLOCK_NAME.source, type: "string" },
        },
      };
    case "list":
    case "data":
      return {
        type: "array",
        items: spec.of && valueSchema(spec.of),
        minItems: spec.minItems,
        maxItems: spec.maxItems,
      };
    case "map":
      return { type: "object", additionalProperties: spec.of && valueSchema(spec.of) };
    case "struct":
      return objectOf(propertiesOf(spec.fields));
    case "variant":
      return {
        ...objectOf({ type: { enum: Object.keys(spec.variants ?? {}) } }),
        allOf: Object.entries(spec.variants ?? {}).map(([type, fields]) => whenTypeIs(type, fields)),
      };
    case "curve":
      return keys("value", { value: number, interpolation: { enum: INTERPOLATIONS } });
    case "gradient":
      return keys("color", { color: COLOR, alpha: SHARE });
    case "node":
      return { anyOf: [NULL, objectOf({ node: TEXT }, ["node"])] };
    case "asset":
      return { anyOf: [NULL, ASSET] };
    case "resource":
      return { anyOf: [NULL, objectOf({ res: TEXT }, ["res"]), ASSET] };
  }
}

function inlineResources(registry: Registry): JsonObject {
  const allOf = registry.all(resourceTypes).map(({ name, fields }) => whenTypeIs(name, fields));
  return { type: "array", items: { ...objectOf({ id: ID, type: TEXT }, ["id", "type"]), allOf } };
}

function nodeSchema(registry: Registry): JsonObject {
  const components = registry
    .all(componentTypes)
    .map(({ name, title, fields }) => [name, { title, ...objectOf(propertiesOf(fields)) }]);
  return objectOf(
    {
      id: ID,
      name: TEXT,
      parent: { anyOf: [NULL, TEXT] },
      order: TEXT,
      ...propertiesOf(Transform.fields),
      hidden: { type: "boolean" },
      locked: { type: "boolean" },
      groups: TEXT_LIST_SCHEMA,
      instance: { anyOf: [NULL, ASSET] },
      overrides: { type: "object", additionalProperties: { anyOf: [NULL, { type: "object" }] } },
      components: { ...objectOf(Object.fromEntries(components)), additionalProperties: { type: "object" } },
    },
    ["id"],
  );
}

/** Of any of Plinth's files. An undefined value in it is to be left out, as `JSON.stringify` does. */
export function fileSchema(title: string, properties: JsonObject): JsonObject {
  const plinth = {
    type: "integer",
    minimum: 1,
    maximum: FORMAT_VERSION,
    description: "The format's version",
  };
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title,
    ...objectOf({ plinth, ...properties }),
  };
}

export function sceneFileSchema(registry: Registry): JsonObject {
  return fileSchema("Plinth scene", {
    id: TEXT,
    space: { enum: SPACES },
    nodes: { type: "array", items: nodeSchema(registry) },
    resources: inlineResources(registry),
  });
}

export function resourceFileSchema(registry: Registry, { name, title, fields }: Schema): JsonObject {
  const own = { id: ID, type: { const: name }, ...propertiesOf(fields) };
  return fileSchema(title, { ...own, resources: inlineResources(registry) });
}
