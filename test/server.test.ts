import { once } from "node:events";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import WebSocket from "ws";
import { httpFileSystem as files } from "../src/apps/web/http-file-system.ts";
import { FileConflictError } from "../src/project/index.ts";
import { plinth, startPlinth, temporaryFolder, temporaryProject } from "./support/cli.ts";
import { send } from "./support/server-routes.ts";

async function setUp(files) {
  const folder = temporaryProject({ files });
  const server = await startPlinth(folder);
  const { port, search, searchParams } = new URL(server.url);
  const withToken = { Authorization: `Bearer ${searchParams.get("token")}` };
  const get = (path, headers) => send(server.url, path, { headers });
  const put = (path, headers) =>
    send(server.url, `/api/file?expect=any&path=${encodeURIComponent(path)}`, {
      method: "PUT",
      headers,
      body: "x",
    });
  return { ...server, folder, port, page: `/${search}`, withToken, get, put };
}

const MANIFEST = "/api/file?path=plinth.json";

describe("guards", () => {
  test("every request needs this launch's token", async () => {
    const [{ url, folder, get, put, withToken }, other] = [await setUp(), await setUp()];
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{48}$/);
    for (const headers of [{}, other.withToken, { Authorization: "Bearer " }]) {
      for (const path of ["/", other.page, "/index.html", "/api/files", MANIFEST]) {
        expect((await get(path, headers)).status, path).toBe(401);
      }
      expect((await put("new.txt", headers)).status).toBe(401);
    }
    expect(existsSync(join(folder, "new.txt"))).toBe(false);
    expect((await get(MANIFEST, withToken)).text).toContain('"Test"');
  });

  test("another Host or Origin is refused, even with the token", async () => {
    const { port, page, get, put, withToken } = await setUp();
    const strangers = [
      { Host: `rebound.invalid:${port}` },
      { Host: "localhost:1" },
      { Origin: "http://page.invalid" },
      { Origin: "http://127.0.0.1:1" },
      { Origin: "null" },
    ];
    for (const stranger of strangers) {
      const headers = { ...withToken, ...stranger };
      const replies = [await get(page, headers), await get(MANIFEST, headers), await put("new.txt", headers)];
      expect(
        replies.map(({ status }) => status),
        JSON.stringify(stranger),
      ).toEqual([403, 403, 403]);
    }
    const local = { ...withToken, Host: `localhost:${port}`, Origin: `http://localhost:${port}` };
    expect((await get(MANIFEST, local)).status).toBe(200);
  });

  test("the cookie opens the editor's own code, to its own page, and nothing of the project", async () => {
    const { url, page, get } = await setUp();
    const [cookie] = (await get(page)).headers["set-cookie"];
    expect(cookie).toMatch(/HttpOnly; SameSite=Strict/);
    expect(cookie).not.toContain(new URL(url).searchParams.get("token"));
    const Cookie = cookie.split(";")[0];
    expect((await get("/index.html", { Cookie })).status).toBe(200);
    expect((await get("/index.html", { Cookie, "Sec-Fetch-Site": "same-site" })).status).toBe(401);
    expect((await get(MANIFEST, { Cookie })).status).toBe(401);
    for (const path of ["/plinth.json", "/../cli.js", "/..%2fcli.js", "/..%5ccli.js"]) {
      expect((await get(path, { Cookie })).status, path).toBe(404);
    }
    expect((await get("/%2e%2e/cli.js", { Cookie })).status).toBe(400);
  });

  test.skipIf(process.platform === "win32")(
    "nothing outside the project is read, written or listed",
    async () => {
      const { folder, get, put, withToken } = await setUp();
      const outside = temporaryFolder({ "secret.txt": "hidden words" });
      symlinkSync(outside, join(folder, "out"));
      symlinkSync(join(outside, "secret.txt"), join(folder, "link.txt"));
      const climbing = `../${outside.split("/").at(-1)}/secret.txt`;
      for (const path of [
        climbing,
        join(outside, "secret.txt"),
        "out/secret.txt",
        "link.txt",
        ".git/hooks/x",
        "a\0",
      ]) {
        const reply = await get(`/api/file?path=${encodeURIComponent(path)}`, withToken);
        expect([reply.status, (await put(path, withToken)).status], path).toEqual([400, 400]);
        expect(reply.text).not.toContain("hidden words");
      }
      expect((await get("/api/files", withToken)).text).not.toMatch(/secret|link/);
      expect(readFileSync(join(outside, "secret.txt"), "utf8")).toBe("hidden words");
    },
  );

  test("a project's page is served as inert bytes, and a missing file is no error", async () => {
    const { get, withToken } = await setUp({ "page.html": "<script>1</script>" });
    expect((await get("/api/file?path=page.html", withToken)).headers).toMatchObject({
      "content-type": "application/octet-stream",
      "content-disposition": "attachment",
      "content-security-policy": expect.stringContaining("sandbox"),
      "x-content-type-options": "nosniff",
    });
    expect((await get("/api/file?path=gone.txt", withToken)).status).toBe(204);
  });
});

