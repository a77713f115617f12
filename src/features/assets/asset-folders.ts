import {
  blockNameOfPath,
  fileNameOf,
  folderOf,
  hasSuffix,
  MANIFEST_FILE,
  SIDECAR_SUFFIX,
} from "../../project/index.ts";

export interface Folder {
  /** Empty for the project's root. */
  readonly path: string;
  readonly folders: Folder[];
  readonly files: string[];
}

export type Folders = ReadonlyMap<string, Folder>;

const collator = new Intl.Collator("en", { numeric: true });

/** A space sorts ahead of "_" where a dot does not, and "wall.glb" belongs ahead of "wall_door.glb". */
function byName(a: string, b: string): number {
  return collator.compare(a.replaceAll(".", " "), b.replaceAll(".", " "));
}

/** The project's folders by path, with what they hold sorted by name. The editor's own files are left out. */
export function foldersOf(paths: Iterable<string>, emptyFolders: Iterable<string> = []): Folders {
  const all = new Map<string, Folder>([["", { path: "", folders: [], files: [] }]]);
  const folderAt = (path: string): Folder => {
    const known = all.get(path);
    if (known) return known;
    const folder = { path, folders: [], files: [] };
    all.set(path, folder);
    folderAt(folderOf(path)).folders.push(folder);
    return folder;
  };
  for (const path of [...paths].sort(byName)) {
    const isOwn = path === MANIFEST_FILE || hasSuffix(path, SIDECAR_SUFFIX) || blockNameOfPath(path);
    if (!isOwn) folderAt(folderOf(path)).files.push(path);
  }
  for (const path of emptyFolders) folderAt(path);
  for (const { folders } of all.values()) folders.sort((a, b) => byName(a.path, b.path));
  return all;
}

/** From the root down to the folder itself. */
export function trailTo(path: string): string[] {
  const parts = path === "" ? [] : path.split("/");
  return ["", ...parts.map((_, index) => parts.slice(0, index + 1).join("/"))];
}

/** The deepest folder that holds all the files. */
export function commonFolder(paths: readonly string[]): string {
  const holdsAll = (folder: string): boolean => paths.every((path) => path.startsWith(`${folder}/`));
  return trailTo(folderOf(paths[0] ?? "")).findLast(holdsAll) ?? "";
}

/** The files anywhere in the project whose name holds every word of the text. */
export function searchFiles(folders: Folders, text: string): string[] {
  const words = text.toLowerCase().split(/\s+/);
  const matches = (path: string): boolean =>
    words.every((word) => fileNameOf(path).toLowerCase().includes(word));
  return [...folders.values()].flatMap((folder) => folder.files.filter(matches));
}
