import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { messageOf, UserError } from "../../plugin/index.ts";
import { FileConflictError } from "../../project/index.ts";
import { errorCode, type NodeFileSystem, WEB_FOLDER } from "../node/index.ts";
import { TOKEN_PARAMETER } from "../protocol.ts";
import { addBrowserRoutes } from "./browser-routes.ts";
import { addBuildRoutes } from "./build-routes.ts";
import { serveChanges } from "./change-feed.ts";
import { addEditorRoutes } from "./editor-routes.ts";
import { addFileRoutes } from "./file-routes.ts";
import { requireOwnOrigin, requireToken, requireTokenOrCookie, securityHeaders } from "./guards.ts";
import { addJournalRoutes } from "./journal-routes.ts";
import { KnownProjects } from "./known-projects.ts";
import { addResumeRoute } from "./resume-route.ts";
import { Sessions } from "./sessions.ts";
import { addWebRoutes } from "./web-routes.ts";

const LOOPBACK = "127.0.0.1";
/** A steady port keeps what the browser stores for the page. Zero, the last resort, is any free port. */
const DEFAULT_PORTS = [4780, 4781, 4782, 4783, 0];

export interface ServerOptions {
  /** Undefined serves the project browser. */
  readonly files: NodeFileSystem | undefined;
  /** Runs no project's code. */
  readonly safe: boolean;
  /** Left out, it is the first default port that is free. */
  readonly port?: number | undefined;
}

export interface RunningServer {
  /** With the token. */
  readonly url: string;
  /** Takes no more requests, and lets those under way finish. */
  close(): void;
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const server = await listen(options.port === undefined ? DEFAULT_PORTS : [options.port]);
  const { port } = server.address() as AddressInfo;
  const sessions = new Sessions();
  const known = new KnownProjects();
  const { token } = sessions.open(options.files, options.safe ? "safe" : "run");
  server.on("request", getRequestListener(createApp(sessions, known, port).fetch));
  const endChanges = serveChanges(server, port, sessions);
  if (options.files) await known.note(options.files.root, !options.safe);
  const close = (): void => {
    endChanges();
    server.close();
  };
  return { url: `http://${LOOPBACK}:${port}/?${TOKEN_PARAMETER}=${token}`, close };
}

export function createApp(sessions: Sessions, known: KnownProjects, port: number): Hono {
  const app = new Hono();
  app.use(securityHeaders, requireOwnOrigin(port));
  app.use("/api/*", requireToken(sessions.find));
  addFileRoutes(app, sessions);
  addEditorRoutes(app, sessions, known);
  addBrowserRoutes(app, sessions, known);
  addBuildRoutes(app, sessions);
  addJournalRoutes(app, sessions);
  addResumeRoute(app, sessions, known, port);
  app.use(requireTokenOrCookie(sessions.find, port));
  addWebRoutes(app, WEB_FOLDER);
  app.onError((error, context) => {
    if (error instanceof FileConflictError) return context.text(error.message, 409);
    return context.text(error.message, error instanceof UserError ? 400 : 500);
  });
  return app;
}

async function listen([port, ...others]: readonly number[]): Promise<Server> {
  const server = createServer();
  try {
    await once(server.listen(port, LOOPBACK), "listening");
    return server;
  } catch (error) {
    if (others.length > 0) return listen(others);
    const cause = errorCode(error) === "EADDRINUSE" ? "it is in use" : messageOf(error);
    throw new UserError(`Can't listen on port ${port}: ${cause}. Choose another with --port, or 0 for any.`);
  }
}