describe("ports", () => {
  test("a busy default port gives way to another, and a busy chosen one is an error", async () => {
    const folder = temporaryProject();
    const ports = [await startPlinth(folder, []), await startPlinth(folder, [])].map(
      ({ url }) => new URL(url).port,
    );
    expect(ports[0]).not.toBe(ports[1]);
    expect(plinth([folder, "--no-open", "--safe", "--port", ports[0]])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`port ${ports[0]}: it is in use`),
    });
  });
});

test("the page's file system carries bytes, names, conflicts and the loss of the server", async () => {
  const { url, folder, stop } = await setUp();
  const realFetch = fetch;
  vi.stubGlobal("location", new URL(url));
  vi.stubGlobal("fetch", (route, init) => realFetch(new URL(route, url), init));
  onTestFinished(() => vi.unstubAllGlobals());
  const path = "art/ä ❤ 100%+#&.bin";
  const bytes = Uint8Array.from({ length: 300_000 }, (_, index) => index);

  const version = await files.write(path, bytes, "absent");
  expect(await files.read(path)).toEqual({ bytes, version });
  expect(await files.list()).toContainEqual({ path, size: bytes.length, modified: expect.any(Number) });
  expect(await Promise.all(Array.from({ length: 100 }, () => files.read("gone")))).toEqual(
    Array(100).fill(undefined),
  );
  const many = await files.readMany(["gone", path, "../outside", "art", ".git/config"]);
  expect(many).toEqual([undefined, bytes, undefined, undefined, undefined]);
  writeFileSync(join(folder, path), "theirs");
  await expect(files.write(path, bytes, { version })).rejects.toThrow(FileConflictError);
  await expect(files.write("art", bytes, "any")).rejects.toThrow("it is a folder");
  await stop();
  await expect(files.write(path, bytes, "any")).rejects.toThrow("server does not answer");
});

test("the feed of changes tells only its own page, and only of what the project lists", async () => {
  const { url, folder, port } = await setUp();
  const token = new URL(url).searchParams.get("token");
  const connect = (protocol, origin) =>
    new WebSocket(`ws://127.0.0.1:${port}/api/changes`, protocol, { origin });
  for (const [protocol, origin] of [["wrong"], [[]], [token, "http://example.test"]]) {
    await expect(once(connect(protocol, origin), "open")).rejects.toThrow("403");
  }
  const socket = connect(token, `http://127.0.0.1:${port}`);
  onTestFinished(() => socket.terminate());
  const next = async () => JSON.parse((await once(socket, "message"))[0]);
  expect(await next()).toEqual([""]);
  for (const name of [".hidden", "seen.txt"]) writeFileSync(join(folder, name), "x");
  expect(await next()).toEqual(["seen.txt"]);
});

test("a move stays inside the project, and replaces nothing", async () => {
  const { url, folder, withToken } = await setUp({ "a.txt": "a", "b.txt": "b" });
  const move = async (from, to, headers = withToken) =>
    (await send(url, `/api/move?${new URLSearchParams({ from, to })}`, { method: "POST", headers })).status;
  expect(await move("a.txt", "c.txt", {})).toBe(401);
  expect(await move("a.txt", "b.txt")).toBe(409);
  for (const pair of [
    ["a.txt", "../c.txt"],
    ["a.txt", ".git/c"],
    ["scenes", "levels"],
    ["gone", "c"],
  ]) {
    expect(await move(...pair), pair.join()).toBe(400);
  }
  expect(await move("a.txt", "deep/er/c.txt")).toBe(204);
  expect(["deep/er/c.txt", "b.txt"].map((path) => readFileSync(join(folder, path), "utf8"))).toEqual([
    "a",
    "b",
  ]);
});

test("a settings file that can't be read is reported, and never written over", async () => {
  const text = '{\n"keys": [\n}';
  const settings = temporaryFolder({ "settings.json": text });
  const { url } = await startPlinth(temporaryProject(), undefined, { env: { PLINTH_CONFIG_DIR: settings } });
  const headers = { Authorization: `Bearer ${new URL(url).searchParams.get("token")}` };
  const session = JSON.parse((await send(url, "/api/session", { headers })).text);
  expect(session).toMatchObject({
    settings: {},
    settingsProblem: expect.stringContaining("settings.json:3"),
  });
  const { status } = await send(url, "/api/setting?key=a", { method: "PUT", headers, body: '{"value": 1}' });
  expect([status, readFileSync(join(settings, "settings.json"), "utf8")]).toEqual([400, text]);
});
