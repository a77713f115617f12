import type { Context, Hono } from "hono";
import { UserError } from "../../plugin/index.ts";
import type { FileSystem } from "../../project/index.ts";
import { expectationFromText, FILE_ROUTE, LISTING_ROUTE, VERSION_HEADER } from "../file-protocol.ts";

function parameter(context: Context, name: string): string {
  const value = context.req.query(name);
  if (!value) throw new UserError(`The request has no "${name}".`);
  return value;
}

export function addFileRoutes(app: Hono, files: FileSystem): void {
  app.get(LISTING_ROUTE, async (context) => context.json(await files.list()));

  app.get(FILE_ROUTE, async (context) => {
    const file = await files.read(parameter(context, "path"));
    if (!file) return context.body(null, 204);
    // Whatever a project's file holds, a browser must never take it for a page or a script.
    return context.body(file.bytes, 200, {
      "Content-Type": "application/octet-stream",
      "Content-Disposition": "attachment",
      "Content-Security-Policy": "default-src 'none'; sandbox",
      [VERSION_HEADER]: file.version,
    });
  });

  app.put(FILE_ROUTE, async (context) => {
    const path = parameter(context, "path");
    const expect = expectationFromText(parameter(context, "expect"));
    const version = await files.write(path, new Uint8Array(await context.req.arrayBuffer()), expect);
    return context.body(null, 204, { [VERSION_HEADER]: version });
  });
}
