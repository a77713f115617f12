import {
  type AssetReference,
  assetKey,
  type Document,
  isInlineReference,
  type ResourceRecord,
  type ResourceReference,
  resourceKey,
  resourceTable,
  splitResourceId,
} from "../document/index.ts";
import { type AssetReader, type AssetState, defineAssetType } from "./assets.ts";

/** The resources of a file, with their references as seen from outside it. A scene has no main one. */
export interface FileResources {
  readonly main: ResourceRecord | undefined;
  readonly inline: ReadonlyMap<string, ResourceRecord>;
}

export const FILE_RESOURCES = defineAssetType<FileResources>("Resource");

/** Finds a resource wherever it lives: in the scene, in a file of its own, or inline in another file. */
export class SceneResources {
  /** By the key of a file: the keys of the resources that were looked for in it. */
  private readonly asked = new Map<string, Set<string>>();

  constructor(
    private readonly document: Document,
    private readonly assets: AssetReader,
  ) {}

  /** When the answer changes, the scene's change lists the reference's `resourceKey`. */
  stateOf(reference: ResourceReference): AssetState<ResourceRecord> {
    if (!isInlineReference(reference)) return this.fromFile(reference, reference, undefined);
    const { path, id } = splitResourceId(reference.res);
    if (path !== undefined) return this.fromFile(reference, { path }, id);
    const content = this.document.get(resourceTable, id);
    return content
      ? { status: "ready", content }
      : { status: "failed", message: `The resource "${id}" is not in the scene.` };
  }

  /** Undefined while it loads, and if it is missing. */
  get(reference: ResourceReference): ResourceRecord | undefined {
    const state = this.stateOf(reference);
    return state.status === "ready" ? state.content : undefined;
  }

  keysIn(fileKey: string): string[] {
    return [...(this.asked.get(fileKey) ?? [])];
  }

  private fromFile(
    reference: ResourceReference,
    file: AssetReference,
    id: string | undefined,
  ): AssetState<ResourceRecord> {
    const key = assetKey(file);
    this.asked.set(key, (this.asked.get(key) ?? new Set()).add(resourceKey(reference)));
    const state = this.assets.stateOf(FILE_RESOURCES, file);
    if (state.status !== "ready") return state;
    const content = id === undefined ? state.content.main : state.content.inline.get(id);
    if (content) return { status: "ready", content };
    const message = id === undefined ? "is a scene, not a resource" : `has no resource "${id}"`;
    return { status: "failed", message: `${file.path ?? file.asset} ${message}.` };
  }
}
