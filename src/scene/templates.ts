import type { AssetReference, NodeRecord, Space } from "../document/index.ts";
import type { Dispose } from "../plugin/index.ts";
import type { AssetState } from "./assets.ts";
import type { MeshPart } from "./mesh-part.ts";

export interface TemplateNode {
  /** Its `id` and `parent` are inner ids, and it has an `order`. It may be an instance itself. */
  readonly record: NodeRecord;
  readonly parts: readonly MeshPart[];
  /** Set if its values refer to nodes, which are then those of the same instance. */
  readonly refersToNodes?: boolean;
}

/** The keys of one value, as glTF has them. A rotation is a quaternion. */
export interface TemplateChannel {
  /** An inner id. */
  readonly node: string;
  readonly path: readonly string[];
  readonly times: Float32Array;
  /** With "cubic", each key is the slope into it, its value and the slope out of it. */
  readonly values: Float32Array;
  readonly interpolation: "step" | "linear" | "cubic";
}

export interface TemplateClip {
  /** No other clip of the template has it. */
  readonly name: string;
  readonly channels: readonly TemplateChannel[];
}

/** The nodes that an instance places, by inner id. */
export interface Template {
  readonly nodes: ReadonlyMap<string, TemplateNode>;
  readonly clips?: readonly TemplateClip[];
  /** Set for a scene, which can be placed only in its own space, and never within itself. */
  readonly scene?: { readonly path: string; readonly space: Space };
}

export type TemplateState = AssetState<Template>;

/** How a scene reaches the files that it places. The project supplies it. */
export interface TemplateSource {
  /** Starts loading on first use. Gives the same object until the state changes. */
  stateOf(reference: AssetReference): TemplateState;
  /** The listener gets the `assetKey` of the reference whose state changed. */
  onChange(listener: (key: string) => void): Dispose;
}
