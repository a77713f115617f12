import type { AssetReference, NodeRecord } from "../document/index.ts";
import type { Dispose } from "../plugin/index.ts";
import type { AssetState } from "./assets.ts";
import type { MeshPart } from "./mesh-part.ts";

export interface TemplateNode {
  /** Its `id` and `parent` are inner ids, and it has an `order`. */
  readonly record: NodeRecord;
  readonly parts: readonly MeshPart[];
}

/** The nodes that an instance places, by inner id. */
export interface Template {
  readonly nodes: ReadonlyMap<string, TemplateNode>;
}

export type TemplateState = AssetState<Template>;

/** How a scene reaches the files that it places. The project supplies it. */
export interface TemplateSource {
  /** Starts loading on first use. Gives the same object until the state changes. */
  stateOf(reference: AssetReference): TemplateState;
  /** The listener gets the `assetKey` of the reference whose state changed. */
  onChange(listener: (key: string) => void): Dispose;
}
