// Real installs by npm, outside the checkout. They need the registry only for what npm's cache lacks.
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, realpathSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { toolScript } from "../scripts/processes.mjs";
import { openPage, waitForEditor } from "./support/browser.ts";
import { filesIn, MAIN_SCENE, temporaryFolder, temporaryProject, writeFiles } from "./support/cli.ts";
import { serveFiles } from "./support/file-server.ts";
import { commitCheckout, install, megabytesIn, output, packTarball, serveWith } from "./support/installs.ts";

const WAYS = [
  { name: "a tarball in a project", from: "tarball", global: false },
  { name: "a tarball, globally", from: "tarball", global: true },
  // Each install from git builds the package anew, and the global one is the harder of the two.
  ...(process.env.PLINTH_THOROUGH ? [{ name: "git in a project", from: "git", global: false }] : []),
  { name: "git, globally", from: "git", global: true },
];
const PATIENT = { timeout: 60_000 };
const FALLING = {
  nodes: [{ id: "crate", position: [0, 50, 0], components: { Shape: {}, RigidBody: {} } }],
};

let root = "";
let tarball = "";
const installs = new Map();

async function installAndBuild({ name, global }, source) {
  const folder = join(root, name);
  const command = await install(await source, folder, { global });
  await output(folder, command, "new", "level", "--template", "sample");
  await output(folder, command, "build", "level", "-o", "site");
  installs.set(name, { folder, command });
}

beforeAll(async () => {
  root = realpathSync(mkdtempSync(join(tmpdir(), "plinth-install-")));
  const sources = { tarball: packTarball(root), git: commitCheckout(root) };
  // All are left to end, so that none is still writing when the folder is removed.
  const results = await Promise.allSettled(WAYS.map((way) => installAndBuild(way, sources[way.from])));
  expect(results.flatMap(({ reason }) => reason?.message ?? [])).toEqual([]);
  tarball = await sources.tarball;
}, 600_000);

afterAll(() => rmSync(root, { recursive: true, force: true }));

test.each(WAYS)("the editor from $name opens a new project, and simulates it", async ({ name }) => {
  const { folder, command } = installs.get(name);
  await output(folder, command, "new", "blank", "--template", "blank");
  const url = await serveWith(command, join(folder, "blank"), temporaryFolder());
  const { page, errors } = await openPage(url, { viewport: { width: 640, height: 480 } });
  await waitForEditor(page);
  await page.evaluate((node) => window.plinth.run("node.add", node), FALLING.nodes[0]);
  await page.evaluate(() => window.plinth.run("simulate.start"));
  await expect
    .poll(() => page.evaluate(() => window.plinth.worldMatrix("crate")[13]), PATIENT)
    .toBeLessThan(50);
  expect(errors).toEqual([]);
});

test("every install builds the sample to the same bytes, and they play", async () => {
  const sites = WAYS.map(({ name }) => join(installs.get(name).folder, "site"));
  const hashOf = (file) => createHash("sha256").update(readFileSync(file)).digest("hex");
  const [first, ...others] = sites.map((site) =>
    filesIn(site).map((path) => [path, hashOf(join(site, path))]),
  );
  expect(others).toEqual(WAYS.slice(1).map(() => first));

  const { url } = await serveFiles(sites[0]);
  const { page, errors } = await openPage(url, { viewport: { width: 160, height: 120 } });
  await page.locator("body[data-state=playing]").waitFor({ state: "attached", ...PATIENT });
  expect(errors).toEqual([]);
});

test("an installed command line steps physics, and answers over MCP", async () => {
  const { folder, command } = installs.get("a tarball in a project");
  const project = temporaryProject(FALLING);
  const poses = await output(
    folder,
    command,
    "simulate",
    join(project, MAIN_SCENE),
    "--steps",
    "60",
    "--json",
  );
  expect(JSON.parse(poses).crate.position[1]).toBeCloseTo(50 - 9.81 / 2, 0);

  const client = new Client({ name: "test", version: "1" });
  onTestFinished(() => client.close());
  await client.connect(new StdioClientTransport({ command, args: ["mcp", project] }));
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain("node_add");
});

test("a project imports every export, with its types", async () => {
  const { folder } = installs.get("a tarball in a project");
  const imports = `import { openProject } from "plinth-editor";
    import { addMode } from "plinth-editor/editor";
    import { loadLevel } from "plinth-editor/runtime";
    import plugin from "plinth-editor/vite";\n`;
  const compilerOptions = { module: "nodenext", strict: true, noEmit: true, skipLibCheck: true };
  writeFiles(folder, {
    "use.js": `${imports} console.log([openProject, addMode, loadLevel, plugin].map((one) => typeof one).join());`,
    // A type that was lost would be `any`, which leaves nothing for these lines to expect.
    "use.ts": `${imports}
      export { default as project } from "virtual:plinth";
      // @ts-expect-error
      export const dirty: number = (await openProject(".")).dirty;
      // @ts-expect-error
      export const root: number = ({} as Awaited<ReturnType<typeof loadLevel>>).root;`,
    "tsconfig.json": JSON.stringify({ compilerOptions, files: ["use.ts"] }),
  });
  expect(await output(folder, process.execPath, "use.js")).toBe("function,function,function,function\n");
  expect(await output(folder, process.execPath, toolScript("typescript", "tsc"))).toBe("");
});

test("the tarball and the installs keep within their sizes", () => {
  expect(statSync(tarball).size / 1e6).toBeLessThan(13);
  for (const { name, global } of WAYS)
    expect(megabytesIn(join(installs.get(name).folder, global ? "lib" : "node_modules")), name).toBeLessThan(
      100,
    );
});
