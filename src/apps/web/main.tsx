import { createRoot } from "react-dom/client";
import { type BrowserScriptingApi, createBrowserScriptingApi, Editor } from "../../editor/index.ts";
import { Cell, messageOf, Registry } from "../../plugin/index.ts";
import { Project } from "../../project/index.ts";
import { createBrowserClipboard, FailurePage, ModalDialogs, Shell } from "../../ui/index.ts";
import { joinBrowserWindow } from "./browser-window.ts";
import { createHttpFileSystem } from "./http-file-system.ts";
import { webPlugins } from "./plugins.ts";

declare global {
  interface Window {
    /** Set once the shell is mounted and the entry scene is open. */
    plinth?: BrowserScriptingApi;
  }
}

// Errors that a boundary caught go the way of uncaught ones, to the log.
const root = createRoot(document.getElementById("root") as HTMLElement, {
  onCaughtError: (error) => reportError(error),
});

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

async function start(): Promise<void> {
  const registry = new Registry(webPlugins);
  const project = await Project.open(registry, createHttpFileSystem());
  const dialogs = new ModalDialogs();
  const editor = new Editor(registry, project, { dialogs, clipboard: createBrowserClipboard() });
  const banner = new Cell<string | undefined>(undefined);
  joinBrowserWindow(editor);
  await new Promise<void>((resolve) => {
    root.render(<Shell editor={editor} dialogs={dialogs} banner={banner} onMounted={resolve} />);
  });
  await openEntryScene(editor, banner);
  window.plinth = createBrowserScriptingApi(editor);
}

start().catch((error: unknown) => {
  root.render(<FailurePage title="The project could not be opened" message={messageOf(error)} />);
});
