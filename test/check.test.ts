import { expect, test } from "vitest";
import { filesIn, plinth, temporaryFolder, temporaryProject } from "./support/cli.ts";

const scene = (...nodes) => JSON.stringify({ plinth: 1, nodes });

test.each(["blank", "sample"])("the %s template has no problems", (template) => {
  expect(plinth(["check", temporaryProject({ template })])).toEqual({
    status: 0,
    stdout: "No problems.\n",
    stderr: "",
  });
});

test("warnings alone pass", () => {
  const { status, stdout } = plinth([
    "check",
    temporaryProject({ nodes: [{ id: "a", components: { Guard: {} } }] }),
  ]);
  expect([status, stdout]).toEqual([
    0,
    'warning: scenes/main.scene.json:1: node "a": No plugin declares the component "Guard". Its values are kept. [unknown-component]\n0 errors, 1 warning.\n',
  ]);
});

test("a node with a name is called by it, beside its id", () => {
  const folder = temporaryProject({
    nodes: [{ id: "3fa9", name: 'The "Gate"', instance: { path: "gone.glb" } }],
  });
  expect(plinth(["check", folder]).stdout).toContain(':1: node "The \\"Gate\\"" (3fa9): gone.glb is missing');
  expect(JSON.parse(plinth(["check", folder, "--json"]).stdout)).toMatchObject([
    { node: "3fa9", nodeName: 'The "Gate"' },
  ]);
});

test("a broken reference or an unreadable file anywhere is an error, and nothing is written", () => {
  const files = {
    "b.scene.json": scene({ id: "wall", instance: { path: "gone.glb" } }),
    "c.scene.json": '{"plinth": 1, "nodes": [',
    "d.glb": "not a model",
    "e.material.json": "{",
    "f.json": "{ someone else's",
  };
  const folder = temporaryProject({ files });
  const before = filesIn(folder);
  const { status, stdout, stderr } = plinth(["check", folder, "--json"]);
  expect(JSON.parse(stdout)).toMatchObject([
    { severity: "error", check: "broken-instance", path: "b.scene.json", node: "wall" },
    ...["c.scene.json", "d.glb", "e.material.json"].map((path) => ({
      severity: "error",
      check: "unreadable-file",
      path,
    })),
  ]);
  expect([status, stderr, filesIn(folder)]).toEqual([1, "", before]);
});

test("a project's plugins add checks and can fail, and --safe runs neither", () => {
  const files = {
    "plugins/names/commands.ts": `import { checks, definePlugin } from "plinth-editor";
      export default definePlugin({ activate: (context) => context.add(checks, {
        id: "unnamed",
        node(node, { report }) { if (!node.record.name) report({ severity: "warning", message: "It has no name." }); },
      }) });`,
    "plugins/broken/commands.ts": '\nthrow new Error("Boom");',
  };
  const folder = temporaryProject({ nodes: [{ id: "a" }], files });
  const { status, stdout } = plinth(["check", folder, "--json"]);
  expect(JSON.parse(stdout)).toMatchObject([
    { check: "plugin-failed", path: "plugins/broken/commands.ts", line: 2 },
    { check: "unnamed", node: "a" },
  ]);
  expect(status).toBe(1);
  expect(plinth(["check", folder, "--json", "--safe"])).toMatchObject({ status: 0, stdout: "[]\n" });
});

test("an unreadable manifest is a finding, and a folder without one is refused", () => {
  const broken = plinth(["check", temporaryFolder({ "plinth.json": "{" }), "--json"]);
  expect([broken.status, JSON.parse(broken.stdout)]).toMatchObject([1, [{ path: "plinth.json" }]]);
  expect(plinth(["check", temporaryFolder()])).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("plinth.json"),
  });
  expect(plinth(["check"]).status).toBe(2);
});

test("check looks inside resource files, and gives the place of what can't be read", () => {
  const inline = JSON.stringify({ id: "t", type: "Material", opacity: 5 });
  const folder = temporaryProject({
    files: {
      "a.material.json": `{"plinth": 1, "baseMap": {"texture": {"path": "gone.png"}}, "resources": [\n${inline}]}`,
      "b.scene.json": '{"plinth": 1, "nodes": [\n{"id": "a"},\n{"id": "b", "parent": "gone"}]}',
    },
  });
  expect(JSON.parse(plinth(["check", folder, "--json"]).stdout)).toEqual(
    expect.arrayContaining(
      [
        { severity: "error", path: "a.material.json", message: expect.stringContaining("gone.png") },
        { check: "value-misfit", path: "a.material.json", line: 2, resource: "t" },
        { check: "unreadable-file", path: "b.scene.json", line: 3, node: "b" },
      ].map((problem) => expect.objectContaining(problem)),
    ),
  );
  expect(plinth(["check", folder]).stdout).toContain('error: b.scene.json:3: node "b": its parent');
});
