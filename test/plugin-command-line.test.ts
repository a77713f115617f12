import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { filesIn, MAIN_SCENE, plinth, temporaryFolder, temporaryProject } from "./support/cli.ts";
import { answering, pluginFiles } from "./support/plugins.ts";

const script = (body) =>
  join(temporaryFolder({ "s.mjs": `export default async (plinth) => { ${body} };` }), "s.mjs");
const ask = (folder, command, ...flags) =>
  plinth(["run", folder, script(`console.log(await plinth.run("${command}"));`), ...flags]);

it("scaffolds a plugin whose component and command load with no browser", () => {
  const folder = temporaryProject();
  expect(plinth(["plugin", "new", folder, "traps"])).toMatchObject({
    status: 0,
    stdout: "plugins/traps/runtime.ts\nplugins/traps/commands.ts\nplugins/traps/editor.tsx\n",
  });
  const body = `
    const id = await plinth.run("traps.add", { radius: 3 });
    console.log(JSON.stringify(plinth.node(id).components));
    await plinth.run("node.set", { ids: [id], path: "components.TrapsMarker.radius", value: -1 });`;
  const { stdout, stderr } = plinth(["run", folder, script(body)]);
  expect(JSON.parse(stdout)).toEqual({ TrapsMarker: { radius: 3, note: "" } });
  expect(stderr).toContain("TrapsMarker.radius");
});

it("refuses to scaffold over a plugin or a mode, or under a name that is no plain word", () => {
  const folder = temporaryProject({ files: { "plugins/Traps/notes.txt": "mine" } });
  const before = filesIn(folder);
  const attempt = (name) => plinth(["plugin", "new", folder, name]);
  expect(attempt("traps")).toMatchObject({ status: 1, stderr: expect.stringContaining("already exists") });
  expect(attempt("select")).toMatchObject({ status: 1, stderr: expect.stringContaining("would replace") });
  for (const name of ["../up", 'a"b', "2d", ""]) expect(attempt(name).status).toBe(2);
  expect(filesIn(folder)).toEqual(before);
});

it("gives `plinth import` a plugin's importer, and `plinth export` its geometry", () => {
  const folder = temporaryProject({
    nodes: [{ id: "a", name: "Ring", components: { Ring: {} } }],
    files: {
      "plugins/kit/runtime.ts": `
        import { componentTypes, defineComponent, defineMeshSource, importers, meshSources } from "plinth-editor";
        import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
        const Ring = defineComponent({ name: "Ring", fields: {} });
        const parts = [{ geometry: new RoundedBoxGeometry(2, 2, 2), material: null }];
        const convert = (_, bytes) => ({ suffix: ".txt", content: new TextDecoder().decode(bytes).toUpperCase() });
        export default { activate(context) {
          context.add(componentTypes, Ring);
          context.add(meshSources, defineMeshSource(Ring, () => parts));
          context.add(importers, { id: "shout", suffixes: [".shout"], convert });
        } };`,
    },
  });
  const outside = temporaryFolder({ "Hello.SHOUT": "hello" });
  expect(plinth(["import", folder, join(outside, "Hello.SHOUT"), "--safe"]).status).toBe(1);
  expect(plinth(["import", folder, join(outside, "Hello.SHOUT")]).stdout).toBe("assets/Hello.txt\n");
  expect(readFileSync(join(folder, "assets/Hello.txt"), "utf8")).toBe("HELLO");

  const output = join(outside, "out.glb");
  expect(plinth(["export", join(folder, MAIN_SCENE), "-o", output]).status).toBe(0);
  expect(readFileSync(output, "latin1")).toContain('"max":[1,1,1]');
});

it("runs none of the project's code with --safe", () => {
  const folder = temporaryProject({
    files: pluginFiles("mark", {
      "runtime.ts": 'process.getBuiltinModule("fs").writeFileSync(process.env.MARK, "");',
    }),
  });
  const env = { ...process.env, MARK: join(folder, "ran") };
  const run = (...flags) => plinth(["run", folder, script(""), ...flags], { env });
  expect([run("--safe").status, existsSync(env.MARK)]).toEqual([0, false]);
  expect([run().status, existsSync(env.MARK)]).toEqual([0, true]);
});

it("loads plugins in the order that they require, and lets a later one override", () => {
  const folder = temporaryProject({
    files: {
      "plugins/a/commands.ts": `import * as plinth from "plinth-editor";
        export default { requires: ["z"], activate(context) { ${answering("who", '"a"')} } };`,
      ...pluginFiles("z", { "commands.ts": answering("who", '"z"') }),
    },
  });
  expect(ask(folder, "who")).toMatchObject({ stdout: "a\n", stderr: "" });
});

it.each([
  ["export const x = 1;", "plugins/bad/runtime.ts must end with: export default definePlugin"],
  [
    'import { comands } from "plinth-editor";\nexport default { activate: (c) => c.add(comands) };',
    'runtime.ts:2: "plinth-editor" has no export "comands"',
  ],
  ['import { panels } from "plinth-editor/editor"; console.log(panels);', "only editor.tsx may import it"],
  ['import "./gone";', 'runtime.ts:1: Could not resolve "./gone"'],
  ["export default { async activate() {} };", "must not be async"],
  ['export default { requires: ["nobody"], activate() {} };', 'It needs "nobody"'],
])("warns of a bad plugin and goes on with the others: %s", (source, message) => {
  const folder = temporaryProject({
    files: {
      "plugins/bad/runtime.ts": source,
      ...pluginFiles("good", { "commands.ts": answering("ask", 7) }),
    },
  });
  expect(ask(folder, "ask")).toMatchObject({
    status: 0,
    stdout: "7\n",
    stderr: expect.stringContaining(message),
  });
});

it.each([
  [["kit-absent"], 'Run "npm install kit-absent"'],
  [["../elsewhere"], "not an npm package's name"],
  [{ own: "data" }, '"plugins" is ignored'],
])("still opens a project whose manifest has the plugins %j", (plugins, message) => {
  const folder = temporaryProject({ files: { "plinth.json": JSON.stringify({ plinth: 1, plugins }) } });
  expect(plinth(["run", folder, script("")])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining(message),
  });
});
