import { messageOf, type Registry, UserError } from "../../plugin/index.ts";
import {
  findImporter,
  hasSuffix,
  type Importer,
  importers,
  MemoryFileSystem,
  normalisePath,
  type Project,
  type TaskControls,
} from "../../project/index.ts";
import { Destination } from "./destination.ts";
import { converted, type FileGroup, gatherGroup } from "./file-group.ts";
import { type ImportBatch, type ImportReport, isHiddenName, type OfferedFile } from "./import-batch.ts";

export const ASSETS_FOLDER = "assets";

/** Copies files into a project. A bad file is reported and leaves nothing behind, and the rest go on. */
export async function importFiles(
  { registry, project }: { readonly registry: Registry; readonly project: Project },
  batch: ImportBatch,
  folder = ASSETS_FOLDER,
): Promise<ImportReport> {
  if (normalisePath(folder).split("/").some(isHiddenName)) {
    throw new UserError(`Can't import into ${folder}, because the project does not list what is in there.`);
  }
  const work = async (controls: TaskControls): Promise<ImportReport> => {
    await project.refresh();
    const report = await importEach(
      registry,
      batch,
      new Destination(project, normalisePath(folder)),
      controls,
    );
    await project.refresh();
    return report;
  };
  return project.work.run("Importing files", work, { cancellable: true });
}

async function importEach(
  registry: Registry,
  batch: ImportBatch,
  destination: Destination,
  { signal, report }: TaskControls,
): Promise<ImportReport> {
  const outcome: ImportReport = { imported: [], errors: [], warnings: [], ignored: [], cancelled: false };
  const needed = new Set<string>();
  const others: OfferedFile[] = [];
  const importerOf = (file: OfferedFile): Importer | undefined =>
    findImporter(registry, file.location.join("/"));
  const sideSuffixes = registry.all(importers).flatMap((importer) => importer.sideSuffixes ?? []);
  const mayBeSideFile = (file: OfferedFile): boolean => {
    const importer = importerOf(file);
    const name = file.location.join("/");
    return (
      importer !== undefined &&
      !importer.sideSuffixes?.length &&
      sideSuffixes.some((end) => hasSuffix(name, end))
    );
  };
  // An image goes last, since a model of the same batch may already have brought it along.
  const files = batch.files.toSorted((a, b) => Number(mayBeSideFile(a)) - Number(mayBeSideFile(b)));
  for (const [index, file] of files.entries()) {
    if (signal.aborted) return { ...outcome, cancelled: true };
    report(index / batch.files.length);
    if (mayBeSideFile(file) && needed.has(file.location.join("/"))) continue;
    const importer = importerOf(file);
    if (!importer) {
      others.push(file);
      continue;
    }
    try {
      const group = await gatherGroup(batch, file, importer, (location) => needed.add(location.join("/")));
      const share = (progress: number): void => report((index + progress) / files.length);
      const warnings = await check(importer, group, { signal, report: share });
      const path = await destination.store(await converted(group, importer));
      outcome.imported.push({ source: file.source, path });
      outcome.warnings.push(...warnings);
    } catch (error) {
      if (signal.aborted) return { ...outcome, cancelled: true };
      const message = messageOf(error);
      outcome.errors.push(
        message.includes(file.source) ? message : `${file.source} was not imported. ${message}`,
      );
    }
  }
  return { ...outcome, ignored: others.filter((file) => !needed.has(file.location.join("/"))) };
}

async function check(
  importer: Importer,
  { path, bytes, sideFiles }: FileGroup,
  controls: TaskControls,
): Promise<readonly string[]> {
  const files = new MemoryFileSystem({ ...Object.fromEntries(sideFiles), [path]: bytes });
  return (await importer.check?.(path, files, controls)) ?? [];
}

const MOST_NAMED = 3;

/** Says that files were skipped, and which kinds would not have been. */
export function describeIgnored(registry: Registry, ignored: readonly OfferedFile[]): string {
  const names = ignored.slice(0, MOST_NAMED).map((file) => file.source);
  const more = ignored.length > MOST_NAMED ? ` and ${ignored.length - MOST_NAMED} more` : "";
  const kinds = registry.all(importers).flatMap((importer) => importer.suffixes);
  return `Skipped ${names.join(", ")}${more}: Plinth imports ${kinds.join(", ")} files and what they refer to.`;
}

export function summarise({ imported, errors, cancelled }: ImportReport): string {
  const count = `${imported.length} ${imported.length === 1 ? "file" : "files"}`;
  if (cancelled) return `The import was cancelled after ${count}.`;
  return errors.length > 0 ? `Imported ${count}; ${errors.length} failed.` : `Imported ${count}.`;
}
