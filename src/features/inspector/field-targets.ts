import {
  changePart,
  componentTypes,
  describeMisfit,
  type Field,
  type FieldPlace,
  type Fields,
  field,
  fitsField,
  isInlineReference,
  type Json,
  type JsonObject,
  own,
  partAt,
  type ResourceRecord,
  readField,
  resourceTable,
  resourceTypes,
  type Transaction,
  Transform,
  withValueAt,
} from "../../document/index.ts";
import type { SceneTab } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { describeNodes, type Scene, type SceneNode, setNodeValue } from "../../scene/index.ts";
import { type FieldWriter, type LiveEdit, writerOf } from "../../ui/index.ts";
import { setResourceValue } from "../resources/commands.ts";

const NODE_FIELDS: Fields = { ...Transform.fields, name: field.string() };

/** Where inline resources are looked for. */
type Home = Pick<Scene, "document" | "registry">;

/** The inline resources that references lead to. Undefined unless each leads to one of the field's type. */
export function resourcesOf(
  { document, registry }: Home,
  spec: Field,
  references: readonly Json[],
): { readonly fields: Fields; readonly records: readonly ResourceRecord[] } | undefined {
  const schema = registry.find(resourceTypes, spec.resourceType ?? "");
  if (!schema) return undefined;
  const records = new Set<ResourceRecord>();
  for (const reference of references) {
    const record = isInlineReference(reference) ? document.get(resourceTable, reference.res) : undefined;
    if (record?.type !== schema.name) return undefined;
    // Moved to the end, so that the last node's resource is the last one.
    records.delete(record);
    records.add(record);
  }
  return { fields: schema.fields, records: [...records] };
}

/** A component or a resource, whose fields are written one at a time. */
export interface Holder {
  readonly identity: object;
  readonly fields: Fields;
  readonly stored: JsonObject;
  write(transaction: Transaction, name: string, value: Json): void;
}

/** One field of a holder, and the way from there to the part that is edited. */
interface Target {
  readonly holder: Holder;
  readonly name: string;
  readonly spec: Field;
  readonly before: Json;
  readonly inner: readonly string[];
}

function nodeHolder({ scene }: SceneTab, node: SceneNode, component: string | undefined): Holder | undefined {
  const fields =
    component === undefined ? NODE_FIELDS : scene.registry.find(componentTypes, component)?.fields;
  const stored =
    component === undefined ? (node.record as JsonObject) : own(node.record.components, component);
  const prefix = component === undefined ? [] : ["components", component];
  const write: Holder["write"] = (transaction, name, value) =>
    setNodeValue(transaction, scene, node, [...prefix, name], value);
  return fields && stored && { identity: node, fields, stored, write };
}

function resourceHolder(home: Home, spec: Field, reference: Json): Holder | undefined {
  const { fields, records: [record] = [] } = resourcesOf(home, spec, [reference]) ?? {};
  if (!fields || !record) return undefined;
  const write: Holder["write"] = (transaction, name, value) =>
    setResourceValue(transaction, home.registry, record.id, name, value);
  return { identity: record, fields, stored: record, write };
}

/** Follows a path through a holder's parts, and on into a resource if it passes a reference to one. */
function findTarget(
  home: Home,
  holder: Holder | undefined,
  [name = "", ...inner]: readonly string[],
): Target | undefined {
  const spec = own(holder?.fields, name);
  if (!holder || !spec) return undefined;
  const before = readField(spec, own(holder.stored, name));
  let here = { spec, value: before };
  for (const [depth, key] of inner.entries()) {
    if (here.spec.kind === "resource")
      return findTarget(home, resourceHolder(home, here.spec, here.value), inner.slice(depth));
    const part = partAt(here.spec, here.value, key);
    if (part?.value === undefined) return undefined;
    here = { spec: part.spec, value: part.value };
  }
  return { holder, name, spec, before, inner };
}

/** A resource that several holders share is one target. */
function findTargets(
  home: Home,
  holders: readonly (Holder | undefined)[],
  path: readonly string[],
): Target[] {
  const found = holders.flatMap((holder) => findTarget(home, holder, path) ?? []);
  return [...new Map(found.map((target) => [target.holder.identity, target])).values()];
}

/**
 * A writer for one field of the nodes that are selected now, or for one part of it. Each node keeps the rest of
 * its own value. `component` is undefined for a key of the node itself, such as its position.
 */
export function pinField(
  tab: SceneTab,
  component: string | undefined,
  { path, label, travels }: FieldPlace,
): FieldWriter {
  // An identity belongs to one node, so of several it is shown and edited only on the one chosen last.
  const pinned = travels ? tab.selection.nodes : tab.selection.nodes.slice(-1);
  return writerOf((): LiveEdit => {
    // Beginning cancels any drag in progress, so the nodes and their values are read after it.
    const transaction = tab.document.begin(label);
    const nodes = pinned.filter((node) => node.parent);
    transaction.label = `Set ${label} on ${describeNodes(nodes)}`;
    const targets = findTargets(
      tab.scene,
      nodes.map((node) => nodeHolder(tab, node, component)),
      path,
    );
    if (targets.length === 0 && nodes.length > 0) {
      transaction.cancel();
      throw new UserError(`There is no ${label} on ${describeNodes(nodes)}.`);
    }
    return editOf(transaction, targets);
  });
}

/** A writer for one field of things that a feature keeps in its own way, such as the faces of a mesh. */
export function pinHeldField(
  home: Home,
  name: string,
  holders: () => readonly Holder[],
  { path, label }: FieldPlace,
): FieldWriter {
  return writerOf(() =>
    editOf(home.document.begin(`Set ${label} on ${name}`), findTargets(home, holders(), path)),
  );
}

/** A writer for one field of a record that belongs to no node. It may have no resource type to check it. */
export function pinRecordField(
  home: Home,
  id: string,
  fields: Fields,
  { path, label }: FieldPlace,
): FieldWriter {
  return writerOf((): LiveEdit => {
    const transaction = home.document.begin(`Set ${label}`);
    const stored = home.document.get(resourceTable, id) as ResourceRecord;
    const write: Holder["write"] = (open, name, value) => {
      const spec = fields[name] as Field;
      if (!fitsField(spec, value)) throw new UserError(`${describeMisfit(label, spec, value)}.`);
      open.put(resourceTable, withValueAt(stored, [name], value ?? undefined));
    };
    const target = findTarget(home, { identity: stored, fields, stored, write }, path);
    return editOf(transaction, target ? [target] : []);
  });
}

function editOf(transaction: Transaction, targets: readonly Target[]): LiveEdit {
  return {
    transaction,
    get isOpen() {
      return transaction.isOpen;
    },
    update(change) {
      if (!transaction.isOpen) return;
      transaction.update(() => {
        for (const { holder, name, spec, before, inner } of targets) {
          holder.write(transaction, name, changePart(spec, before, inner, change));
        }
      });
    },
    commit: () => transaction.commit(),
    cancel: () => transaction.cancel(),
  };
}
