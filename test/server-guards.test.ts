// Every route of the app's own table is tried here, so a new one is guarded or fails.
import { once } from "node:events";
import { rmSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import WebSocket from "ws";
import { startPlinth, temporaryFolder, temporaryProject, writeFiles } from "./support/cli.ts";
import { recorder } from "./support/external-editor.ts";
import { filesOf } from "./support/fixtures.ts";
import { MARKUP, SHELL } from "./support/hostile-text.ts";
import { ROUTES, SOCKET_ROUTES, send } from "./support/server-routes.ts";

const SECRET = "hidden words";
/** Whatever a route may take for a path. */
const PARAMETERS = ["path", "from", "to", "output", "folder", "name"];
const withLinks = test.skipIf(process.platform === "win32");

async function serve(files, flags = []) {
  const folder = temporaryProject({ files });
  const program = recorder("editor");
  const externalEditor = [join(program.folder, "editor"), "{project}", "{file}:{line}"];
  const settings = temporaryFolder({ "settings.json": JSON.stringify({ externalEditor }) });
  const { url } = await startPlinth(folder, ["--port", "0", ...flags], {
    env: { PLINTH_CONFIG_DIR: settings, HOME: settings },
  });
  const { port, searchParams } = new URL(url);
  const token = searchParams.get("token");
  const withToken = { Authorization: `Bearer ${token}` };
  const ask = (
    { method, path },
    { query = {}, headers = withToken, body = "[]", tail = "index.html" } = {},
  ) =>
    send(url, `${path.replaceAll(/:\w+/g, "guess").replace("*", () => tail)}?${new URLSearchParams(query)}`, {
      method: method === "ALL" ? "POST" : method,
      headers,
      body: ["GET", "DELETE"].includes(method) ? undefined : body,
    });
  return { folder, settings, program, port, token, withToken, ask };
}

const nameOf = ({ method, path }) => `${method} ${path}`;

test("no route answers without the token, or to another Host or Origin", async () => {
  const { folder, port, token, withToken, ask } = await serve();
  const before = filesOf(folder);
  const query = { ...Object.fromEntries(PARAMETERS.map((name) => [name, "plinth.json"])), expect: "any" };
  const strangers = [
    { Host: `rebound.invalid:${port}` },
    { Origin: "http://page.invalid" },
    { Origin: "null" },
  ];
  expect(ROUTES.length).toBeGreaterThan(18);
  for (const route of ROUTES) {
    // A built site is opened by the secret in its address.
    const refusal = route.path.includes(":secret") ? 404 : 401;
    for (const headers of [{}, { Authorization: "Bearer guess" }, { Cookie: `plinth-${port}=${token}` }])
      expect((await ask(route, { query, headers })).status, nameOf(route)).toBe(refusal);
    for (const stranger of strangers) {
      const reply = await ask(route, { query: { ...query, token }, headers: { ...withToken, ...stranger } });
      expect(reply.status, nameOf(route)).toBe(403);
    }
  }
  expect(filesOf(folder)).toEqual(before);
});

test("no socket opens without the token, or to another Host or Origin", async () => {
  const { port, token } = await serve();
  const connect = (path, protocol, options) =>
    new WebSocket(`ws://127.0.0.1:${port}${path}`, protocol, options);
  for (const path of SOCKET_ROUTES) {
    const strangers = [
      { origin: "null" },
      { origin: "http://127.0.0.1:1" },
      { headers: { Host: `rebound.invalid:${port}` } },
    ];
    for (const [protocol, options] of [[[]], ["guess"], ...strangers.map((stranger) => [token, stranger])])
      await expect(once(connect(path, protocol, options), "open")).rejects.toThrow("403");
    const socket = connect(path, token);
    onTestFinished(() => socket.terminate());
    await once(socket, "open");
  }
  for (const { path } of ROUTES) await expect(once(connect(path, token), "open")).rejects.toThrow("403");
});

withLinks("no route reads, writes, lists or opens anything outside the project", async () => {
  const { folder, program, token, ask } = await serve({ "own.txt": "own" });
  const outside = temporaryFolder({ "secret.txt": SECRET });
  symlinkSync(outside, join(folder, "out"));
  symlinkSync(join(outside, "secret.txt"), join(folder, "link.txt"));
  symlinkSync(join(outside, "absent"), join(folder, "dangling"));
  const climb = `../${basename(outside)}`;
  const folders = [climb, `scenes/../${climb}`, climb.replace("/", "\\"), outside, "out"];
  const paths = [...folders.flatMap((one) => [`${one}/secret.txt`, `${one}/new`]), "link.txt", "dangling"];
  for (const route of ROUTES) {
    for (const path of paths) {
      const query = {
        ...Object.fromEntries(PARAMETERS.map((name) => [name, path])),
        expect: "any",
        offset: 0,
        token,
      };
      const tail = encodeURIComponent(path);
      const queries =
        route.method === "GET"
          ? [query]
          : [query, { from: "own.txt", to: path }, { from: path, to: "taken.txt" }];
      for (const each of queries) {
        const { status, text } = await ask(route, { query: each, body: JSON.stringify([path]), tail });
        expect([status < 500, text.includes(SECRET)], `${nameOf(route)} ${path}: ${text}`).toEqual([
          true,
          false,
        ]);
      }
    }
  }
  expect(filesOf(outside)).toEqual({ "secret.txt": Buffer.from(SECRET) });
  expect(String(program.called())).not.toContain(outside);
});

// Code that is trusted may import from anywhere, as it must for a package that is linked or installed further up.
withLinks(
  "nor, with the project's code off, does any follow a link in the place of one of Plinth's folders",
  async () => {
    const { folder, ask } = await serve({}, ["--safe"]);
    const files = {
      "secret.ts": `export default "${SECRET}";`,
      "own/runtime.ts": `export default "${SECRET}";`,
    };
    const outside = temporaryFolder(files);
    const before = filesOf(outside);
    for (const name of [".plinth", "scripts", "plugins"]) {
      rmSync(join(folder, name), { recursive: true, force: true });
      symlinkSync(outside, join(folder, name));
    }
    const query = { name: "0123456789ab-1.journal", offset: 0, output: "site", trash: "" };
    for (const route of ROUTES)
      expect((await ask(route, { query })).text, nameOf(route)).not.toContain(SECRET);
    expect(filesOf(outside)).toEqual(before);
  },
);

withLinks("the external editor gets a file's name as one argument, whatever it looks like", async () => {
  const { folder, settings, program, ask } = await serve();
  const route = { method: "POST", path: "/api/external-editor" };
  for (const path of [SHELL, MARKUP, "--goto", "-", "__proto__", "two\nlines"]) {
    writeFiles(folder, { [path]: "" });
    expect((await ask(route, { query: { path, line: `3; ${SHELL}` } })).status).toBe(204);
    await expect.poll(program.called).toEqual([folder, `${join(folder, path)}:1`]);
  }
  expect(Object.keys({ ...filesOf(folder), ...filesOf(settings) })).not.toContain("ran");
});
