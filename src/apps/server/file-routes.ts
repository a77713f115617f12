import type { Hono } from "hono";
import { expectationFromText, FILE_ROUTE, LISTING_ROUTE, MOVE_ROUTE, VERSION_HEADER } from "../protocol.ts";
import { parameter, type Sessions } from "./sessions.ts";

export function addFileRoutes(app: Hono, sessions: Sessions): void {
  app.get(LISTING_ROUTE, async (context) => context.json(await sessions.filesOf(context).list()));

  app.get(FILE_ROUTE, async (context) => {
    const file = await sessions.filesOf(context).read(parameter(context, "path"));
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
    const version = await sessions
      .filesOf(context)
      .write(path, new Uint8Array(await context.req.arrayBuffer()), expect);
    return context.body(null, 204, { [VERSION_HEADER]: version });
  });

  app.post(MOVE_ROUTE, async (context) => {
    await sessions.filesOf(context).move(parameter(context, "from"), parameter(context, "to"));
    return context.body(null, 204);
  });
}
