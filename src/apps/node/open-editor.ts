import { Editor, type ProjectCode } from "../../editor/index.ts";
import { projectPlugins } from "../../features/plugins/commands.ts";
import { type Plugin, Registry } from "../../plugin/index.ts";
import { Project } from "../../project/index.ts";
import { headlessPlugins } from "../headless-plugins.ts";
import { bundlePlugins } from "./bundle-plugins.ts";
import { HEADLESS_ENTRIES } from "./find-plugins.ts";
import { NodeFileSystem } from "./node-file-system.ts";

export interface OpenOptions {
  /** Runs none of the project's code. */
  readonly safe?: boolean | undefined;
  readonly plugins?: readonly Plugin[];
}

function projectCode(files: NodeFileSystem): ProjectCode {
  return {
    bundles: () => bundlePlugins(files, HEADLESS_ENTRIES),
    sharedModules: async () => ({
      "plinth-editor": await import("../library/everywhere.ts"),
      three: await import("three"),
      zod: await import("zod"),
    }),
  };
}

/** An editor with no browser on a project on disk, with the project's plugins. It has no scene open yet. */
export async function openEditor(folder: string, { safe, plugins = [] }: OpenOptions = {}): Promise<Editor> {
  const registry = new Registry([...headlessPlugins, ...plugins]);
  const files = await NodeFileSystem.open(folder);
  const project = await Project.open(registry, files);
  const editor = new Editor(registry, project, { code: safe ? undefined : projectCode(files) });
  await editor.service(projectPlugins).sync();
  // The work can go on without a plugin, since its data is kept.
  const warnings = [
    ...project.manifest.warnings,
    ...editor.service(projectPlugins).statuses.value.flatMap(({ error }) => error ?? []),
  ];
  for (const warning of warnings) console.error(`warning: ${warning}`);
  return editor;
}

/** Opens the entry scene, if the project names one. From here on, warnings and errors go to standard error. */
export async function openEntryScene(editor: Editor): Promise<void> {
  editor.log.added.subscribe(({ level, message }) => {
    if (level !== "info") console.error(`${level}: ${message}`);
  });
  await editor.invoke("asset.tidyIds");
  const path = editor.project.manifest.entry;
  if (path !== undefined) await editor.run("scene.open", { path });
}
