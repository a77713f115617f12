import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MAIN_SCENE, plinth, temporaryFolder, temporaryProject, writeFiles } from "./support/cli.ts";

const read = (...parts) => readFileSync(join(...parts), "utf8");
const IDENTITY = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
const git = (cwd, ...args) => spawnSync("git", [...IDENTITY, ...args], { cwd, encoding: "utf8" });

function sceneText(nodes) {
  const lines = nodes.toSorted((a, b) => (a.id < b.id ? -1 : 1)).map((node) => `    ${JSON.stringify(node)}`);
  return `{\n  "plinth": 1,\n  "nodes": [\n${lines.join(",\n")}\n  ]\n}\n`;
}

/** Commits a door as it was, then as each of two branches has it, and merges them. */
function mergeBranches(folder, ours, theirs) {
  const commit = (keys) => {
    writeFiles(folder, { [MAIN_SCENE]: sceneText([{ id: "d", name: "Door", order: "a0", ...keys }]) });
    git(folder, "add", "--all");
    git(folder, "commit", "--message", "Edit");
  };
  commit({});
  git(folder, "checkout", "-B", "theirs");
  commit(theirs);
  git(folder, "checkout", "-B", "ours", "HEAD~1");
  commit(ours);
  return git(folder, "merge", "--no-edit", "theirs");
}

test("git merges two fields of one node in a new project, and in a clone that is set up", () => {
  const parent = temporaryFolder();
  const [folder, clone] = [join(parent, "it's 100% new"), join(parent, "clone")];
  plinth(["new", folder]);
  expect(mergeBranches(folder, { position: [1, 0, 0] }, { hidden: true }).status).toBe(0);
  expect(JSON.parse(read(folder, MAIN_SCENE)).nodes).toMatchObject([{ position: [1, 0, 0], hidden: true }]);

  git(parent, "clone", folder, clone);
  expect(plinth(["setup-git", clone]).status).toBe(0);
  expect(git(clone, "status", "--porcelain").stdout).toBe("");
  const { status, stdout } = mergeBranches(clone, { position: [1, 0, 0] }, { position: [2, 0, 0] });
  expect(status).toBe(1);
  expect(stdout).toContain('conflict: node "Door" (d): position is [1,0,0] in ours, and [2,0,0] in theirs.');
  expect(JSON.parse(plinth(["check", clone, "--json"]).stdout)).toMatchObject([
    { severity: "error", check: "merge-conflict", path: MAIN_SCENE, line: 4, node: "d" },
  ]);
});

test("merge takes an empty base, and leaves ours alone if a version can't be read", () => {
  const ours = sceneText([{ id: "a" }]);
  const cwd = temporaryFolder({
    empty: "",
    ours,
    theirs: sceneText([{ id: "b" }]),
    cut: ours.slice(0, 40),
    other: "{}",
  });
  for (const [name, cause] of [
    ["cut", "theirs (cut):4: not valid JSON"],
    ["other", "is not a scene"],
    ["absent", "absent"],
  ]) {
    const { status, stderr } = plinth(["merge", "empty", "ours", name], { cwd });
    expect([status, stderr, read(cwd, "ours")]).toEqual([1, expect.stringContaining(cause), ours]);
  }
  expect(plinth(["merge", "empty", "ours", "theirs"], { cwd })).toEqual({
    status: 0,
    stdout: "",
    stderr: "",
  });
  expect(JSON.parse(read(cwd, "ours")).nodes.map(({ id }) => id)).toEqual(["a", "b"]);
});

test("two branches that each add three nodes to 500 usually merge with plain git", () => {
  const nodes = (seed, length) =>
    Array.from({ length }, (_, n) => ({
      id: createHash("md5").update(`${seed} ${n}`).digest("hex").slice(0, 12),
    }));
  const base = nodes("base", 500);
  const cwd = temporaryFolder({ base: sceneText(base) });
  const isClean = (_, round) => {
    for (const side of ["ours", "theirs"])
      writeFiles(cwd, { [side]: sceneText([...base, ...nodes(side + round, 3)]) });
    return git(cwd, "merge-file", "ours", "base", "theirs").status === 0;
  };
  // Nine pairs of additions, each with one chance in about 250 of sharing a gap.
  expect(Array.from({ length: 50 }, isClean).filter(Boolean).length).toBeGreaterThanOrEqual(45);
});

test("fmt rewrites files as the writer would, once, and spares what it would lose or can't read", () => {
  const files = {
    "red.material.json": '\uFEFF{"roughness":0.3,\r\n"plinth":1,}',
    "noted.scene.json": '{"plinth":1, // why\n"nodes":[]}',
    "broken.scene.json": '{"plinth":1,\n"nodes":[{"id":"a","parent":"gone"}]}',
    "data.json": "[1,   2]",
  };
  const folder = temporaryProject({ nodes: [{ scale: [1, 1, 1], id: "b" }, { id: "a" }], files });
  const changed = ["plinth.json", "red.material.json", MAIN_SCENE];
  const checked = plinth(["fmt", folder, "--check", "--json"]);
  expect([checked.status, JSON.parse(checked.stdout), read(folder, "red.material.json")]).toEqual([
    1,
    { changed, errors: [{ path: "broken.scene.json", message: expect.stringContaining("json:2: node") }] },
    files["red.material.json"],
  ]);

  const { stdout, stderr } = plinth(["fmt", folder]);
  expect([stdout, stderr]).toEqual([
    `${changed.join("\n")}\n`,
    expect.stringContaining("noted.scene.json:1"),
  ]);
  expect(read(folder, MAIN_SCENE)).toContain(
    '[\n    {"id":"a","order":"a1"},\n    {"id":"b","order":"a0"}\n  ]',
  );
  expect(read(folder, "red.material.json")).toBe(
    '{\n  "plinth": 1,\n  "type": "Material",\n  "roughness": 0.3\n}\n',
  );
  for (const name of Object.keys(files).slice(1)) expect(read(folder, name)).toBe(files[name]);
  expect(plinth(["fmt", folder]).stdout).toBe("");
});

test("a new project needs no formatting", () => {
  const folder = join(temporaryFolder(), "game");
  plinth(["new", folder, "--template", "sample"]);
  expect(plinth(["fmt", folder, "--check"])).toEqual({ status: 0, stdout: "", stderr: "" });
});
