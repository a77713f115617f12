import { type Registry, UserError } from "../plugin/index.ts";
import { namesOtherBlocks } from "./block-grid.ts";
import type { ChangeSet, DocumentRecord } from "./changes.ts";
import { Document } from "./document.ts";
import { nestsDeeperThan } from "./json-measures.ts";
import { countText, DEEPEST_VALUE, MOST_SCENE_NODES } from "./limits.ts";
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

/** In a file, a record lies in a list in the top object. */
const DEEPEST_IN_RECORD = DEEPEST_VALUE - 2;

function refuseDeepValues(kind: string, record: DocumentRecord, earlier: DocumentRecord | undefined): void {
  if (nestsDeeperThan(DEEPEST_IN_RECORD, record, earlier))
    refuse(
      kind,
      record,
      `its lists and objects would nest more than ${DEEPEST_VALUE} deep, which is the limit`,
    );
}

function checkNodes(registry: Registry, document: Document, changes: ChangeSet): void {
  const reparented: NodeRecord[] = [];
  let hasNewNodes = false;
  for (const { before, after } of changes.of(nodeTable)) {
    if (!after) continue;
    const problem = nodeProblem(after, before) ?? (after.order === undefined ? "it has no order" : undefined);
    if (problem) refuse("Node", after, problem);
    hasNewNodes ||= !before;
    if (!before || after.components !== before.components || after.overrides !== before.overrides) {
      refuseDeepValues("Node", after, before);
      findComponentMisfits(registry, after, before, (misfit) => refuse("Node", after, misfit));
    }
    if (after.parent !== before?.parent) reparented.push(after);
  }
  if (hasNewNodes && document.all(nodeTable).size > MOST_SCENE_NODES) {
    throw new UserError(
      `A scene has at most ${countText(MOST_SCENE_NODES)} nodes, and this would give it more.`,
    );
  }
  const found = reparented.length > 0 && findParentProblem(document.all(nodeTable), reparented);
  if (found) refuse("Node", found.node, found.problem);
}

function checkResources(registry: Registry, changes: ChangeSet): void {
  for (const { before, after } of changes.of(resourceTable)) {
    if (!after) continue;
    const problem = resourceProblem(after);
    if (problem) refuse("Resource", after, problem);
    refuseDeepValues("Resource", after, before);
    const schema = registry.find(resourceTypes, after.type);
    if (schema) findMisfits(schema, after, before, (misfit) => refuse("Resource", after, misfit));
  }
}
