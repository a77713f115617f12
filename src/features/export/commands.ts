import { z } from "zod";
import {
  commands,
  defineCommand,
  defineService,
  type Editor,
  keyBindings,
  menuItems,
  type SceneTab,
} from "../../editor/index.ts";
import { definePlugin, Signal, UserError } from "../../plugin/index.ts";
import { fileNameOf, hasSuffix, normalisePath, SIDECAR_SUFFIX } from "../../project/index.ts";
import { exportScene } from "./export-scene.ts";
import { PRESET_NAMES, PRESETS } from "./presets.ts";

export * from "./export-scene.ts";
export { PRESET_NAMES, PRESETS, type Preset } from "./presets.ts";

export interface ExportReport {
  readonly path: string;
  readonly warnings: readonly string[];
}

/** Tells of each export for an engine that a person asked for, so that the interface can show what it did not carry. */
export const exportReports = defineService(() => new Signal<ExportReport>());

const PRESET_MENU = "export-presets";

/** An export replaces the last one unasked, so it must not be aimed at any other kind of file. */
function glbPath(given: string): string {
  if (hasSuffix(given, ".glb")) return normalisePath(given);
  throw new UserError(`Can't export to ${given}: the name must end in .glb.`);
}

/** An export may replace an earlier export, but never a model that is placed: by this scene, or, going by its id, by any. */
export function refuseToReplaceModel({ project }: Editor, { scene }: SceneTab, path: string): void {
  const listing = project.listing.value;
  const isPlaced = (): boolean =>
    [...scene.nodes.values()].some(({ record }) => record.instance?.path?.replaceAll("\\", "/") === path);
  if (!listing.has(path) || !(listing.has(path + SIDECAR_SUFFIX) || isPlaced())) return;
  throw new UserError(
    `Can't export to ${path}: it is a model that scenes place. Choose another name, or delete it first.`,
  );
}

const exportGlb = defineCommand({
  id: "scene.export",
  needsRest: true,
  title: "Export GLB…",
  args: z.strictObject({ path: z.string().optional(), preset: z.enum(PRESET_NAMES).optional() }),
  async run({ editor, tab, dialogs }, args) {
    const { project, log } = editor;
    if (args.path === undefined && !dialogs) throw new UserError('scene.export needs {"path": …}.');
    const path = args.path === undefined ? `${tab.title}.glb` : glbPath(args.path);
    if (args.path !== undefined) {
      await project.refresh();
      refuseToReplaceModel(editor, tab, path);
    }
    const { bytes, warnings, complete } = await exportScene(editor, tab, args.preset && PRESETS[args.preset]);
    if (args.path === undefined) dialogs?.offerFile(path, bytes);
    else {
      await project.work.run(`Writing ${fileNameOf(path)}`, async () => {
        await project.files.write(path, bytes, "any");
        await project.refresh();
      });
    }
    for (const warning of warnings) log.warn(warning);
    const summary = complete ? `Exported ${path}.` : `Exported ${path}, without what is missing or broken.`;
    log[complete ? "info" : "error"](summary);
    editor.remarked.emit(summary);
    if (dialogs && args.preset) editor.service(exportReports).emit({ path, warnings });
    return { path, warnings };
  },
});

export const exportCommands = definePlugin({
  id: "export/commands",
  activate(context) {
    context.add(commands, exportGlb);
    context.add(keyBindings, { chord: "Mod+E", command: exportGlb.id });
    context.add(menuItems, { menu: "file", group: "4 export", command: exportGlb.id, icon: "export" });
    context.add(menuItems, {
      menu: "file",
      group: "4 export",
      submenu: PRESET_MENU,
      label: "Export for Engine",
    });
    for (const preset of PRESET_NAMES) {
      const label = `GLB for ${PRESETS[preset].title}`;
      context.add(menuItems, {
        menu: PRESET_MENU,
        group: "presets",
        command: exportGlb.id,
        args: { preset },
        label,
      });
    }
  },
});
