import { UserError } from "../plugin/index.ts";

export const MANIFEST_FILE = "plinth.json";
export const SCENE_SUFFIX = ".scene.json";
export const SIDECAR_SUFFIX = ".meta.json";

/** A path in the project's own form. It takes backslashes, "." and "..", and refuses to leave the project. */
export function normalisePath(path: string): string {
  const outside = (): UserError => new UserError(`"${path}" is outside the project folder.`);
  if (/^([\\/]|[a-z]:[\\/])/i.test(path)) throw outside();
  if (path.includes("\0")) throw new UserError("A path can't contain a null character.");
  const parts: string[] = [];
  for (const part of path.split(/[\\/]/)) {
    if (part === ".." && parts.pop() === undefined) throw outside();
    if (part !== "" && part !== "." && part !== "..") parts.push(part);
  }
  return parts.join("/");
}

/** Empty for a file in the project's root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

/** It also takes a path as a file has it, which may be with backslashes. */
export function fileNameOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}

export function joinPath(folder: string, path: string): string {
  return normalisePath(folder === "" ? path : `${folder}/${path}`);
}

/** In any letter case. */
export function hasSuffix(path: string, suffix: string): boolean {
  return path.toLowerCase().endsWith(suffix);
}

/** Of the handlers that take a file, the one that was registered last. */
export function findBySuffix<T extends { readonly suffixes: readonly string[] }>(
  handlers: readonly T[],
  path: string,
): T | undefined {
  return handlers.findLast(({ suffixes }) => suffixes.some((end) => hasSuffix(path, end)));
}

/** A file's name without its extensions: "wall" for "kit/wall.gltf.glb", and "door_v1.2" for "door_v1.2.glb". */
export function stemOf(path: string): string {
  const name = fileNameOf(path);
  return name.replace(/(\.(gltf|scene))?\.[a-z0-9]+$/i, "") || name;
}
