import type { Root } from "react-dom/client";
import { type BrowserScriptingApi, createBrowserScriptingApi, Editor } from "../../editor/index.ts";
import { projectPlugins } from "../../features/plugins/commands.ts";
import { projectScripts } from "../../features/scripts/commands.ts";
import { Cell, messageOf, Registry } from "../../plugin/index.ts";
import { Project } from "../../project/index.ts";
import { createBrowserClipboard, ModalDialogs, Shell } from "../../ui/index.ts";
import type { SessionInfo } from "../protocol.ts";
import { joinBrowserWindow } from "./browser-window.ts";
import { httpFileSystem } from "./http-file-system.ts";
import { fetchMissedStyles } from "./missed-styles.ts";
import { webPlugins } from "./plugins.ts";
import { requireWebGL2 } from "./require-webgl2.ts";
import { ServerHost } from "./server-host.ts";

declare global {
  interface Window {
    /** Set once the shell is mounted, the project's plugins are loaded and the entry scene is open. */
    plinth?: BrowserScriptingApi;
  }
}

async function openEntryScene(editor: Editor, banner: Cell<string | undefined>): Promise<void> {
  const { entry } = editor.project.manifest;
  if (entry === undefined) return;
  try {
    await editor.tabs.open(entry);
  } catch (error) {
    editor.log.failure(error);
    banner.set(`The entry scene could not be opened, and its file is untouched. ${messageOf(error)}`);
    editor.tabs.active.subscribe((tab) => tab.path === entry && banner.set(undefined));
  }
}

function reportSettingsProblems({ project, log }: Editor, { settingsProblem }: SessionInfo): void {
  if (settingsProblem) log.warn(`${settingsProblem} Your settings are not in use, and are left as they are.`);
  const reportManifest = (): void => {
    for (const warning of project.manifest.warnings) log.warn(warning);
  };
  reportManifest();
  project.manifestChanged.subscribe(reportManifest);
}

export async function startEditor(root: Root, session: SessionInfo): Promise<void> {
  const registry = new Registry(webPlugins);
  const project = await Project.open(registry, httpFileSystem);
  const dialogs = new ModalDialogs();
  const host = new ServerHost(session, dialogs, createBrowserClipboard());
  const editor = new Editor(registry, project, host);
  const banner = new Cell<string | undefined>(undefined);
  joinBrowserWindow(editor);
  const mounted = new Promise<void>((resolve) => {
    root.render(<Shell editor={editor} dialogs={dialogs} banner={banner} onMounted={resolve} />);
  });
  // Before the scene, whose components they declare.
  const plugins = editor
    .service(projectPlugins)
    .sync()
    .then(() => editor.service(projectScripts).sync());
  await Promise.all([mounted, plugins.catch((error: unknown) => editor.log.failure(error))]);
  if (!editor.viewport.surface) requireWebGL2();
  reportSettingsProblems(editor, session);
  await openEntryScene(editor, banner);
  host.followChanges(editor);
  fetchMissedStyles(host.outage);
  void editor.invoke("asset.tidyIds");
  void editor.invoke("recovery.list");
  // Another tab of the same project may have died meanwhile.
  addEventListener("focus", () => host.outage.value ?? editor.invoke("recovery.list"));
  window.plinth = createBrowserScriptingApi(editor);
}
