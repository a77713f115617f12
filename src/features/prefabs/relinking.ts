// Nodes and resources change files and ids here, and whatever refers to them follows.
import {
  hasReference,
  isInlineReference,
  isNodeReference,
  type Json,
  type JsonObject,
  jsonEqual,
  mapReferences,
  type NodeRecord,
  nodeTable,
  randomId,
  resourceTable,
  splitResourceId,
  type Transaction,
} from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import type { Project } from "../../project/index.ts";
import type { Scene } from "../../scene/index.ts";

/** Gives a node's new id, or the one that it was given if that stays. */
export type Renaming = (id: string) => string;

export function renameIn<T extends Json>(value: T, rename: Renaming): T {
  const changes = (reference: JsonObject): boolean =>
    isNodeReference(reference) && rename(reference.node) !== reference.node;
  if (!hasReference(value, changes)) return value;
  return mapReferences(value, (reference) =>
    isNodeReference(reference) ? { node: rename(reference.node) } : reference,
  );
}

/** Points the parents and the node references of a whole scene at the new ids. */
export function renameEverywhere(transaction: Transaction, { document }: Scene, rename: Renaming): void {
  for (const record of [...document.all(nodeTable).values()]) {
    const parent = record.parent == null ? record.parent : rename(record.parent);
    const renamed = renameIn(record, rename);
    if (renamed !== record || parent !== record.parent)
      transaction.put(nodeTable, { ...renamed, parent } as NodeRecord);
  }
  for (const record of [...document.all(resourceTable).values()]) {
    const renamed = renameIn(record, rename);
    if (renamed !== record) transaction.put(resourceTable, renamed);
  }
}

/** Waits until the resources of other files that a value names, at any depth, can be read at once. */
export async function loadResources({ work }: Project, scene: Scene, value: Json): Promise<void> {
  const seen = new Set<string>();
  for (let values = [value]; values.length > 0; ) {
    const ids: string[] = [];
    hasReference(values, (reference) => {
      if (isInlineReference(reference) && !seen.has(reference.res)) ids.push(reference.res);
      return false;
    });
    for (const res of ids) seen.add(res) && scene.resources.stateOf({ res });
    await work.settled();
    values = ids.flatMap((res) => scene.resources.get({ res }) ?? []);
  }
}

/** Copies the inline resources that values of `from` use into another document, whose file is at `path`. */
export class ResourceCarrier {
  private readonly carried = new Map<string, string>();

  constructor(
    private readonly from: Scene,
    private readonly into: Transaction,
    private readonly path: string | undefined,
  ) {}

  carry<T extends Json>(value: T): T {
    if (!hasReference(value, isInlineReference)) return value;
    return mapReferences(value, (reference) =>
      isInlineReference(reference) ? { res: this.idFor(reference.res) } : reference,
    );
  }

  private idFor(res: string): string {
    const { path, id } = splitResourceId(res);
    if (path !== undefined && path === this.path) return id;
    const known = this.carried.get(res);
    if (known !== undefined) return known;
    const state = this.from.resources.stateOf({ res });
    if (state.status === "loading") throw new UserError(`${path} is still loading. Try again in a moment.`);
    if (state.status === "failed") return res;
    const existing = this.into.get(resourceTable, id);
    const newId = !existing || jsonEqual(existing, state.content) ? id : randomId();
    this.carried.set(res, newId);
    if (newId !== existing?.id) this.into.put(resourceTable, { ...this.carry(state.content), id: newId });
    return newId;
  }
}
