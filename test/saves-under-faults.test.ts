// The editor here has no page, but it saves through the page's own file system to a server in another process.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "esbuild";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { ROOT } from "../scripts/processes.mjs";
import { headlessPlugins } from "../src/apps/headless-plugins.ts";
import { NodeFileSystem } from "../src/apps/node/index.ts";
import { httpFileSystem } from "../src/apps/web/http-file-system.ts";
import { blockNamesIn, readScene } from "../src/document/index.ts";
import { Editor } from "../src/editor/index.ts";
import { Registry } from "../src/plugin/index.ts";
import { Project } from "../src/project/index.ts";
import { seededRandom } from "../src/scene/index.ts";
import { filesIn, MAIN_SCENE, startPlinth, temporaryFolder, temporaryProject } from "./support/cli.ts";
import { faultyDisk } from "./support/faults.ts";

const registry = new Registry(headlessPlugins);
const plainFetch = fetch;
afterEach(() => vi.unstubAllGlobals());

function talkTo(url) {
  vi.stubGlobal("location", new URL(url));
  vi.stubGlobal("fetch", (route, init) => plainFetch(new URL(route, url), init));
}

async function openThroughServer() {
  const editor = new Editor(registry, await Project.open(registry, httpFileSystem));
  await editor.run("scene.open", { path: MAIN_SCENE });
  return editor;
}

/** A terrain of four blocks among some nodes, saved. `change` rewrites all four, and the first node. */
async function openHills() {
  const editor = await openThroughServer();
  let round = 0;
  const change = async () => {
    await editor.run("terrain.stroke", { tool: "sculpt", points: [[64, 0, 64]], brush: { radius: 6 } });
    await editor.run("node.set", { ids: ["n0"], path: "name", value: `Round ${++round}` });
  };
  await editor.run("terrain.create", { size: 128 });
  await change();
  await editor.run("scene.save");
  return { editor, change };
}

const manyNodes = () => ({ nodes: Array.from({ length: 200 }, (_, index) => ({ id: `n${index}` })) });

/** The scene's text, once it has been read from the disk with each of its side files. */
async function whatOpens(folder) {
  const project = await Project.open(registry, await NodeFileSystem.open(folder));
  const text = new TextDecoder().decode((await project.files.read(MAIN_SCENE)).bytes);
  readScene(registry, text, MAIN_SCENE);
  const names = [...blockNamesIn(text)];
  expect(names).toHaveLength(4);
  await Promise.all(names.map((name) => project.blocks.load(name)));
  // A teammate gets the side files through git, and not from the local folder.
  for (const name of names) expect(project.listing.value.has(`scene-data/${name.slice(6)}.block`)).toBe(true);
  return text;
}

/** The server with only its file routes, which starts several times faster than the command line. */
async function bundleFileServer() {
  const outfile = join(temporaryFolder(), "server.cjs");
  const contents = `
    import { serve } from "@hono/node-server";
    import { Hono } from "hono";
    import { NodeFileSystem } from "./src/apps/node/node-file-system.ts";
    import { addFileRoutes } from "./src/apps/server/file-routes.ts";
    import { Sessions } from "./src/apps/server/sessions.ts";
    NodeFileSystem.open(process.argv[2]).then((files) => {
      const [app, sessions] = [new Hono(), new Sessions()];
      const { token } = sessions.open(files, "safe");
      addFileRoutes(app, sessions);
      serve({ fetch: app.fetch, port: 0, hostname: "127.0.0.1" }, ({ port }) => console.log("http://127.0.0.1:" + port + "/?token=" + token));
    });`;
  const dropUnused = (bundler) =>
    bundler.onResolve({ filter: /^\..*\.ts$/ }, ({ resolveDir, path }) => ({
      path: join(resolveDir, path),
      sideEffects: false,
    }));
  await build({
    ...{ stdin: { contents, resolveDir: ROOT }, outfile, bundle: true, platform: "node", logLevel: "error" },
    plugins: [{ name: "drop unused", setup: dropUnused }],
  });
  return outfile;
}

