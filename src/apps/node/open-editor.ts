import { Editor } from "../../editor/index.ts";
import { type Plugin, Registry } from "../../plugin/index.ts";
import { Project } from "../../project/index.ts";
import { headlessPlugins } from "../headless-plugins.ts";
import { NodeFileSystem } from "./node-file-system.ts";

/** An editor with no browser on a project on disk. It has no scene open yet. */
export async function openEditor(folder: string, plugins: readonly Plugin[] = []): Promise<Editor> {
  const registry = new Registry([...headlessPlugins, ...plugins]);
  return new Editor(registry, await Project.open(registry, await NodeFileSystem.open(folder)));
}

/** Opens the entry scene, if the project names one. From here on, warnings and errors go to standard error. */
export async function openEntryScene(editor: Editor): Promise<void> {
  editor.log.added.subscribe(({ level, message }) => {
    if (level !== "info") console.error(`${level}: ${message}`);
  });
  const path = editor.project.manifest.entry;
  if (path !== undefined) await editor.run("scene.open", { path });
}
