import type { Hono } from "hono";
import { stream } from "hono/streaming";
import { getMimeType } from "hono/utils/mime";
import { messageOf, UserError } from "../../plugin/index.ts";
import { hasSuffix, normalisePath } from "../../project/index.ts";
import { locate, NodeFileSystem, spawnBuild } from "../node/index.ts";
import { BUILD_ROUTE, type BuildMessage } from "../protocol.ts";
import { codeNames } from "./editor-routes.ts";
import { createSecret, isSecret } from "./guards.ts";
import { parameter, type Sessions } from "./sessions.ts";

/** A built page has a script of its own in it, and must reach nothing but its files. */
const SITE_POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; frame-ancestors 'none'";

/** Builds a project, and shows each site that it has built under a secret that opens that folder and no more. */
export function addBuildRoutes(app: Hono, sessions: Sessions): void {
  const secrets = new Map<string, string>();

  async function show(root: string, output: string): Promise<string | undefined> {
    if (hasSuffix(output, ".zip")) return undefined;
    const { real } = await locate(root, output);
    secrets.set(real, secrets.get(real) ?? createSecret());
    return `/built/${secrets.get(real)}/`;
  }

  app.post(BUILD_ROUTE, async (context) => {
    const files = sessions.filesOf(context);
    const output = normalisePath(parameter(context, "output"));
    if (sessions.of(context).code !== "run" && (await codeNames(files)).length > 0)
      throw new UserError("A build runs the project's code, which is off.");
    return stream(context, async (reply) => {
      const abort = new AbortController();
      const send = (message: BuildMessage): Promise<unknown> => reply.writeln(JSON.stringify(message));
      reply.onAbort(() => abort.abort());
      try {
        const report = await spawnBuild(
          files.root,
          output,
          abort.signal,
          (progress) => void send({ progress }),
        );
        await send({ report, site: await show(files.root, output) });
      } catch (error) {
        await send({ error: messageOf(error) });
      }
    });
  });

  app.get("/built/:secret/*", async (context) => {
    const [, , given, ...parts] = context.req.path.split("/");
    const [folder] = [...secrets].find(([, secret]) => isSecret(given, secret)) ?? [];
    const path = parts.join("/") || "index.html";
    const file = folder && (await (await NodeFileSystem.open(folder)).read(path));
    if (!file) return context.notFound();
    context.header("Content-Security-Policy", SITE_POLICY);
    return context.body(file.bytes, 200, { "Content-Type": getMimeType(path) ?? "application/octet-stream" });
  });
}
