import type { AssetReference, Json, ResourceRecord, ResourceReference } from "../document/index.ts";
import { defineExtensionPoint, type Signal } from "../plugin/index.ts";
import type { AssetReader, Scene, SceneNode } from "../scene/index.ts";
import type { Editor } from "./editor.ts";
import type { Place } from "./log.ts";

/** Sets one value of the node or resource at fault. Any number of these can be one undo step. */
export interface ValueFix {
  readonly title: string;
  /** As for `node.set`, or a list of its parts. */
  readonly path: string | readonly string[];
  readonly value: Json;
}

export interface CommandFix {
  readonly title: string;
  readonly command: string;
  readonly args?: Json;
}

export type QuickFix = ValueFix | CommandFix;

/** What a check reports. The file and the node are filled in for one that is about a scene. */
export interface Finding extends Place {
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly fixes?: readonly QuickFix[];
}

export interface FileProblem {
  readonly message: string;
  /** For a missing file, the only other one of the same name. */
  readonly namesake?: string | undefined;
}

/** Whatever a check asks here is remembered, and the check runs again when the answer may have changed. */
export interface CheckContext {
  /** Reading other nodes straight from it is not remembered. */
  readonly scene: Scene;
  /** The content of files. */
  readonly assets: AssetReader;
  report(finding: Finding): void;
  node(id: string): SceneNode | undefined;
  nodesWith(component: string): ReadonlySet<SceneNode>;
  /** Has the check run again after any change to the scene's nodes. */
  watchScene(): void;
  /** For long work that is done a little at a time: the check runs again, and what it last found stays until then. */
  checkAgain(): void;
  /** Undefined if the scene has no inline resource with this id, and null while a prefab's is loading. */
  resourceType(id: string): string | null | undefined;
  /** A resource, wherever it lives. Undefined while it loads, and if it is missing. */
  resource(reference: ResourceReference): ResourceRecord | undefined;
  /** Undefined if the file is there and, given a type that has a loader, can be read. Also until that is known. */
  fileProblem(reference: AssetReference, assetType?: string): FileProblem | undefined;
}

/** One kind of problem. It only reads. */
export interface Check {
  readonly id: string;
  /** What `node` finds makes an export differ from what was meant, so each export reports it too. */
  readonly affectsExports?: boolean;
  /** Runs for each node, and again whenever that node is edited. */
  node?(node: SceneNode, context: CheckContext): void;
  /** Runs for each inline resource, and again whenever that resource is edited. */
  resource?(resource: ResourceRecord, context: CheckContext): void;
  /** Runs again whenever the project's files or settings change, or a signal that was given to `watch` fires. */
  project?(context: {
    readonly editor: Editor;
    report(finding: Finding): void;
    watch(signal: Pick<Signal<unknown>, "subscribe">): void;
  }): void;
}

export const checks = defineExtensionPoint<Check>("checks", (check) => check.id);
