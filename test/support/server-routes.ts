import { CHANGES_ROUTE } from "../../src/apps/protocol.ts";
import { KnownProjects } from "../../src/apps/server/known-projects.ts";
import { createApp } from "../../src/apps/server/server.ts";
import { Sessions } from "../../src/apps/server/sessions.ts";

/** `[{method, path}]` from the app's own table, so that a new route is among them. Middleware is left out. */
export const ROUTES = createApp(new Sessions(), new KnownProjects(), 0).routes.filter(
  ({ method, path }, _, all) =>
    method !== "ALL" ||
    !(path.endsWith("*") || all.some((other) => other.path === path && other.method !== "ALL")),
);

export const SOCKET_ROUTES = [CHANGES_ROUTE];
