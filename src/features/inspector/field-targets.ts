import {
  type Field,
  fitsField,
  isInlineReference,
  type Json,
  own,
  type ResourceRecord,
  resourceTable,
  type Transaction,
} from "../../document/index.ts";
import type { SceneTab } from "../../editor/index.ts";
import { describeNodes, type SceneNode, setNodeValue } from "../../scene/index.ts";
import type { FieldWriter, LiveEdit } from "../../ui/index.ts";
import { setResourceValue } from "../resources/commands.ts";

/** Names a field of the selection. */
export interface FieldAddress {
  /** Undefined for a key of the node itself, such as its position. */
  readonly component: string | undefined;
  readonly name: string;
  /** Set for a field of the inline resource that the field above refers to. */
  readonly resourceField?: string;
}

export function storedValue(node: SceneNode, { component, name }: FieldAddress): Json | undefined {
  const holder = component === undefined ? node.record : own(node.record.components, component);
  return (holder as Record<string, Json | undefined> | undefined)?.[name];
}

export function effectiveValue(spec: Field, stored: Json | undefined): Json {
  return stored !== undefined && fitsField(spec, stored) ? stored : spec.default;
}

/** An identity belongs to one node, so of several it is shown and edited only on the one chosen last. */
export function travellers<T>(spec: Field, targets: readonly T[]): readonly T[] {
  return spec.travels === false ? targets.slice(-1) : targets;
}

/** The inline resources that a field of the nodes refers to. Empty unless every node has one. */
export function resourcesAt(
  tab: SceneTab,
  nodes: readonly SceneNode[],
  address: FieldAddress,
): ResourceRecord[] {
  const resources = new Set<ResourceRecord>();
  for (const node of nodes) {
    const reference = storedValue(node, address);
    const resource = isInlineReference(reference) && tab.document.get(resourceTable, reference.res);
    if (!resource) return [];
    resources.add(resource);
  }
  return [...resources];
}

interface Target {
  read(): Json | undefined;
  write(transaction: Transaction, value: Json): void;
}

function targetsAt(tab: SceneTab, nodes: readonly SceneNode[], address: FieldAddress): Target[] {
  const { component, name, resourceField } = address;
  if (resourceField !== undefined) {
    return resourcesAt(tab, nodes, address).map((resource) => ({
      read: () => resource[resourceField],
      write: (transaction, value) =>
        setResourceValue(transaction, tab.scene.registry, resource.id, resourceField, value),
    }));
  }
  const path = component === undefined ? name : `components.${component}.${name}`;
  return nodes.map((node) => ({
    read: () => storedValue(node, address),
    write: (transaction, value) => setNodeValue(transaction, tab.scene, node, path, value),
  }));
}

/** A writer for one field of the nodes that are selected now. */
export function pinField(tab: SceneTab, address: FieldAddress, spec: Field, label: string): FieldWriter {
  const pinned = tab.selection.nodes;
  const begin = (): LiveEdit => {
    // Beginning cancels any drag in progress, so the nodes and their values are read after it.
    const transaction = tab.document.begin(label);
    const nodes = pinned.filter((node) => node.parent);
    transaction.label = `Set ${label} on ${describeNodes(nodes)}`;
    const targets = travellers(spec, targetsAt(tab, nodes, address));
    const before = targets.map((target) => effectiveValue(spec, target.read()));
    return {
      transaction,
      update(change) {
        if (!transaction.isOpen) return;
        transaction.update(() => {
          for (const [index, target] of targets.entries())
            target.write(transaction, change(before[index] as Json));
        });
      },
    };
  };
  return {
    begin,
    set(change) {
      const edit = begin();
      edit.update(change);
      edit.transaction.commit();
    },
  };
}
