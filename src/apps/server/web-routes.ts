import type { Hono } from "hono";
import { getMimeType } from "hono/utils/mime";
import { UserError } from "../../plugin/index.ts";
import { NodeFileSystem, RUNTIME_FOLDER } from "../node/index.ts";

/** The engines are large, so the package holds them once, in the runtime. The page adds their version. */
const ENGINE = /^assets\/(rapier[23]d|recast)-[\d.]+\.js$/;

/** Serves the built editor, under the same confinement as a project. */
export function addWebRoutes(app: Hono, webFolder: string): void {
  app.get("*", async (context) => {
    const path = context.req.path.slice(1) || "index.html";
    const engine = ENGINE.exec(path)?.[1];
    const files = await NodeFileSystem.open(engine ? RUNTIME_FOLDER : webFolder).catch(() => {
      throw new UserError('The editor has not been built. Run "npm run build".');
    });
    const file = await files.read(engine ? `${engine}.js` : path).catch(() => undefined);
    if (!file) return path === "favicon.ico" ? context.body(null, 204) : context.notFound();
    // These names change with their content.
    if (path.startsWith("assets/")) context.header("Cache-Control", "private, max-age=31536000, immutable");
    return context.body(file.bytes, 200, { "Content-Type": getMimeType(path) ?? "application/octet-stream" });
  });
}
