import type { Registry } from "../plugin/index.ts";
import type { DocumentRecord, Table } from "./changes.ts";
import { outerId } from "./ids.ts";
import { type JsonObject, jsonEqual, own, withValueAt } from "./json.ts";
import { parseJsonText } from "./json-text.ts";
import { type Conflict, conflictsIn, withConflicts } from "./merge-conflicts.ts";
import { changedOne, mapThree, RecordMerge, type Three, valueConflict } from "./merge-values.ts";
import { findParentProblem } from "./parent-links.ts";
import { isInlineReference, mapReferences } from "./references.ts";
import { createSceneDocument } from "./scene-document.ts";
import { readScene } from "./scene-reader.ts";
import { type NodeRecord, nodeTable, resourceTable, settingsTable } from "./scene-records.ts";
import { recordText, type SceneSnapshot, snapshotOf, writeScene } from "./scene-writer.ts";

export interface SceneText {
  readonly text: string;
  /** For errors. */
  readonly name: string;
}

export interface FoundConflict {
  readonly kind: "node" | "resource" | "scene";
  readonly id: string;
  readonly name: string;
  readonly conflict: Conflict;
}

type Entry = JsonObject & DocumentRecord;
type Records = Map<string, Entry>;

interface Version {
  readonly sceneId: string | undefined;
  readonly nodes: Records;
  readonly resources: Records;
  readonly settings: JsonObject;
}

/** The records as the writer would write them, so that a spelt-out default is no change. */
function versionOf(registry: Registry, { sceneId, settings, nodes, resources }: SceneSnapshot): Version {
  const written = (table: Table, records: readonly DocumentRecord[]): Records =>
    new Map(records.map((record) => [record.id, JSON.parse(recordText(registry, table, record))]));
  return {
    sceneId,
    settings,
    nodes: written(nodeTable, nodes),
    resources: written(resourceTable, resources),
  };
}

function readVersion(registry: Registry, source: SceneText | SceneSnapshot, base?: Version): Version {
  if (!("text" in source)) return versionOf(registry, source);
  const { text, name } = source;
  const { sceneId, document } = readScene(registry, text, name);
  const version = versionOf(registry, snapshotOf(document, sceneId));
  const { nodes } = version;
  // A key that only loading gave follows from the node's place in the file, and is nobody's edit.
  for (const { id, order } of (parseJsonText(text, name) as { nodes?: NodeRecord[] }).nodes ?? []) {
    const earlier = order === undefined && base?.nodes.get(id);
    if (earlier) nodes.set(id, { ...nodes.get(id), id, order: earlier.order });
  }
  return version;
}

/** An order means something only among the siblings that it was chosen for. */
function withOrderOfParent({ base, ours, theirs }: Three<JsonObject>): Three<JsonObject> {
  if (ours.parent === theirs.parent && base.id !== undefined) return { base, ours, theirs };
  const { order } = ours.parent === base.parent && theirs.parent !== base.parent ? theirs : ours;
  return mapThree({ base, ours, theirs }, (record) => ({ ...record, order }));
}

class TableMerge {
  readonly merged: Records = new Map();
  readonly conflicts = new Map<string, Conflict[]>();

  constructor(
    private readonly registry: Registry,
    readonly sides: Three<Records>,
    private readonly prepare = (records: Three<JsonObject>): Three<JsonObject> => records,
  ) {
    for (const id of new Set([...sides.ours.keys(), ...sides.theirs.keys()])) this.mergeRecord(id);
  }

  /** Brings back a record that one side deleted. False if it is here already, or neither side has it. */
  restore(id: string): boolean {
    const ours = this.sides.ours.get(id);
    const record = ours ?? this.sides.theirs.get(id);
    if (!record || this.merged.has(id)) return false;
    this.merged.set(id, record);
    this.note(id, [{ deletedBy: ours ? "theirs" : "ours" }]);
    return true;
  }

  note(id: string, conflicts: readonly Conflict[]): void {
    if (conflicts.length > 0) this.conflicts.set(id, [...(this.conflicts.get(id) ?? []), ...conflicts]);
  }

  finish(kind: FoundConflict["kind"]): FoundConflict[] {
    return [...this.conflicts].flatMap(([id, conflicts]) => {
      const record = this.merged.get(id) as Entry;
      this.merged.set(id, withConflicts(record, [...conflictsIn(record), ...conflicts]));
      const name = typeof record.name === "string" ? record.name : id;
      return conflicts.map((conflict) => ({ kind, id, name, conflict }));
    });
  }

