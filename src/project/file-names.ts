import { resourceSuffix, resourceTypeOfPath } from "../document/index.ts";
import { type Registry, UserError } from "../plugin/index.ts";
import { fileNameOf, hasSuffix, normalisePath, SCENE_SUFFIX } from "./paths.ts";

/** The ending that says what a file is, in lower case: ".scene.json" or ".png". Empty if it has none. */
export function kindSuffixOf(registry: Registry, path: string): string {
  if (hasSuffix(path, SCENE_SUFFIX)) return SCENE_SUFFIX;
  const type = resourceTypeOfPath(registry, path);
  return type
    ? resourceSuffix(type.name)
    : (/(?<=.)\.[^.]+$/.exec(fileNameOf(path))?.[0].toLowerCase() ?? "");
}

/** A path for a new file or folder, which every system can hold and the project lists. */
export function usablePath(text: string): string {
  const path = normalisePath(text.trim());
  if (path === "") throw new UserError("Give it a name.");
  for (const name of path.split("/")) {
    if (name.startsWith(".") || name === "node_modules") {
      throw new UserError(`The project lists no name that starts with a dot, and nothing in "node_modules".`);
    }
    // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is refused
    if (/[<>:"|?*\u0000-\u001f]|[. ]$/.test(name)) {
      throw new UserError(
        `"${name}" can't be a name on every system. Leave out < > : " | ? * and a dot or space at the end.`,
      );
    }
  }
  return path;
}

/** A usable path that ends in `suffix`, which is added if it is missing. */
export function pathWithSuffix(text: string, suffix: string): string {
  if (/(^|[\\/])$/.test(text.trim())) throw new UserError("Give it a name.");
  return usablePath(hasSuffix(text.trim(), suffix) ? text : text.trim().replace(/\.json$/i, "") + suffix);
}

/** `path` if it is free, or else "wall-2.glb", "wall-3.glb" and so on. Letter case does not tell names apart. */
export function freePath(path: string, suffix: string, taken: Iterable<string>): string {
  const names = new Set(Array.from(taken, (name) => name.toLowerCase()));
  const cut = path.length - suffix.length;
  const stem = path.slice(0, cut).replace(/-\d+$/, "");
  let free = path;
  for (let number = 2; names.has(free.toLowerCase()); number++) free = `${stem}-${number}${path.slice(cut)}`;
  return free;
}
