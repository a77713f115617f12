import { type Registry, UserError } from "../plugin/index.ts";
import { namesOtherBlocks } from "./block-grid.ts";
import type { ChangeSet } from "./changes.ts";
import { Document } from "./document.ts";
import { findParentProblem } from "./parent-links.ts";
import type { TableContents } from "./record-store.ts";
import {
  findComponentMisfits,
  type NodeRecord,
  nodeProblem,
  nodeTable,
  resourceProblem,
  resourceTable,
  type SettingsRecord,
  settingsTable,
} from "./scene-records.ts";
import { recordText } from "./scene-writer.ts";
import { findMisfits, resourceTypes } from "./schema.ts";
import type { Space } from "./space.ts";

/** A document of nodes and resources that refuses any edit that would make it unreadable. */
export function createSceneDocument(registry: Registry, contents?: TableContents): Document {
  const document = new Document(
    contents,
    (table, before, after) =>
      !namesOtherBlocks(before, after) &&
      recordText(registry, table, before) === recordText(registry, table, after),
  );
  document.addGuard((changes) => {
    checkNodes(registry, document, changes);
    checkResources(registry, changes);
  });
  return document;
}

export function createEmptyScene(registry: Registry, space: Space): Document {
  const settings: SettingsRecord = { id: "scene", values: space === "2d" ? { space } : {} };
  return createSceneDocument(registry, new Map([[settingsTable, new Map([[settings.id, settings]])]]));
}

function refuse(kind: string, record: { id: unknown; name?: unknown }, problem: string): never {
  throw new UserError(`${kind} "${String(record.name || record.id)}": ${problem}.`);
}

function checkNodes(registry: Registry, document: Document, changes: ChangeSet): void {
  const reparented: NodeRecord[] = [];
  for (const { before, after } of changes.of(nodeTable)) {
    if (!after) continue;
    const problem = nodeProblem(after, before) ?? (after.order === undefined ? "it has no order" : undefined);
    if (problem) refuse("Node", after, problem);
    if (after.components !== before?.components || after.overrides !== before?.overrides) {
      findComponentMisfits(registry, after, before, (misfit) => refuse("Node", after, misfit));
    }
    if (after.parent !== before?.parent) reparented.push(after);
  }
  const found = reparented.length > 0 && findParentProblem(document.all(nodeTable), reparented);
  if (found) refuse("Node", found.node, found.problem);
}

function checkResources(registry: Registry, changes: ChangeSet): void {
  for (const { before, after } of changes.of(resourceTable)) {
    if (!after) continue;
    const problem = resourceProblem(after);
    if (problem) refuse("Resource", after, problem);
    const schema = registry.find(resourceTypes, after.type);
    if (schema) findMisfits(schema, after, before, (misfit) => refuse("Resource", after, misfit));
  }
}
