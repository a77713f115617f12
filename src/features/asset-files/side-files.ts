import {
  findImporter,
  findSideFiles,
  folderOf,
  hasSuffix,
  importers,
  joinPath,
  type Project,
  readerNear,
} from "../../project/index.ts";

/** The files of the project that a model needs beside it, by the relative paths that it names them with. */
export async function sideFilesOf(
  { registry, files, listing }: Project,
  path: string,
): Promise<Map<string, string>> {
  const importer = findImporter(registry, path);
  const file = (importer?.sideFiles || importer?.optionalSideFiles) && (await files.read(path));
  const found = new Map<string, string>();
  if (!file) return found;
  const read = readerNear(path, {
    list: async () => [...listing.value.values()],
    // Only a side file that may name others is worth reading.
    read: async (side) =>
      listing.value.has(side)
        ? importer.optionalSideFiles
          ? files.read(side)
          : { bytes: new Uint8Array() }
        : undefined,
  });
  try {
    for (const { found: side } of await findSideFiles(importer, path, file.bytes, read))
      if (side) found.set(side.relative, joinPath(folderOf(path), side.relative));
  } catch {
    // A model that is broken already may still be moved or deleted.
  }
  return found;
}

/** How far above a side file its models are looked for. Reading every model of a large project would take long. */
const FOLDERS_UP = 2;

/** The models that need each of these files. */
export async function modelsNeeding(
  project: Project,
  paths: readonly string[],
): Promise<Map<string, string[]>> {
  const { registry, listing } = project;
  const suffixes = registry.all(importers).flatMap(({ sideSuffixes = [] }) => sideSuffixes);
  const sides = new Set(paths.filter((path) => suffixes.some((suffix) => hasSuffix(path, suffix))));
  const near = new Set(
    [...sides].map((path) =>
      path
        .split("/")
        .slice(0, -1 - FOLDERS_UP)
        .join("/"),
    ),
  );
  const needing = new Map<string, string[]>();
  for (const model of listing.value.keys()) {
    if (![...near].some((folder) => folder === "" || model.startsWith(`${folder}/`))) continue;
    for (const side of (await sideFilesOf(project, model)).values()) {
      if (sides.has(side)) needing.set(side, [...(needing.get(side) ?? []), model]);
    }
  }
  return needing;
}
