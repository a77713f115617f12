import type { ServerResponse } from "node:http";
import { relative, sep } from "node:path";
import { getMimeType } from "hono/utils/mime";
import type { ViteDevServer } from "vite";
import { messageOf } from "../../plugin/index.ts";
import { type CookedGame, cookGame } from "../build/index.ts";

export const CHANGE_EVENT = "plinth:change";

/** A save, or a checkout, is many changes in a moment. */
const QUIET_MILLISECONDS = 80;

/** Nothing is cooked until a page asks. From then on, each change is cooked, and pages hear of those that matter. */
class LevelServer {
  private cooking: Promise<CookedGame> | undefined;
  /** Of the last good cook. Undefined after a failure, which the next success must clear from the page. */
  private shown: string | undefined;
  /** A page may still be loading the game that it was last told of. */
  private readonly recent: CookedGame[] = [];
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly server: ViteDevServer,
    private readonly folder: string,
  ) {}

  async answer(path: string, response: ServerResponse): Promise<void> {
    try {
      this.cooking ??= this.cook();
      const known = path.includes("/") ? this.recent.find(({ files }) => files.has(path)) : undefined;
      const bytes = (known ?? (await this.cooking)).files.get(path);
      response.writeHead(bytes ? 200 : 404, {
        "Content-Type": getMimeType(path) ?? "application/octet-stream",
      });
      response.end(bytes);
    } catch (error) {
      this.showFailure(error);
      response.writeHead(500, { "Content-Type": "text/plain; charset=utf-8" }).end(messageOf(error));
    }
  }

  follow(file: string): void {
    const parts = relative(this.folder, file).split(sep);
    if (!this.cooking || parts.some((name) => name.startsWith(".") || name === "node_modules")) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.cookAgain(), QUIET_MILLISECONDS);
  }

  close(): void {
    clearTimeout(this.timer);
  }

  private async cook(): Promise<CookedGame> {
    const game = await cookGame(this.folder, { readable: true });
    for (const warning of game.warnings) this.server.config.logger.warnOnce(`[plinth] ${warning}`);
    this.recent.splice(0, this.recent.length, game, ...this.recent.slice(0, 1));
    this.shown = JSON.stringify(game.registry);
    return game;
  }

  private async cookAgain(): Promise<void> {
    let before: string | undefined;
    const next = (): Promise<CookedGame> => {
      before = this.shown;
      return this.cook();
    };
    this.cooking = (this.cooking as Promise<CookedGame>).then(next, next);
    try {
      await this.cooking;
      if (before === undefined) this.server.ws.send({ type: "full-reload" });
      else if (before !== this.shown) this.server.ws.send({ type: "custom", event: CHANGE_EVENT });
    } catch (error) {
      this.showFailure(error);
    }
  }

  private showFailure(error: unknown): void {
    const message = messageOf(error);
    this.shown = undefined;
    this.server.config.logger.error(`[plinth] ${message}`);
    this.server.ws.send({ type: "error", err: { message, stack: "", plugin: "plinth" } });
  }
}

export function serveLevel(server: ViteDevServer, folder: string, route: string): void {
  const level = new LevelServer(server, folder);
  const prefix = server.config.base.replace(/\/$/, "") + route;
  server.watcher.add(folder).on("all", (_, file) => level.follow(file));
  server.httpServer?.once("close", () => level.close());
  server.middlewares.use((request, response, next) => {
    const [path = ""] = (request.url ?? "").split("?");
    if (path.startsWith(prefix)) void level.answer(path.slice(prefix.length), response);
    else next();
  });
}
