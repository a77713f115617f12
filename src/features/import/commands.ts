import { z } from "zod";
import { checks, commands, defineCommand } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { normalisePath } from "../../project/index.ts";
import { assetChecks } from "./checks.ts";
import { type ImportBatch, isHiddenName } from "./import-batch.ts";
import { describeIgnored, importFiles, summarise } from "./import-files.ts";
import { placeAsset } from "./place-asset.ts";

export * from "./import-batch.ts";
export * from "./import-files.ts";

const givenFile = z.strictObject({ path: z.string().min(1), bytes: z.instanceof(Uint8Array) });

function batchOf(given: readonly z.infer<typeof givenFile>[]): ImportBatch {
  // A page's file entries start with a slash, which stands for the drop and not for a disk's root.
  const files = given.map(({ path, bytes }) => {
    const location = normalisePath(path.replace(/^[\\/]+/, "")).split("/");
    return { source: path, location, depth: location.length, bytes };
  });
  const byPath = new Map(files.map((file) => [file.location.join("/"), file]));
  // Two files of one name can be dropped together. Each is known by its own location, not by an equal one.
  const byLocation = new Map<readonly string[], (typeof files)[number]>(
    files.map((file) => [file.location, file]),
  );
  return {
    files: files.filter(({ location }) => !location.some(isHiddenName)),
    namesIn: async (folder) =>
      files.flatMap(({ location }) =>
        folder.every((name, index) => location[index] === name) ? (location[folder.length] ?? []) : [],
      ),
    async read(location) {
      const file = byLocation.get(location) ?? byPath.get(location.join("/"));
      return file && new Uint8Array(file.bytes);
    },
  };
}

const importAssets = defineCommand({
  id: "asset.import",
  title: "Import Files",
  args: z.strictObject({ files: z.array(givenFile), folder: z.string().optional() }),
  async run({ editor }, { files, folder }) {
    const { log, registry } = editor;
    const report = await importFiles(editor, batchOf(files), folder);
    const fruitless = report.imported.length === 0 && !report.cancelled;
    for (const warning of report.warnings) log.warn(warning);
    if (report.ignored.length > 0)
      log[fruitless ? "warn" : "info"](describeIgnored(registry, report.ignored));
    for (const error of report.errors) log.error(error);
    log.info(summarise(report));
    editor.remarked.emit(summarise(report));
    return report.imported;
  },
});

export const importCommands = definePlugin({
  id: "import/commands",
  requires: ["nodes/commands"],
  activate(context) {
    context.add(commands, importAssets, placeAsset);
    context.add(checks, ...assetChecks);
  },
});
