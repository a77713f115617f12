import type { IncomingMessage, Server } from "node:http";
import { relative, sep } from "node:path";
import { watch } from "chokidar";
import { type WebSocket, WebSocketServer } from "ws";
import { messageOf } from "../../plugin/index.ts";
import { CHANGES_ROUTE } from "../protocol.ts";
import { whyForeign } from "./guards.ts";
import type { Sessions } from "./sessions.ts";

/** A save, or a checkout, is many changes in a moment. */
const QUIET_MILLISECONDS = 80;

/** Watches what the project lists, and tells its pages. An empty path stands for anything. */
class FolderWatch {
  readonly pages = new Set<WebSocket>();
  readonly close: () => Promise<void>;
  private readonly ready: Promise<void>;
  private changed = new Set<string>();
  private timer: NodeJS.Timeout | undefined;

  constructor(root: string) {
    const partsOf = (path: string): string[] => relative(root, path).split(sep);
    const watcher = watch(root, {
      ignoreInitial: true,
      followSymlinks: false,
      ignorePermissionErrors: true,
      awaitWriteFinish: { stabilityThreshold: 60, pollInterval: 20 },
      ignored: (path) => partsOf(path).some((name) => name.startsWith(".") || name === "node_modules"),
    });
    watcher.on("all", (_, path) => this.note(partsOf(path).join("/")));
    watcher.once("error", (error) => {
      console.error(
        `warning: Some files are not watched, and are read again only when the page gets the focus. ${messageOf(error)}`,
      );
    });
    watcher.on("error", () => undefined);
    this.ready = new Promise((resolve) => watcher.once("ready", () => resolve()));
    this.close = () => watcher.close();
  }

  /** Whatever changed between the page's first look and now would otherwise be missed. */
  async add(page: WebSocket): Promise<void> {
    this.pages.add(page);
    await this.ready;
    page.send(JSON.stringify([""]));
  }

  private note(path: string): void {
    this.changed.add(path);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      const message = JSON.stringify([...this.changed]);
      this.changed = new Set();
      for (const page of this.pages) page.send(message);
    }, QUIET_MILLISECONDS);
  }
}

function protocolsOf(headers: IncomingMessage["headers"]): string[] {
  return headers["sec-websocket-protocol"]?.split(/,\s*/) ?? [];
}

/** Serves the feed of changes. A folder is watched only while a page has it open. Gives a way to end it all. */
export function serveChanges(server: Server, port: number, sessions: Sessions): () => void {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 1024 });
  const watches = new Map<string, FolderWatch>();

  function rootFor({ url, headers }: IncomingMessage): string | undefined {
    if (url !== CHANGES_ROUTE || whyForeign(port, headers.host, headers.origin)) return undefined;
    return sessions.find(protocolsOf(headers)[0])?.files?.root;
  }

  function follow(root: string, page: WebSocket, id = ""): void {
    sessions.pages.push(id);
    const folder = watches.get(root) ?? new FolderWatch(root);
    watches.set(root, folder);
    void folder.add(page);
    page.on("error", () => page.terminate());
    page.once("close", () => {
      sessions.pages.splice(sessions.pages.indexOf(id), 1);
      folder.pages.delete(page);
      if (folder.pages.size > 0) return;
      watches.delete(root);
      void folder.close();
    });
  }

  server.on("upgrade", (request, socket, head) => {
    const root = rootFor(request);
    if (root !== undefined)
      return sockets.handleUpgrade(request, socket, head, (page) =>
        follow(root, page, protocolsOf(request.headers)[1]),
      );
    socket.on("error", () => socket.destroy());
    socket.end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n");
  });
  return () => {
    for (const page of sockets.clients) page.terminate();
  };
}
