import { isList, isObject, type Json, type JsonObject } from "./json.ts";

/** A resource stored in the same scene. */
export type InlineReference = { readonly res: string };
/** A file. The id wins, the path is a hint from the project's root, and either alone is enough. */
export type AssetReference = { readonly asset?: string; readonly path?: string };
export type NodeReference = { readonly node: string };
export type ResourceReference = InlineReference | AssetReference;

export function isInlineReference(value: unknown): value is InlineReference {
  return isObject(value) && typeof value.res === "string";
}

export function isNodeReference(value: unknown): value is NodeReference {
  return isObject(value) && typeof value.node === "string";
}

export function isAssetReference(value: unknown): value is AssetReference {
  if (!isObject(value) || (value.asset === undefined && value.path === undefined)) return false;
  return [value.asset, value.path].every((part) => part === undefined || typeof part === "string");
}

/** True for a value that is a reference and nothing more. An override replaces such a value whole. */
export function isReference(value: JsonObject): boolean {
  const keys = Object.keys(value);
  if (keys.length === 1 && (isInlineReference(value) || isNodeReference(value))) return true;
  return isAssetReference(value) && keys.every((key) => key === "asset" || key === "path");
}

/** Equal for references that are written alike. */
export function assetKey(reference: AssetReference): string {
  return `${reference.asset ?? ""}|${reference.path ?? ""}`;
}

/** Copies a value with each reference replaced. It goes by shape, so it also sees into unknown components. */
export function mapReferences<T extends Json>(value: T, replace: (reference: JsonObject) => JsonObject): T {
  const walk = (item: Json | undefined): Json | undefined => {
    if (isList(item)) return item.map((element) => walk(element) ?? null);
    if (!isObject(item)) return item;
    if (isReference(item)) return replace(item);
    return Object.fromEntries(Object.entries(item).map(([key, child]) => [key, walk(child)]));
  };
  return walk(value) as T;
}
