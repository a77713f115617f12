import { resourceSuffix, resourceTypes } from "../../document/index.ts";
import { defineExtensionPoint, type Registry } from "../../plugin/index.ts";
import { hasSuffix } from "../../project/index.ts";

/** A kind of asset. Each resource type is one already, with the base "Resource". */
export interface AssetKind {
  readonly name: string;
  /** An editor of the base opens this kind too, until it has one of its own. */
  readonly base?: string;
  /** How its files' names end, with the dot, in any letter case. */
  readonly extensions?: readonly string[];
}

export const assetKinds = defineExtensionPoint<AssetKind>("asset kinds", (kind) => kind.name);

/** Says what opens a file: a tool, or a command that takes `{path}`. */
export type AssetEditor = ({ readonly tool: string } | { readonly command: string }) & {
  /** The name of an asset kind or of a resource type. */
  readonly type?: string;
  /** With the dot, in any letter case. */
  readonly extensions?: readonly string[];
  /** Also opens any text file that nothing else claims. */
  readonly anyText?: boolean;
};

const serials = new WeakMap<AssetEditor, string>();
let lastSerial = 0;

/** Two editors may overlap only in part, so none hides another here: `findAssetEditor` lets the later win. */
export const assetEditors = defineExtensionPoint<AssetEditor>("asset editors", (editor) => {
  if (!serials.has(editor)) serials.set(editor, String(++lastSerial));
  return serials.get(editor) as string;
});

interface Match<T> {
  readonly value: T;
  /** The length of the ending that matched. The longer one says more about the file. */
  readonly length: number;
}

function longestMatch<T extends { readonly extensions?: readonly string[] }>(
  candidates: readonly T[],
  path: string,
): Match<T> | undefined {
  let best: Match<T> | undefined;
  for (const value of candidates) {
    for (const extension of value.extensions ?? []) {
      const ending = (extension.startsWith(".") ? extension : `.${extension}`).toLowerCase();
      if (hasSuffix(path, ending) && ending.length >= (best?.length ?? 0))
        best = { value, length: ending.length };
    }
  }
  return best;
}

function allKinds(registry: Registry): AssetKind[] {
  const resources = registry.all(resourceTypes).map(({ name }) => ({
    name,
    base: "Resource",
    extensions: [resourceSuffix(name)],
    ...registry.find(assetKinds, name),
  }));
  return [
    ...resources,
    ...registry.all(assetKinds).filter(({ name }) => !registry.find(resourceTypes, name)),
  ];
}

export function findAssetKind(registry: Registry, path: string): AssetKind | undefined {
  return longestMatch(allKinds(registry), path)?.value;
}

function editorByType(registry: Registry, path: string): Match<AssetEditor> | undefined {
  const kinds = allKinds(registry);
  const match = longestMatch(kinds, path);
  if (!match) return undefined;
  // A set visits what is added to it on the way, and ends even if the bases form a ring.
  const lineage = new Set([match.value.name]);
  for (const name of lineage) {
    const value = registry.all(assetEditors).findLast(({ type }) => type === name);
    if (value) return { value, length: match.length };
    lineage.add(kinds.find((kind) => kind.name === name)?.base ?? name);
  }
  return undefined;
}

/** The editor that claims a file by its type or its extension. If both do equally well, the later one wins. */
export function findAssetEditor(registry: Registry, path: string): AssetEditor | undefined {
  const all = registry.all(assetEditors);
  const matches = [editorByType(registry, path), longestMatch(all, path)].filter(
    (match) => match !== undefined,
  );
  matches.sort((a, b) => a.length - b.length || all.indexOf(a.value) - all.indexOf(b.value));
  return matches.at(-1)?.value;
}

export function findTextEditor(registry: Registry): AssetEditor | undefined {
  return registry.all(assetEditors).findLast(({ anyText }) => anyText);
}
