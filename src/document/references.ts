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

/** Equal for references to a resource that are written alike. An inline resource's key is its id. */
export function resourceKey(reference: ResourceReference): string {
  return isInlineReference(reference) ? reference.res : assetKey(reference);
}

/** Seen from outside its file, an inline resource is "path#id". No id holds a "#". */
export function splitResourceId(id: string): { readonly path: string | undefined; readonly id: string } {
  const mark = id.lastIndexOf("#");
  return { path: mark < 0 ? undefined : id.slice(0, mark), id: id.slice(mark + 1) };
}

/** Whether a value holds a reference that passes a test. It goes by shape, as `mapReferences` does. */
export function hasReference(value: Json | undefined, test: (reference: JsonObject) => boolean): boolean {
  if (isList(value)) return value.some((item) => hasReference(item, test));
  if (!isObject(value)) return false;
  return isReference(value) ? test(value) : Object.values(value).some((item) => hasReference(item, test));
}

/** A value of the file at `path`, with its inline references as other files must write them. */
export function seenFromOutside<T extends Json>(value: T, path: string): T {
  const isLocal = (reference: JsonObject): boolean =>
    isInlineReference(reference) && !reference.res.includes("#");
  if (!hasReference(value, isLocal)) return value;
  return mapReferences(value, (reference) =>
    isLocal(reference) ? { res: `${path}#${reference.res}` } : reference,
  );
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
