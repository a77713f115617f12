import { cpSync, existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { ROOT } from "../scripts/processes.mjs";
import { filesIn, MAIN_SCENE, plinth, temporaryFolder, temporaryProject, writeFiles } from "./support/cli.ts";
import { toGlb, triangle } from "./support/models.ts";
import { pluginFiles } from "./support/plugins.ts";

const contentsOf = (folder) =>
  Object.fromEntries(
    filesIn(folder).map((path) => [path, readFileSync(join(folder, path)).toString("base64")]),
  );
const BOX = { id: "box", components: { Shape: {} } };

test("the sample gives the same bytes from another folder, with or without a cache, as a site and as a zip", () => {
  const [first, second] = [0, 1].map(() => temporaryProject({ template: "sample" }));
  const out = temporaryFolder();
  const { status, stdout, stderr } = plinth(["build", first, "-o", join(out, "a"), "--zip"]);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/^(Cooking \d+ of \d+: \S+\n)+$/)]);
  expect(stdout).toMatch(/30\.5 kB {2}assets\/crate\.glb +scenes\/courtyard\.scene\.json: node "Crate 01"/);
  expect((stdout + stderr).match(/scene-data.*/g)).toEqual([
    expect.stringMatching(/^scene-data\/ \(29 files\) +scenes\/courtyard\.scene\.json: its data$/),
  ]);
  cpSync(join(first, ".plinth"), join(second, ".plinth"), { recursive: true });
  const report = JSON.parse(plinth(["build", second, "-o", join(out, "b"), "--zip", "--json"]).stdout);
  expect(report.assets.filter(({ reused }) => !reused).map(({ path }) => path)).toEqual(
    Array(6).fill(expect.stringMatching(/^scripts/)),
  );
  const { ".plinth-build": _list, ...site } = contentsOf(join(out, "a"));
  expect(contentsOf(join(out, "b"))).toMatchObject(site);
  expect(report.size).toBe(
    Object.keys(site).reduce((sum, path) => sum + statSync(join(out, "a", path)).size, 0),
  );
  expect(readFileSync(join(out, "a.zip")).equals(readFileSync(join(out, "b.zip")))).toBe(true);
  const zipped = Object.entries(unzipSync(readFileSync(join(out, "a.zip"))));
  expect(
    Object.fromEntries(zipped.map(([path, bytes]) => [path, Buffer.from(bytes).toString("base64")])),
  ).toEqual(site);
  const text = Object.values(site)
    .map((content) => Buffer.from(content, "base64").toString())
    .join();
  for (const word of [first, ROOT, "useState", "dockview", '"locked":true'])
    expect(text.includes(word), word).toBe(false);
});

test("a plugin's analyser brings files in, and a later build takes away only what an earlier one wrote", () => {
  const folder = temporaryProject({
    nodes: [{ id: "a", components: { Prop: { kind: "vase" } } }],
    files: {
      "props/vase.glb": toGlb(triangle()),
      ...pluginFiles("props", {
        "commands.ts": `console.log("Hello");
          context.add(plinth.analysers, { id: "props", type: "Prop", inValues: ({ kind }) => ["props/" + kind + ".glb"] });`,
      }),
    },
  });
  const out = temporaryFolder({ CNAME: "game.example" });
  const cook = () => JSON.parse(plinth(["cook", folder, "-o", out, "--json"]).stdout);
  const kinds = () =>
    filesIn(out)
      .map((path) => path.replace(/\/\w{20}/, "/*"))
      .sort();
  expect(
    cook()
      .assets.find(({ path }) => path === "props/vase.glb")
      .why.at(-1).via,
  ).toBe('node "a", the analyser "props"');
  expect(kinds()).toEqual([".plinth-build", "CNAME", "packages/*.glb", "packages/*.json", "registry.json"]);
  writeFiles(folder, { [MAIN_SCENE]: JSON.stringify({ plinth: 1, nodes: [BOX] }) });
  expect(cook().features).toEqual(["shapes"]);
  expect(kinds()).toEqual([".plinth-build", "CNAME", "packages/*.json", "registry.json"]);
});

test("a broken reference or script fails it, and nothing is written", () => {
  const folder = temporaryProject({ nodes: [{ id: "a", name: "Wall", instance: { path: "wall.glb" } }] });
  const build = () => plinth(["build", folder, "-o", join(folder, "out")]);
  expect(build()).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(
      /error: scenes\/main.scene.json: node "Wall" \(line 1\) needs wall.glb.*\n {2}reached by plinth.json/,
    ),
  });
  writeFiles(folder, { "wall.glb": toGlb(triangle()), "scripts/a.ts": "defineComponent(\n{{" });
  expect(build()).toMatchObject({ status: 1, stderr: expect.stringMatching(/^error: scripts\/a.ts:2/) });
  expect(existsSync(join(folder, "out"))).toBe(false);
});

test("it writes over nobody's files, and its folder is no part of the project", () => {
  const folder = temporaryProject({ nodes: [BOX] });
  const site = temporaryFolder({ "index.html": "Mine" });
  const before = contentsOf(site);
  for (const [output, message] of [
    [site, "index.html is not from a build"],
    [join(site, "index.html"), "index.html is a file. Choose an empty folder"],
    [folder, "is a project"],
    [join(folder, "scenes"), "holds files of the project"],
  ])
    expect(plinth(["build", folder, "-o", output])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(message),
    });
  expect(contentsOf(site)).toEqual(before);
  expect(plinth(["build", folder, "-o", join(folder, "site")]).status).toBe(0);
  writeFiles(folder, { "site/stray.scene.json": "{" });
  expect(plinth(["check", folder]).stdout).toBe("No problems.\n");
});
