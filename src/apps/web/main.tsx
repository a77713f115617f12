import { messageOf } from "../../plugin/index.ts";
import { FailurePage } from "../../ui/index.ts";
import { PLAY_PARAMETER, SESSION_ROUTE, type SessionInfo } from "../protocol.ts";
import { root } from "./react-root.ts";
import { requestJson } from "./requests.ts";
import { NoWebGL2Error } from "./require-webgl2.ts";
import { startEditor } from "./start-editor.tsx";

async function start(): Promise<void> {
  const session = await requestJson<SessionInfo>("GET", SESSION_ROUTE);
  const played = new URLSearchParams(location.search).get(PLAY_PARAMETER);
  if (session.hasProject && played)
    await (await import("./start-player.ts")).startPlayer(document.body, session, played);
  else if (session.hasProject) await startEditor(root, session);
  else await (await import("./project-browser/start.tsx")).startProjectBrowser(root, session);
}

start().catch((error: unknown) => {
  const title = error instanceof NoWebGL2Error ? "Plinth needs WebGL2" : "The project could not be opened";
  root.render(<FailurePage title={title} message={messageOf(error)} />);
});
