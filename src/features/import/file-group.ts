import { UserError } from "../../plugin/index.ts";
import {
  findSideFiles,
  foldName,
  hasSuffix,
  type Importer,
  isAbsoluteReference,
  joinPath,
  placesFor,
  type ReadNear,
  type SideReference,
} from "../../project/index.ts";
import { type Bytes, type ImportBatch, isHiddenName, type OfferedFile } from "./import-batch.ts";

/** A file and its side files, by paths that keep the references between them true. */
export interface FileGroup {
  readonly path: string;
  readonly bytes: Bytes;
  readonly sideFiles: ReadonlyMap<string, Bytes>;
  /** Places that are searched before the one where a side file is, so another file there would be taken for it. */
  readonly decoys?: ReadonlyMap<string, Bytes>;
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

/** Why a side file may not be brought along. Undefined if it may. */
function objectionTo(relative: string, importer: Importer): string | undefined {
  if (relative.split("/").some((name) => name !== "." && name !== ".." && isHiddenName(name)))
    return "hidden";
  if (importer.sideSuffixes?.some((suffix) => hasSuffix(relative, suffix))) return undefined;
  return "not a kind of file that it may bring along";
}

/** A relative path as its files are really spelled, whatever its letter case. */
async function respell(batch: ImportBatch, file: OfferedFile, relative: string): Promise<string | undefined> {
  const parts: string[] = [];
  for (const part of relative.split("/")) {
    const names =
      part === ".." ? [part] : await batch.namesIn(follow(file.location, parts.join("/")).location);
    const name = names.includes(part) ? part : names.find((other) => foldName(other) === foldName(part));
    if (name === undefined) return undefined;
    parts.push(name);
  }
  return parts.join("/");
}

/** Reads only what the importer may bring along. */
function readerFor(batch: ImportBatch, file: OfferedFile, importer: Importer): ReadNear {
  return async (wanted) => {
    if (objectionTo(wanted, importer) || follow(file.location, wanted).climb >= file.location.length)
      return undefined;
    const relative = (await respell(batch, file, wanted)) ?? wanted;
    if (objectionTo(relative, importer)) return undefined;
    const bytes = await batch.read(follow(file.location, relative).location);
    return bytes && { relative, bytes };
  };
}

function missingError({ source }: OfferedFile, { written }: SideReference, importer: Importer): UserError {
  const objection = objectionTo(written, importer);
  if (isAbsoluteReference(written)) {
    return new UserError(
      `${source} refers to ${written}, which is not a relative path, and no such file is beside it. ` +
        "Export it as one file, or with its files beside it.",
    );
  }
  return new UserError(
    objection
      ? `${source} refers to ${written}, which is ${objection}. Export it as one file.`
      : `${source} needs ${written}, which is missing or outside its kit. Import the folder that holds both.`,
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
  const results = await findSideFiles(importer, file.source, bytes, readerFor(batch, file, importer));
  const sides = results.flatMap(({ reference, found }) =>
    found ? [{ reference, ...found, ...follow(file.location, found.relative) }] : [],
  );
  for (const { location } of sides) onNeed(location);
  const missing = results.find(({ reference, found }) => !found && !reference.optional)?.reference;
  if (missing) {
    onNeed(follow(file.location, missing.written).location);
    throw missingError(file, missing, importer);
  }

  // A reference that climbs brings along as many of the file's own folders as it climbs out of.
  const depth = sides.reduce((most, { climb }) => Math.max(most, climb + 1), file.depth);
  const names = file.location.slice(-depth).map((name) => (isHiddenName(name) ? `_${name}` : name));
  const pathOf = (relative: string): string => joinPath(names.slice(0, -1).join("/"), relative);
  const sideFiles = new Map<string, Bytes>();
  const decoys = new Map<string, Bytes>();
  for (const side of sides) {
    sideFiles.set(pathOf(side.relative), side.bytes);
    for (const place of placesFor(file.source, side.reference)) {
      if (foldName(place) === foldName(side.relative)) break;
      if (follow(file.location, place).climb < depth) decoys.set(pathOf(place), side.bytes);
    }
  }
  return { path: joinPath("", names.join("/")), bytes, sideFiles, decoys };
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
