import { Editor, type ProjectCode } from "../../editor/index.ts";
import { projectPlugins } from "../../features/plugins/commands.ts";
import { projectScripts } from "../../features/scripts/commands.ts";
import { type Plugin, Registry, UserError } from "../../plugin/index.ts";
import { Project } from "../../project/index.ts";
import { describeReport } from "../../simulation/index.ts";
import { headlessPlugins } from "../headless-plugins.ts";
import { bundlePlugins } from "./bundle-plugins.ts";
import { bundleScripts } from "./bundle-scripts.ts";
import { HEADLESS_ENTRIES, RUNTIME_ENTRIES } from "./find-plugins.ts";
import { headlessModules, localWorlds } from "./local-worlds.ts";
import { NodeFileSystem } from "./node-file-system.ts";
import { localBuilder } from "./spawn-build.ts";

export interface OpenOptions {
  /** Runs none of the project's code. */
  readonly safe?: boolean | undefined;
  readonly plugins?: readonly Plugin[];
  /** Refuses to open if some of the project's code does not load. */
  readonly needsCode?: boolean;
}

function projectCode(files: NodeFileSystem): ProjectCode {
  return {
    bundles: () => bundlePlugins(files, HEADLESS_ENTRIES),
    runtimeBundles: () => bundlePlugins(files, RUNTIME_ENTRIES),
    scripts: () => bundleScripts(files.root),
    sharedModules: headlessModules,
  };
}

/** An editor with no browser on a project on disk, with the project's plugins. It has no scene open yet. */
export async function openEditor(
  folder: string,
  { safe, plugins = [], needsCode }: OpenOptions = {},
): Promise<Editor> {
  const files = await NodeFileSystem.open(folder);
  const registry = new Registry([
    ...headlessPlugins,
    ...(safe ? [] : [localBuilder(files.root)]),
    ...plugins,
  ]);
  const project = await Project.open(registry, files);
  const editor = new Editor(registry, project, {
    code: safe ? undefined : projectCode(files),
    worlds: localWorlds([...headlessPlugins, ...plugins]),
  });
  await editor.service(projectPlugins).sync();
  await editor.service(projectScripts).sync();
  // The work can go on without a plugin, since its data is kept.
  const failures = [
    ...editor.service(projectPlugins).statuses.value.flatMap(({ error }) => error ?? []),
    ...Array.from(editor.service(projectScripts).failures.value.values(), describeReport),
  ];
  if (needsCode && failures.length > 0) throw new UserError(failures.join("\n"));
  for (const warning of [...project.manifest.warnings, ...failures]) console.error(`warning: ${warning}`);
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
