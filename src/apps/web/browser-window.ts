import type { Editor } from "../../editor/index.ts";

function showTitle({ tab, project }: Editor): void {
  const title = `${tab.dirty ? "• " : ""}${tab.title} – ${project.manifest.name} – Plinth`;
  if (document.title !== title) document.title = title;
}

/** Ties the editor to the window around it: its title, its closing and its uncaught errors. */
export function joinBrowserWindow(editor: Editor): void {
  showTitle(editor);
  for (const signal of [editor.statusChanged, editor.project.manifestChanged])
    signal.subscribe(() => showTitle(editor));
  addEventListener("beforeunload", (event) => {
    if (editor.tabs.all.value.some((tab) => tab.modified)) event.preventDefault();
  });
  // Notices that carry no error, such as a ResizeObserver running late, are the browser's own business.
  addEventListener("error", ({ error }) => error && editor.log.failure(error));
  addEventListener("unhandledrejection", ({ reason }) => editor.log.failure(reason));
}
