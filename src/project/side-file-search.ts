// Import, loading and moving all find a file's side files here, so that they agree on which file a name means.
import type { Importer } from "./importers.ts";
import { fileNameOf, folderOf, stemOf } from "./paths.ts";

type Bytes = Uint8Array<ArrayBuffer>;

export interface SideFile {
  /** From the main file's folder, as the file is really spelled. It may start with "..". */
  readonly relative: string;
  readonly bytes: Bytes;
}

export interface SideReference {
  /** As the file gives it. */
  readonly written: string;
  /** Set if the file can do without it. */
  readonly optional?: boolean;
  /** The side file that gives it, if the main file does not. */
  readonly from?: string | undefined;
}

/** Reads a path from the main file's folder, in whatever letter case it is stored. */
export type ReadNear = (relative: string) => Promise<SideFile | undefined>;

/** The only folders beside a model's own that are searched, or a stranger's model could fish in any of them. */
const TEXTURE_FOLDERS = ["textures", "texture", "materials", "maps"];

export function isAbsoluteReference(written: string): boolean {
  return /^([\\/]|[a-z][a-z0-9+.-]*:)/i.test(written);
}

/** Equal for names that differ only in letter case, or in how an accent is stored. */
export function foldName(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

/** Some exporters escape nothing, so a "%" that starts no escape stands for itself. */
export function unescapePercents(text: string): string {
  return text.replace(/(%[0-9a-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

function tidyRelative(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** Where a file may be, if its path is of use only on its author's disk. That path itself is never opened. */
function guessesFor(main: string, path: string): string[] {
  const names = path.split("/").filter((name) => !/^\.*$|:/.test(name));
  const ends = [3, 2, 1].map((length) => names.slice(-length).join("/"));
  const folders = [`${stemOf(main)}.fbm`, ...TEXTURE_FOLDERS, ...TEXTURE_FOLDERS.map((name) => `../${name}`)];
  return [...ends, ...folders.map((folder) => `${folder}/${fileNameOf(path)}`)];
}

/** The paths that a reference may mean, from the main file's folder, with the likeliest first. None for a URL. */
export function placesFor(main: string, { written, optional, from = "" }: SideReference): string[] {
  if (/^(?!file:)[a-z][a-z0-9+.-]+:/i.test(written)) return [];
  const spellings = [written, unescapePercents(written)].map((path) => path.replaceAll("\\", "/"));
  const isAbsolute = spellings.some(isAbsoluteReference);
  const paths = isAbsolute ? [] : spellings;
  const guesses = isAbsolute || optional ? spellings.flatMap((path) => guessesFor(main, path)) : [];
  const places = [paths, guesses].flatMap((group) =>
    [folderOf(from), ""].flatMap((folder) => group.map((path) => tidyRelative(`${folder}/${path}`))),
  );
  return [...new Set(places)].filter((place) => place !== "");
}

export async function findSideFile(
  main: string,
  reference: SideReference,
  read: ReadNear,
): Promise<SideFile | undefined> {
  for (const place of placesFor(main, reference)) {
    const found = await read(place);
    if (found) return found;
  }
  return undefined;
}

/** Each reference of a file and of its side files, with the file that it leads to, if any. */
export async function findSideFiles(
  importer: Importer,
  main: string,
  bytes: Bytes,
  read: ReadNear,
): Promise<{ reference: SideReference; found: SideFile | undefined }[]> {
  const optionalIn = (name: string, content: Bytes, from?: string): SideReference[] =>
    (importer.optionalSideFiles?.(name, content) ?? []).map((written) => ({ written, optional: true, from }));
  const required = (importer.sideFiles?.(main, bytes) ?? []).map((written): SideReference => ({ written }));
  const references = [...required, ...optionalIn(main, bytes)];
  const results = [];
  for (const reference of references) {
    const found = await findSideFile(main, reference, read);
    results.push({ reference, found });
    if (found && !reference.from) references.push(...optionalIn(found.relative, found.bytes, found.relative));
  }
  return results;
}

/** Reads near a file of a project. A path that leaves the project leads nowhere. */
export function readerNear(
  main: string,
  files: { read(path: string): Promise<{ bytes: Bytes } | undefined>; list(): Promise<{ path: string }[]> },
): ReadNear {
  let spellings: Promise<Map<string, string>> | undefined;
  return async (relative) => {
    const wanted = tidyRelative(`${folderOf(main)}/${relative}`);
    if (wanted.split("/")[0] === "..") return undefined;
    const exact = await files.read(wanted);
    if (exact) return { relative, bytes: exact.bytes };
    spellings ??= files.list().then((entries) => new Map(entries.map(({ path }) => [foldName(path), path])));
    const path = (await spellings).get(foldName(wanted));
    const file = path === undefined ? undefined : await files.read(path);
    if (!path || !file) return undefined;
    const parts = relative.split("/");
    const climb = parts.filter((part) => part === "..");
    return {
      relative: [...climb, ...path.split("/").slice(climb.length - parts.length)].join("/"),
      bytes: file.bytes,
    };
  };
}
