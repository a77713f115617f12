import { realpath } from "node:fs/promises";
import { join } from "node:path";
import { ASSETS_FOLDER, describeIgnored, importFiles, summarise } from "../../features/import/commands.ts";
import { openEditor } from "../node/index.ts";
import { collectBatch } from "./disk-batch.ts";
import { PROBLEM } from "./exit-status.ts";

export async function importFromDisk(
  folder: string,
  paths: readonly string[],
  { json, safe }: { readonly json?: boolean; readonly safe?: boolean },
): Promise<void> {
  const editor = await openEditor(folder, { safe });
  const batch = await collectBatch(paths, join(await realpath(folder), ASSETS_FOLDER));
  const report = await importFiles(editor, batch);
  // A kit's folder has its read-me and its other formats. A file that was asked for by name is another matter.
  const refused = report.ignored.filter((file) => batch.named.has(file));
  const passedOver = report.ignored.filter((file) => !batch.named.has(file));
  const errors = [
    ...batch.errors,
    ...report.errors,
    ...refused.map((file) => describeIgnored(editor.registry, [file])),
  ];

  for (const warning of report.warnings) console.error(`warning: ${warning}`);
  if (passedOver.length > 0) console.error(`warning: ${describeIgnored(editor.registry, passedOver)}`);
  for (const error of errors) console.error(`error: ${error}`);
  if (json) console.log(JSON.stringify(report.imported, null, 2));
  else for (const { path } of report.imported) console.log(path);
  console.error(summarise({ ...report, errors }));
  if (errors.length > 0 || report.imported.length === 0) process.exitCode = PROBLEM;
}
