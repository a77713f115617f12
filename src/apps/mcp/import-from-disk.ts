import { join, resolve } from "node:path";
import { z } from "zod";
import { defineCommand } from "../../editor/index.ts";
import { ASSETS_FOLDER, describeIgnored, importFiles } from "../../features/import/commands.ts";
import { UserError } from "../../plugin/index.ts";
import { collectBatch } from "../cli/disk-batch.ts";
import type { NodeFileSystem } from "../node/index.ts";

/** Stands in for the registry's command, which takes bytes, since JSON has none. */
export const importFromDisk = defineCommand({
  id: "asset.import",
  title: "Import Files",
  description:
    "Copies models, images and sounds from this computer into the project, with the files that they refer to. Gives [{source, path}]; asset_place takes that path.",
  args: z.strictObject({
    sources: z
      .array(z.string().min(1))
      .min(1)
      .describe("Files or folders: full paths, or from the project's root"),
    folder: z.string().describe("Where they go in the project").default(ASSETS_FOLDER),
  }),
  async run({ editor }, { sources, folder }) {
    const { root } = editor.project.files as NodeFileSystem;
    const paths = sources.map((source) => resolve(root, source));
    const batch = await collectBatch(paths, join(root, ASSETS_FOLDER));
    const { imported, errors, warnings, ignored } = await importFiles(editor, batch, folder);
    const skipped = ignored.length > 0 ? [describeIgnored(editor.registry, ignored)] : [];
    const remarks = [...batch.errors, ...errors, ...warnings, ...skipped];
    if (imported.length === 0) throw new UserError(["Nothing was imported.", ...remarks].join(" "));
    for (const remark of remarks) editor.log.warn(remark);
    return imported;
  },
});
