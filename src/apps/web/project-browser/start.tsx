import type { Root } from "react-dom/client";
import { Editor } from "../../../editor/index.ts";
import { Registry } from "../../../plugin/index.ts";
import { MANIFEST_FILE, MemoryFileSystem, Project } from "../../../project/index.ts";
import { ModalDialogs, StartPage } from "../../../ui/index.ts";
import { BROWSER_ROUTES, type BrowserStart, type SessionInfo } from "../../protocol.ts";
import { lookPlugins } from "../plugins.ts";
import { requestJson } from "../requests.ts";
import { settingsStore } from "../server-host.ts";
import { ProjectBrowser } from "./project-browser.tsx";
import "./project-browser.css";

export async function startProjectBrowser(root: Root, session: SessionInfo): Promise<void> {
  const start = await requestJson<BrowserStart>("GET", BROWSER_ROUTES.start);
  // The widgets and the theme belong to an editor, so the page has one, on a project that is nowhere.
  const registry = new Registry(lookPlugins);
  const project = await Project.open(registry, new MemoryFileSystem({ [MANIFEST_FILE]: '{"plinth": 1}' }));
  const dialogs = new ModalDialogs();
  const editor = new Editor(registry, project, { dialogs, settings: settingsStore(session) });
  document.title = "Projects – Plinth";
  root.render(
    <StartPage editor={editor} dialogs={dialogs}>
      <ProjectBrowser start={start} safe={session.safe} />
    </StartPage>,
  );
}
