import { zipSync } from "fflate";
import type { Hono } from "hono";
import { z } from "zod";
import { UserError } from "../../plugin/index.ts";
import {
  expectationFromText,
  FILE_ROUTE,
  LISTING_ROUTE,
  MANY_FILES_ROUTE,
  MOVE_ROUTE,
  VERSION_HEADER,
} from "../protocol.ts";
import { parameter, type Sessions } from "./sessions.ts";

const PATHS = z.array(z.string()).max(1024);
/** In bytes. Once a reply holds this much, the rest of its files are left to be asked for one by one. */
const FULL_REPLY = 64 * 1024 * 1024;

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

  app.post(MANY_FILES_ROUTE, async (context) => {
    const [files, paths] = [
      sessions.filesOf(context),
      PATHS.safeParse(await context.req.json().catch(() => undefined)),
    ];
    if (!paths.success) throw new UserError("The request must be a list of at most 1024 paths.");
    const found: Record<string, Uint8Array> = {};
    let size = 0;
    for (const [index, path] of paths.data.entries()) {
      const file = size < FULL_REPLY ? await files.read(path).catch(() => undefined) : undefined;
      if (file) found[index] = file.bytes;
      size += file?.bytes.length ?? 0;
    }
    const zip = zipSync(found, { level: 0 }) as Uint8Array<ArrayBuffer>;
    return context.body(zip, 200, { "Content-Type": "application/octet-stream" });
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
