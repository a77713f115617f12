import {
  assetKey,
  isReference,
  type JsonObject,
  mergeJson,
  type NodeRecord,
  outerId,
  own,
} from "../document/index.ts";
import { type MeshPart, NO_PARTS, PLACEHOLDER_PARTS } from "./mesh-part.ts";
import type { Template, TemplateSource, TemplateState } from "./templates.ts";

export interface TreeEditDraft {
  readonly put: NodeRecord[];
  readonly remove: string[];
  /** Set if a node may be in `put` twice, which only happens to the guests of an instance. */
  mayRepeat?: boolean;
}

interface Expansion {
  readonly record: NodeRecord;
  readonly key: string;
  readonly state: TemplateState;
}

function templateOf(expansion: Expansion | undefined): Template | undefined {
  return expansion?.state.status === "ready" ? expansion.state.content : undefined;
}

function addTo(groups: Map<string, Set<string>>, key: string, id: string): void {
  if (!groups.get(key)?.add(id)) groups.set(key, new Set([id]));
}

function removeFrom(groups: Map<string, Set<string>>, key: string, id: string): void {
  const group = groups.get(key);
  if (group?.delete(id) && group.size === 0) groups.delete(key);
}

/** Turns each instance into the inner nodes that it places, so that the tree sees only plain nodes. */
export class Instances {
  private readonly expansions = new Map<string, Expansion>();
  private readonly idsByAsset = new Map<string, Set<string>>();
  /** By instance: the document's nodes whose parent is one of its inner nodes. */
  private readonly guests = new Map<string, Set<string>>();

  constructor(
    private readonly templates: TemplateSource,
    private readonly authored: (id: string) => NodeRecord | undefined,
  ) {}

  stateOf(id: string): TemplateState | undefined {
    return this.expansions.get(id)?.state;
  }

  idsUsing(key: string): readonly string[] {
    return [...(this.idsByAsset.get(key) ?? [])];
  }

  /** The parts that a node gets from an instance: a model's mesh, or the placeholder for a broken asset. */
  partsOf(id: string): readonly MeshPart[] {
    if (this.expansions.size === 0) return NO_PARTS;
    const ownerId = outerId(id);
    const expansion = this.expansions.get(ownerId);
    if (ownerId === id) return expansion?.state.status === "failed" ? PLACEHOLDER_PARTS : NO_PARTS;
    return templateOf(expansion)?.nodes.get(id.slice(ownerId.length + 1))?.parts ?? NO_PARTS;
  }

  /** Adds to `edit` what one change of the document, or of an instance's asset, means for the tree. */
  follow(before: NodeRecord | undefined, after: NodeRecord | undefined, edit: TreeEditDraft): void {
    if (after) edit.put.push(after);
    else if (before) edit.remove.push(before.id);
    if (before?.parent !== after?.parent) {
      if (before?.parent?.includes("/")) removeFrom(this.guests, outerId(before.parent), before.id);
      if (after?.parent?.includes("/")) addTo(this.guests, outerId(after.parent), after.id);
    }
    if (before?.instance || after?.instance) this.expand((after ?? (before as NodeRecord)).id, after, edit);
  }

  private expand(id: string, record: NodeRecord | undefined, edit: TreeEditDraft): void {
    const old = this.expansions.get(id);
    const next = record?.instance
      ? { record, key: assetKey(record.instance), state: this.templates.stateOf(record.instance) }
      : undefined;
    if (old && old.key !== next?.key) removeFrom(this.idsByAsset, old.key, id);
    if (next && old?.key !== next.key) addTo(this.idsByAsset, next.key, id);
    if (next) this.expansions.set(id, next);
    else this.expansions.delete(id);

    const oldTemplate = templateOf(old);
    const template = templateOf(next);
    if (template === oldTemplate && old?.record.overrides === record?.overrides) return;
    for (const innerId of oldTemplate?.nodes.keys() ?? []) {
      if (!template?.nodes.has(innerId)) edit.remove.push(`${id}/${innerId}`);
    }
    for (const [innerId, source] of template?.nodes ?? []) {
      const override = own(record?.overrides, innerId);
      if (template === oldTemplate && override === own(old?.record.overrides, innerId)) continue;
      edit.put.push(innerRecord(id, source.record, override ?? undefined));
    }
    if (template === oldTemplate) return;
    for (const guestId of this.guests.get(id) ?? []) {
      const guest = this.authored(guestId);
      if (guest) edit.put.push(guest);
      edit.mayRepeat = true;
    }
  }
}

/** An override changes what a node is like, never which node it is or where it stands in the source's tree. */
function innerRecord(ownerId: string, source: NodeRecord, override: JsonObject | undefined): NodeRecord {
  const merged = override ? (mergeJson(source, override, isReference) as NodeRecord) : source;
  return {
    ...merged,
    id: `${ownerId}/${source.id}`,
    parent: source.parent == null ? ownerId : `${ownerId}/${source.parent}`,
    order: source.order,
  };
}
