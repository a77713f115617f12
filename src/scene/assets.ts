import { type AssetReference, assetKey } from "../document/index.ts";
import type { Dispose } from "../plugin/index.ts";
import type { SceneNode } from "./scene-node.ts";

/** One kind of content that components refer to, such as an image. An asset field names it. */
export interface AssetType<T> {
  readonly name: string;
  /** Never set. It only carries the type of the content. */
  readonly content?: T;
  /** Set for a type that is no file of the project but a part of the editor. */
  readonly loadCode?: () => Promise<T>;
}

/** A large library that is loaded on first use. Whatever waits for assets waits for it too. */
export function defineCodeType<T>(name: string, loadCode: () => Promise<T>): AssetType<T> {
  return { name, loadCode };
}

/** What to ask for a code type by. */
export function codeReference({ name }: AssetType<unknown>): AssetReference {
  return { asset: `code:${name}` };
}

export function defineAssetType<T>(name: string): AssetType<T> {
  return { name };
}

export type AssetState<T> =
  | { readonly status: "loading" }
  | { readonly status: "ready"; readonly content: T }
  | { readonly status: "failed"; readonly message: string };

export interface AssetReader {
  /** Starts loading on first use. Gives the same object until the state changes. */
  stateOf<T>(type: AssetType<T>, reference: AssetReference): AssetState<T>;
}

/** How a scene reaches the files that its components refer to. The project supplies it. */
export interface AssetSource extends AssetReader {
  /** The listener gets the `assetKey` of the reference whose state changed. */
  onChange(listener: (key: string) => void): Dispose;
}

/** Notes which assets were read while each node's parts were made, so that no mesh source has to declare them. */
export class AssetUsers implements AssetReader {
  private readonly byKey = new Map<string, Set<SceneNode>>();
  private readonly byNode = new Map<SceneNode, string[]>();
  private reading: SceneNode | undefined;

  constructor(private readonly source: AssetReader) {}

  /** What is read from now on is all that this node uses. */
  readFor(node: SceneNode): AssetReader {
    this.forget(node);
    this.reading = node;
    return this;
  }

  stateOf<T>(type: AssetType<T>, reference: AssetReference): AssetState<T> {
    const node = this.reading as SceneNode;
    const key = assetKey(reference);
    this.byKey.set(key, (this.byKey.get(key) ?? new Set()).add(node));
    if (!this.byNode.get(node)?.push(key)) this.byNode.set(node, [key]);
    return this.source.stateOf(type, reference);
  }

  nodesUsing(key: string): SceneNode[] {
    return [...(this.byKey.get(key) ?? [])];
  }

  forget(node: SceneNode): void {
    if (this.byNode.size === 0) return;
    for (const key of this.byNode.get(node) ?? []) this.byKey.get(key)?.delete(node);
    this.byNode.delete(node);
  }
}
