import {
  defineResource,
  field,
  NO_FILE_ID,
  type ResourceRecord,
  type ResourceReference,
  readValues,
  resourceKey,
  resourceSuffix,
  resourceTypes,
  type ValuesOf,
} from "../../document/index.ts";
import { definePlugin } from "../../plugin/index.ts";

const shared = field.boolean({
  tooltip: "One value for the whole game. Otherwise each animated node has its own",
});

export const Blackboard = defineResource({
  name: "Blackboard",
  icon: "blackboard",
  omitDefaults: true,
  fields: {
    keys: field.map({
      of: field.variant({
        variants: {
          number: { initial: field.number({ step: 0.01 }), shared },
          boolean: { initial: field.boolean(), shared },
          trigger: {},
          text: { initial: field.string(), shared },
          vector: { initial: field.vec3({ step: 0.01 }), shared },
        },
      }),
      tooltip: "A trigger is a boolean that a transition turns off again as it uses it",
    }),
  },
});

export type BoardKeys = ValuesOf<typeof Blackboard.fields>["keys"];
export type BoardKey = BoardKeys[string];

export const BLACKBOARD_SUFFIX = resourceSuffix(Blackboard.name);

/** The topic under which a running world tells of its game-wide values, as `{board, values}`. */
export const BOARD_TOPIC = "blackboard";

const keysOfRecords = new WeakMap<ResourceRecord, BoardKeys>();

/** Undefined for anything that is no blackboard. */
export function keysOf(record: ResourceRecord | undefined): BoardKeys | undefined {
  if (record?.type !== Blackboard.name) return undefined;
  const keys = keysOfRecords.get(record) ?? readValues(Blackboard, record).keys;
  keysOfRecords.set(record, keys);
  return keys;
}

export function initialOf(key: BoardKey): number | boolean | string | readonly number[] {
  return key.type === "trigger" ? false : key.initial;
}

/** The same for every way of referring to one blackboard. */
export function boardId(reference: ResourceReference, record: ResourceRecord): string {
  if ("res" in reference) return resourceKey(reference);
  return `file ${record.id === NO_FILE_ID ? reference.path : record.id}`;
}

export const blackboardSchema = definePlugin({
  id: "blackboards/schema",
  activate: (context) => context.add(resourceTypes, Blackboard),
});