  private mergeRecord(id: string): void {
    const { base, ours, theirs } = mapThree(this.sides, (records) => records.get(id));
    if (ours && theirs) {
      const merge = new RecordMerge(this.registry);
      this.merged.set(id, { ...merge.object(this.prepare({ base: base ?? {}, ours, theirs })), id });
      this.note(id, merge.conflicts);
    } else if (!base) this.merged.set(id, (ours ?? theirs) as Entry);
    else if (!jsonEqual(ours ?? theirs, base)) this.restore(id);
  }
}

const parentOf = (node: Entry): string | undefined =>
  typeof node.parent === "string" ? outerId(node.parent) : undefined;

/** Each side is a tree, so a cycle holds a node that theirs moved. It goes back to where ours has it. */
function breakCycle(nodes: TableMerge, start: string): void {
  let node = nodes.merged.get(start) as Entry;
  const isMoved = ({ id, parent }: Entry): boolean =>
    nodes.sides.ours.has(id) && nodes.sides.ours.get(id)?.parent !== parent;
  while (!isMoved(node)) node = nodes.merged.get(parentOf(node) as string) as Entry;
  const [moved, ours] = [node, nodes.sides.ours.get(node.id) as Entry];
  // Their transform was measured from their parent.
  const keys = ["parent", "position", "rotation", "scale"].filter((key) => !jsonEqual(ours[key], moved[key]));
  for (const key of [...keys, "order"]) node = withValueAt(node, [key], own(ours, key));
  nodes.merged.set(node.id, node);
  nodes.note(
    node.id,
    keys.map((key) => valueConflict([key], { ours: ours[key], theirs: moved[key] })),
  );
}

function mendTree(nodes: TableMerge): void {
  const all = nodes.merged as ReadonlyMap<string, NodeRecord>;
  for (;;) {
    // A parent that is restored joins the end of the map, and so is visited in its turn.
    for (const node of nodes.merged.values()) nodes.restore(parentOf(node) ?? "");
    const cycle = findParentProblem(all, all.values());
    if (!cycle) return;
    breakCycle(nodes, cycle.node.id);
  }
}

/** A resource that one side deleted comes back if the other has begun to use it. */
function restoreUsedResources(nodes: TableMerge, resources: TableMerge): void {
  const usedBy = (record: Entry | undefined): string[] => {
    const ids: string[] = [];
    mapReferences(record ?? null, (reference) => {
      if (isInlineReference(reference)) ids.push(reference.res);
      return reference;
    });
    return ids;
  };
  for (const { merged, sides } of [nodes, resources]) {
    for (const [id, record] of merged) {
      for (const used of usedBy(record)) {
        const deleter = resources.sides.ours.has(used) ? sides.theirs : sides.ours;
        if (!resources.merged.has(used) && !usedBy(deleter.get(id)).includes(used)) resources.restore(used);
      }
    }
  }
}

/**
 * Merges two descendants of a scene by record and field. The result always opens: where both changed one value it
 * has ours, and the record's `conflicts` has both. It throws if a version can't be read.
 */
export function mergeScenes(
  registry: Registry,
  texts: Three<SceneText | SceneSnapshot>,
): { readonly text: string; readonly conflicts: readonly FoundConflict[] } {
  const base = readVersion(registry, texts.base);
  const [ours, theirs] = [readVersion(registry, texts.ours, base), readVersion(registry, texts.theirs, base)];
  const pick = <K extends keyof Version>(key: K): Three<Version[K]> =>
    mapThree({ base, ours, theirs }, (version) => version[key]);
  const nodes = new TableMerge(registry, pick("nodes"), withOrderOfParent);
  const resources = new TableMerge(registry, pick("resources"));
  mendTree(nodes);
  restoreUsedResources(nodes, resources);
  const top = new RecordMerge(registry);
  const settings = top.object(pick("settings"));
  const conflicts: FoundConflict[] = [
    ...top.conflicts.map((conflict) => ({ kind: "scene" as const, id: "scene", name: "scene", conflict })),
    ...nodes.finish("node"),
    ...resources.finish("resource"),
  ];
  const values = withConflicts(settings, [...conflictsIn(settings), ...top.conflicts]);
  const contents = new Map<Table, Map<string, DocumentRecord>>([
    [nodeTable, nodes.merged],
    [resourceTable, resources.merged],
    [settingsTable, new Map([["scene", { id: "scene", values }]])],
  ]);
  const document = createSceneDocument(registry, contents);
  return { text: writeScene(registry, document, changedOne(pick("sceneId"))), conflicts };
}
