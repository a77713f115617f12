import { createBrowserScriptingApi, Editor } from "../../editor/index.ts";
import { gameView } from "../../features/play/editor.tsx";
import { projectPlugins } from "../../features/plugins/commands.ts";
import { projectScripts } from "../../features/scripts/commands.ts";
import { Registry } from "../../plugin/index.ts";
import { Project } from "../../project/index.ts";
import { describeReport } from "../../simulation/index.ts";
import { createBrowserClipboard, ModalDialogs } from "../../ui/index.ts";
import type { SessionInfo } from "../protocol.ts";
import { httpFileSystem } from "./http-file-system.ts";
import { playerPlugins } from "./plugins.ts";
import { ServerHost } from "./server-host.ts";

/** A page that is only the game, with no panel of the editor. */
export async function startPlayer(page: HTMLElement, session: SessionInfo, path: string): Promise<void> {
  const registry = new Registry(playerPlugins);
  const project = await Project.open(registry, httpFileSystem);
  // Whether to trust the project's code was the editor's question to ask.
  const editor = new Editor(
    registry,
    project,
    new ServerHost({ ...session, declined: true }, new ModalDialogs(), createBrowserClipboard()),
  );
  document.title = project.manifest.name;
  const screen = page.appendChild(
    Object.assign(document.createElement("div"), { className: "game-screen game-page", tabIndex: 0 }),
  );
  const notice = page.appendChild(
    Object.assign(document.createElement("p"), { className: "game-notice", role: "alert" }),
  );
  editor.log.added.subscribe((entry) => {
    if (entry.level === "error") notice.textContent = describeReport(entry);
    else console.info(describeReport(entry));
  });
  await editor.service(projectPlugins).sync();
  await editor.service(projectScripts).sync();
  await editor.tabs.open(path);
  editor.service(gameView).attach(screen);
  screen.focus();
  await editor.invoke("play.start");
  window.plinth = createBrowserScriptingApi(editor);
}
