import { type ChangeSet, type NodeRecord, nodeTable, type Transaction } from "../document/index.ts";
import { defineExtensionPoint } from "../plugin/index.ts";
import { type SceneEdit, sceneEditOver } from "./scene-edit.ts";
import type { SceneTab } from "./scene-tab.ts";

export interface Amendment {
  readonly tab: SceneTab;
  /** `before` is undefined for a node that was added, and `after` for one that was removed. */
  readonly nodes: readonly {
    readonly before: NodeRecord | undefined;
    readonly after: NodeRecord | undefined;
  }[];
  readonly edit: Omit<SceneEdit, "commit" | "cancel">;
}

/** Adds edits of its own to a step that changed nodes, just before it commits. If it throws, the step is cancelled. */
export interface Amender {
  readonly id: string;
  amend(step: Amendment): void;
}

export const amenders = defineExtensionPoint<Amender>("amenders", (amender) => amender.id);

export function amendStep(tab: SceneTab, transaction: Transaction, changes: ChangeSet): void {
  if (!changes.touches(nodeTable)) return;
  const step = { tab, nodes: changes.of(nodeTable), edit: sceneEditOver(tab, transaction) };
  for (const amender of tab.scene.registry.all(amenders)) amender.amend(step);
}
