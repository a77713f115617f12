import { z } from "zod";
import { commands, defineCommand, menuItems } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { cookers, hideLocalFolderFromGit, LOCAL_FOLDER, normalisePath } from "../../project/index.ts";
import { build, builds, whyNotNow } from "./builds.ts";
import { blockCooker, resourceCooker, sceneCooker } from "./record-cookers.ts";

export * from "./build-report.ts";
export * from "./builder.ts";
export { type CodeUnit, type CookOptions, cook, type IncludedAsset } from "./cook.ts";
export { packageOf } from "./package-name.ts";

const ZIP_PATH = `${LOCAL_FOLDER}/game.zip`;

const buildSite = defineCommand({
  id: "build.site",
  title: "Build Site",
  description:
    "Cooks what is saved into a static site that plays the game, in folder of the project, or else in build. Gives the size of each asset and why it is included.",
  args: z.strictObject({ folder: z.string().min(1).optional() }),
  disabled: whyNotNow,
  inTools: true,
  run: (context, { folder }) =>
    build(context, normalisePath(folder ?? context.editor.service(builds).folder.value)),
});

const buildZip = defineCommand({
  id: "build.zip",
  title: "Build Zip",
  description: "Builds the site as one zip file, which a person downloads. Gives its path in outputs.",
  disabled: whyNotNow,
  inTools: true,
  async run(context) {
    const { files, manifest } = context.editor.project;
    await hideLocalFolderFromGit(files);
    const report = await build(context, ZIP_PATH);
    const zip = report && context.dialogs && (await files.read(ZIP_PATH));
    if (zip) context.dialogs?.offerFile(`${manifest.name}.zip`, zip.bytes);
    return report;
  },
});

export const cookCommands = definePlugin({
  id: "cook/commands",
  activate(context) {
    context.add(cookers, blockCooker, resourceCooker, sceneCooker);
    context.add(commands, buildSite, buildZip);
    context.add(
      menuItems,
      { menu: "build", group: "1", command: buildSite.id, icon: "folder" },
      { menu: "build", group: "1", command: buildZip.id, icon: "model" },
    );
  },
});
