import { UserError } from "../../plugin/index.ts";
import { hasSuffix, type Importer, joinPath } from "../../project/index.ts";
import { type Bytes, type ImportBatch, isHiddenName, type OfferedFile } from "./import-batch.ts";

/** A file and its side files, by paths that keep the references between them true. */
export interface FileGroup {
  readonly path: string;
  readonly bytes: Bytes;
  readonly sideFiles: ReadonlyMap<string, Bytes>;
}

/** Follows a relative path from a file. `climb` is how many folders above the file's own it reaches. */
function follow(from: readonly string[], relative: string): { location: string[]; climb: number } {
  const location = from.slice(0, -1);
  let level = 0;
  let climb = 0;
  for (const name of relative.split("/").filter((part) => part !== "" && part !== ".")) {
    if (name === "..") location.pop();
    else location.push(name);
    level += name === ".." ? 1 : -1;
    climb = Math.max(climb, level);
  }
  return { location, climb };
}

function refuseForeign(file: OfferedFile, relative: string, importer: Importer): void {
  const hidden = relative.split("/").some((name) => name !== "." && name !== ".." && isHiddenName(name));
  if (!hidden && importer.sideSuffixes?.some((suffix) => hasSuffix(relative, suffix))) return;
  throw new UserError(
    `${file.source} refers to ${relative}, which is ${hidden ? "hidden" : "not a kind of file that it may bring along"}. ` +
      "Export it as one file.",
  );
}

/** Reads a file and all that it refers to. `onNeed` hears of each side file, even if another is missing. */
export async function gatherGroup(
  batch: ImportBatch,
  file: OfferedFile,
  importer: Importer,
  onNeed: (location: readonly string[]) => void,
): Promise<FileGroup> {
  const bytes = await batch.read(file.location);
  if (!bytes) throw new UserError(`${file.source} does not exist.`);
  const references = (importer.sideFiles?.(file.source, bytes) ?? []).map((relative) => ({
    relative,
    ...follow(file.location, relative),
  }));
  for (const { location } of references) onNeed(location);

  // A reference that climbs brings along as many of the file's own folders as it climbs out of.
  const depth = references.reduce((most, { climb }) => Math.max(most, climb + 1), file.depth);
  const names = file.location.slice(-depth).map((name) => (isHiddenName(name) ? `_${name}` : name));
  const sideFiles = new Map<string, Bytes>();
  for (const { relative, location, climb } of references) {
    refuseForeign(file, relative, importer);
    const side = climb < file.location.length ? await batch.read(location) : undefined;
    if (!side) {
      throw new UserError(
        `${file.source} needs ${relative}, which is missing. Import the folder that holds both.`,
      );
    }
    sideFiles.set(joinPath(names.slice(0, -1).join("/"), relative), side);
  }
  return { path: joinPath("", names.join("/")), bytes, sideFiles };
}

/** What is to be stored: the group itself, or the one file that its importer makes of it. */
export async function converted(group: FileGroup, importer: Importer): Promise<FileGroup> {
  if (!importer.convert) return group;
  const { suffix, content } = await importer.convert(group.path, group.bytes);
  if (!/^(\.[\w-]+)+$/.test(suffix)) {
    throw new UserError(`The importer "${importer.id}" gave "${suffix}" as a suffix. One looks like ".glb".`);
  }
  const old = importer.suffixes.find((end) => hasSuffix(group.path, end)) ?? "";
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : new Uint8Array(content);
  return { path: group.path.slice(0, group.path.length - old.length) + suffix, bytes, sideFiles: new Map() };
}
