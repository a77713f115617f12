// While a scene runs, its tree shows what the running world has made of its nodes. The document never hears of it,
// so clearing these records is all that it takes to be back at the authored scene.
import { isObject, type Json, type JsonObject, type NodeRecord, outerId, own } from "../document/index.ts";
import type { Instances, TreeEditDraft } from "./instances.ts";
import type { SceneNode } from "./scene-node.ts";
import { topmost, withDescendants } from "./traversal.ts";

interface Entry {
  /** Undefined for a node that was spawned. */
  base: NodeRecord | undefined;
  /** Undefined for a node that was freed. */
  now: NodeRecord | undefined;
}

/** A live value with an authored edit laid over it, down to the fields of components. */
function rebase(
  now: Json | undefined,
  before: Json | undefined,
  after: Json | undefined,
  depth: number,
): Json | undefined {
  if (before === after) return now;
  if (depth === 0 || !isObject(now) || !isObject(before) || !isObject(after)) return after;
  const keys = new Set([...Object.keys(now), ...Object.keys(after)]);
  const entries = [...keys].map(
    (key) => [key, rebase(own(now, key), own(before, key), own(after, key), depth - 1)] as const,
  );
  const kept = entries.filter(([, value]) => value !== undefined);
  const same = kept.length === Object.keys(now).length && kept.every(([key, value]) => value === now[key]);
  return same ? now : (Object.fromEntries(kept) as JsonObject);
}

export class LiveRecords {
  private readonly entries = new Map<string, Entry>();
  /** A frame moves the same nodes in the same order as the one before, which spares looking them up. */
  private lastPut: Entry[] = [];

  constructor(
    private readonly nodes: ReadonlyMap<string, SceneNode>,
    private readonly instances: Instances,
  ) {}

  get isEmpty(): boolean {
    return this.entries.size === 0;
  }

  /** The record that stands in for the document's. `authored` is asked if there is none. */
  recordOf(id: string, authored: (id: string) => NodeRecord | undefined): NodeRecord | undefined {
    const entry = this.entries.size > 0 ? this.entries.get(id) : undefined;
    return entry ? entry.now : authored(id);
  }

  authoredRecord(id: string): NodeRecord | undefined {
    const [entry, owner] = [this.entries.get(id), this.entries.get(outerId(id))];
    if (owner && !owner.base) return undefined;
    return entry ? entry.base : this.nodes.get(id)?.record;
  }

  put(records: readonly NodeRecord[]): TreeEditDraft {
    const edit: TreeEditDraft = { put: [], remove: [] };
    records.forEach((record, index) => {
      const likely = this.lastPut[index];
      const known = likely?.now?.id === record.id ? likely : undefined;
      const shown = known ? known.now : this.nodes.get(record.id)?.record;
      const entry = known ?? this.entries.get(record.id) ?? { base: shown, now: record };
      if (!known) this.entries.set(record.id, entry);
      entry.now = record;
      this.lastPut[index] = entry;
      if (shown && shown.parent === record.parent) edit.put.push(record);
      else this.instances.follow(shown, record, edit);
    });
    return edit;
  }

  /** Takes a node out with all below it. */
  remove(root: SceneNode): TreeEditDraft {
    const edit: TreeEditDraft = { put: [], remove: [] };
    const nodes = withDescendants([root]);
    this.lastPut = [];
    const gone = new Set(nodes.map(({ id }) => id));
    for (const { id, record, isInner } of nodes) {
      const base = this.authoredRecord(id);
      const goesWithOwner = isInner && gone.has(outerId(id));
      // What was spawned leaves no trace, however many bullets a game fires.
      if (base && !goesWithOwner) this.entries.set(id, { base, now: undefined });
      else if (!isInner || goesWithOwner) this.entries.delete(id);
      if (!isInner) this.instances.follow(record, undefined, edit);
      else if (!goesWithOwner) edit.remove.push(id);
    }
    return edit;
  }

  /** Lays an edit of the document, or of a file that it places, over what is live. */
  reconcile(edit: TreeEditDraft): TreeEditDraft {
    if (this.entries.size === 0) return edit;
    this.lastPut = [];
    const put = edit.put.flatMap((record) => {
      const entry = this.entries.get(record.id);
      if (!entry?.base || record === entry.now) return record;
      entry.now = entry.now && (rebase(entry.now, entry.base, record, 3) as NodeRecord);
      entry.base = record;
      return entry.now ?? [];
    });
    const spawned = withDescendants(topmost(edit.remove.flatMap((id) => this.nodes.get(id) ?? []))).filter(
      ({ id }) => !this.authoredRecord(id),
    );
    const remove = [...new Set([...edit.remove, ...spawned.map(({ id }) => id)])];
    for (const id of remove) this.entries.delete(id);
    return { ...edit, put, remove };
  }

  /** Gives the edit that brings back every authored record. */
  clear(): TreeEditDraft {
    const edit: TreeEditDraft = { put: [], remove: [], mayRepeat: true };
    const entries = [...this.entries];
    this.entries.clear();
    this.lastPut = [];
    for (const [id, { base, now }] of entries) if (!id.includes("/")) this.instances.follow(now, base, edit);
    for (const [id] of entries) {
      const inner = id.includes("/") && this.instances.recordOf(id);
      if (inner) edit.put.push(inner);
    }
    return edit;
  }
}
