import { once } from "node:events";
import { request } from "node:http";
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

/** Sends the path and the headers exactly as given, which fetch would not. */
export async function send(url, path, { method = "GET", headers = {}, body } = {}) {
  const { hostname, port } = new URL(url);
  const [response] = await once(
    request({ hostname, port, path, method, headers, agent: false }).end(body),
    "response",
  );
  const text = Buffer.concat(await response.toArray()).toString();
  return { status: response.statusCode, headers: response.headers, text };
}