async function startFileServer(script, folder) {
  const child = spawn(process.execPath, [script, folder], { stdio: ["ignore", "pipe", "inherit"] });
  const closed = once(child, "close");
  const kill = () => child.kill("SIGKILL") && closed;
  onTestFinished(kill);
  talkTo(String((await once(child.stdout, "data"))[0]).trim());
  return kill;
}

/** Resolves as a save sends its request of this number. */
function onRequest(number) {
  const send = fetch;
  let sent = 0;
  return new Promise((resolve) =>
    vi.stubGlobal("fetch", (...given) => {
      if (++sent === number) resolve();
      return send(...given);
    }),
  );
}

test("after each of 200 saves whose server is killed, the scene is wholly the old or wholly the new", async () => {
  const [script, folder, random] = [await bundleFileServer(), temporaryProject(manyNodes()), seededRandom(1)];
  let kill = await startFileServer(script, folder);
  const { editor, change } = await openHills();
  const outcomes = { old: 0, new: 0 };
  let before = await whatOpens(folder);
  for (let round = 0; round < 200; round++) {
    await change();
    const wanted = editor.tab.text();
    // A save lists, writes four blocks and the scene, looks for other users of the old blocks, and puts those away.
    const reached = onRequest(1 + Math.floor(random() * 13));
    const save = editor.run("scene.save", { overwrite: true }).then(() => "", String);
    await Promise.race([reached.then(() => sleep(random() * 8)), save]);
    await kill();
    const [failure, after] = [await save, await whatOpens(folder)];
    expect(failure ? [before, wanted] : [wanted]).toContain(after);
    expect([editor.tab.dirty, failure]).toEqual(
      failure ? [true, expect.stringContaining("does not answer")] : [false, ""],
    );
    outcomes[after === wanted ? "new" : "old"]++;
    before = after;
    kill = await startFileServer(script, folder);
  }
  expect(Math.min(outcomes.old, outcomes.new)).toBeGreaterThan(20);
  await change();
  await editor.run("scene.save", { overwrite: true });
  expect(filesIn(folder).filter((path) => path.endsWith(".tmp"))).toEqual([]);
}, 400_000);

test.each([
  ["ENOSPC", "the disk is full"],
  ["EACCES", "permission is denied"],
  ["EROFS", "the disk is read-only"],
])("%s at each write of a save keeps the old scene, and says why", async (code, cause) => {
  const [folder, disk] = [temporaryProject(manyNodes()), faultyDisk()];
  talkTo((await startPlinth(folder, undefined, { env: disk.env })).url);
  const { editor, change } = await openHills();
  for (let write = 0; write < 5; write++) {
    const before = await whatOpens(folder);
    await change();
    disk.set(code, write);
    await expect(editor.run("scene.save")).rejects.toThrow(cause);
    expect([await whatOpens(folder), editor.tab.dirty]).toEqual([before, true]);
    expect(editor.tab.saveError).toContain(cause);
    disk.set();
    await editor.run("scene.save");
    expect([await whatOpens(folder), editor.tab.dirty]).toEqual([editor.tab.text(), false]);
  }
  expect(filesIn(folder).filter((path) => path.endsWith(".tmp"))).toEqual([]);
});

test("a vanished project fails a save until it is back, and vanished folders inside it are made again", async () => {
  const [folder, away] = [temporaryProject(manyNodes()), temporaryFolder()];
  talkTo((await startPlinth(folder)).url);
  const { editor, change } = await openHills();
  const before = await whatOpens(folder);
  await change();
  renameSync(folder, join(away, "project"));
  await expect(editor.run("scene.save")).rejects.toThrow(`The project folder ${folder} is gone`);
  expect([await whatOpens(join(away, "project")), editor.tab.dirty]).toEqual([before, true]);
  renameSync(join(away, "project"), folder);
  for (const name of ["scenes", "scene-data"]) renameSync(join(folder, name), join(away, name));
  await editor.run("scene.save");
  expect([await whatOpens(folder), editor.tab.dirty]).toEqual([editor.tab.text(), false]);
});
