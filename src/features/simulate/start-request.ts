import { quickSceneText } from "../../document/index.ts";
import type { Editor, SceneTab } from "../../editor/index.ts";
import { keepBlocksLocally, LOCAL_FOLDER, SCENE_SUFFIX, writeLocalFile } from "../../project/index.ts";
import { Fault, type RunOptions, type StartRequest, type WorldCode } from "../../simulation/index.ts";
import { projectPlugins } from "../plugins/commands.ts";
import { unsavedResources } from "../resources/commands.ts";
import { projectScripts } from "../scripts/commands.ts";

export function textOf({ document, sceneId }: SceneTab): string {
  return document.asAuthored(() => quickSceneText(document, sceneId));
}

/** Running without a script that the scene seems to use would only mislead. */
export function refuseBrokenScripts(editor: Editor, { scene }: SceneTab): void {
  const { blocker } = editor.service(projectScripts);
  if (blocker && scene.unknownComponents.length > 0) throw new Fault(blocker);
}

async function codeOf(editor: Editor): Promise<WorldCode> {
  const active = editor
    .service(projectPlugins)
    .statuses.value.filter((status) => status.active)
    .map(({ name }) => name);
  const bundles = (active.length > 0 && (await editor.host.code?.runtimeBundles?.())) || [];
  const plugins = bundles.flatMap((bundle) =>
    "code" in bundle && active.includes(bundle.name) ? bundle : [],
  );
  return { scripts: editor.service(projectScripts).bundles, plugins };
}

/** All that a world needs to run a tab as it stands. */
export async function startRequestFor(
  editor: Editor,
  tab: SceneTab,
  options: RunOptions,
): Promise<StartRequest> {
  const code = await codeOf(editor);
  const others = editor.tabs.all.value.filter(
    (other) => other !== tab && other.modified && other.path !== undefined,
  );
  return {
    path: tab.path,
    text: textOf(tab),
    unsaved: Object.fromEntries([
      ...others.map((other) => [other.path, textOf(other)]),
      ...Array.from(editor.service(unsavedResources), ([path, text]) => [path, text()]),
    ]),
    code,
    options,
  };
}

/** A script can still take the whole page down, by using up its memory. A copy that can't be written stops no run. */
export async function writeRecoveryCopies(
  { tabs, project, log }: Editor,
  running: SceneTab,
  { text, unsaved }: StartRequest,
): Promise<void> {
  for (const tab of tabs.all.value.filter(({ modified }) => modified)) {
    const path = `${LOCAL_FOLDER}/recovery/${tab.path ?? tab.title + SCENE_SUFFIX}`;
    const content = (tab === running ? text : unsaved[tab.path ?? ""]) ?? textOf(tab);
    await keepBlocksLocally(project, content)
      .then(() => writeLocalFile(project.files, path, content))
      .catch((error: unknown) => log.failure(error));
  }
}
