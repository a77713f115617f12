import { componentTypes, resourceTypes, type Schema } from "../../document/index.ts";
import { createScriptingApi, type ScriptingApi } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { openEditor, openEntryScene } from "../node/index.ts";

interface ProjectOptions {
  /** From `defineComponent`. Their values are checked, and their defaults filled in. */
  readonly components?: readonly Schema[];
  /** From `defineResource`. */
  readonly resources?: readonly Schema[];
  /** Loads none of the project's plugins. */
  readonly safe?: boolean;
}

/** Opens a project's entry scene with no browser. Only the `scene.save` command saves. */
export async function openProject(folder: string, options: ProjectOptions = {}): Promise<ScriptingApi> {
  const types = definePlugin({
    id: "project/types",
    fromProject: true,
    activate(context) {
      context.add(componentTypes, ...(options.components ?? []));
      context.add(resourceTypes, ...(options.resources ?? []));
    },
  });
  const editor = await openEditor(folder, { safe: options.safe, plugins: [types] });
  await openEntryScene(editor);
  return createScriptingApi(editor);
}
