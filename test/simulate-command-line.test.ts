import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ROOT, toolScript } from "../scripts/processes.mjs";
import { MAIN_SCENE, plinth, temporaryFolder, temporaryProject, writeFiles } from "./support/cli.ts";
import { expectClose } from "./support/editor-driver.ts";
import { crate, FLOOR, scriptText } from "./support/runs.ts";

const [, EXAMPLE] = /```ts\n(.+?)```/s.exec(readFileSync(join(ROOT, "docs/scripts.md"), "utf8"));

const simulate = (folder, ...flags) => plinth(["simulate", join(folder, MAIN_SCENE), ...flags]);
const sceneOf = (folder) => readFileSync(join(folder, MAIN_SCENE), "utf8");
const withScript = (...lines) =>
  temporaryProject({
    nodes: [FLOOR, crate("a", [0, 3, 0], { components: { Probe: {} } })],
    files: { "scripts/probe.ts": scriptText("Probe", ...lines) },
  });

describe("plinth simulate", () => {
  it("prints each body in world space, and saves only with --keep", () => {
    const shelf = { id: "shelf", position: [5, 4, 0], rotation: [0, 90, 0] };
    const folder = temporaryProject({ nodes: [FLOOR, shelf, crate("a", [1, 0, 0], { parent: "shelf" })] });
    const before = sceneOf(folder);
    const { status, stdout, stderr } = simulate(folder, "--steps", "200", "--json");
    expect([status, stderr, sceneOf(folder)]).toEqual([0, "", before]);
    const { a, ...others } = JSON.parse(stdout);
    expectClose([...a.position, ...a.rotation], [5, 0, -1, 0, 90, 0], 1);
    expect(others).toEqual({});
    expect(simulate(folder, "--steps", "200", "--keep").stdout).toBe(
      `a\t${a.position.join(" ")}\t${a.rotation.join(" ")}\n`,
    );
    expectClose(JSON.parse(sceneOf(folder)).nodes.find(({ id }) => id === "a").position, [1, -4, 0], 1);
  });

  it("gives the same numbers twice, with scripts that spawn, log and use chance", () => {
    const folder = withScript(
      "ready({ world }) {",
      'console.log("hello"); setInterval(() => {}, 1000);',
      "world.every(0.2, () => world.spawn({ components: { Shape: {}, RigidBody: {} } }, { position: [Math.random(), 6, world.random()] }));",
      "},",
    );
    const [first, second] = [1, 2].map(() => simulate(folder, "--steps", "120", "--json"));
    expect(Object.keys(JSON.parse(first.stdout))).toHaveLength(11);
    expect(first).toEqual({ status: 0, stdout: second.stdout, stderr: "info: scripts/probe.ts:5: hello\n" });
  });

  it.each([
    ['process() { throw new Error("no fuel"); },', 'scripts/probe.ts:4: Probe.process on "a": no fuel'],
    [
      'ready(self) { self.world.after(0, async () => { throw new Error("no fuel"); }); },',
      "scripts/probe.ts:4: no fuel",
    ],
    ["process() { for (;;); },", 'Probe.process on "a" in scripts/probe.ts ran for over 2 seconds'],
    ["process( {{", "scripts/probe.ts:4"],
  ])("fails with no stack and keeps nothing for %s", (line, message) => {
    const folder = withScript(line);
    const before = sceneOf(folder);
    const { status, stdout, stderr } = simulate(folder, "--steps", "10", "--keep");
    expect([status, stdout, sceneOf(folder)]).toEqual([1, "", before]);
    expect(stderr).toContain(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  });

  it("keeps nothing if a model is missing, as it may have been the floor", () => {
    const folder = temporaryProject({
      nodes: [{ id: "floor", instance: { path: "assets/floor.glb" } }, crate("a", [0, 3, 0])],
    });
    const before = sceneOf(folder);
    const { status, stderr } = simulate(folder, "--steps", "10", "--keep");
    expect([status, sceneOf(folder)]).toEqual([1, before]);
    expect(stderr).toMatch(/assets\/floor.glb.+Nothing was kept/s);
  });

  it("runs no script with --safe", () => {
    const { status, stdout } = simulate(
      withScript('ready() { throw new Error("ran"); },'),
      "--steps",
      "0",
      "--json",
      "--safe",
    );
    expect([status, JSON.parse(stdout)]).toEqual([0, { a: { position: [0, 3, 0], rotation: [0, 0, 0] } }]);
  });

  it("explains bad arguments", () => {
    const folder = temporaryProject();
    const failure = (status, text) => ({ status, stdout: "", stderr: expect.stringContaining(text) });
    expect(simulate(folder)).toEqual(failure(2, "--steps"));
    expect(simulate(folder, "--steps", "1.5")).toEqual(failure(2, "a whole number"));
    expect(simulate(join(folder, "none"), "--steps", "1")).toEqual(failure(1, "does not exist"));
  });
});

describe("the example in the manual", () => {
  it("opens its door", () => {
    const door = crate("door", [0, 1, 0], {
      components: { RigidBody: { type: "kinematic" }, SlidingDoor: {} },
    });
    const opener = scriptText(
      "Opener",
      'ready: ({ world }) => world.after(0.25, () => world.emit("open-doors")),',
    );
    const folder = temporaryProject({
      nodes: [door, { id: "opener", components: { Opener: {} } }],
      files: { "scripts/sliding-door.ts": EXAMPLE, "scripts/opener.ts": opener },
    });
    const { stdout, stderr } = simulate(folder, "--steps", "60", "--json");
    expectClose(JSON.parse(stdout).door.position, [0, 3, 0]);
    expect(stderr).toContain("door is open");
  });

  it("passes tsc in a new project, as a new script does, and misspelt members don't", () => {
    const folder = join(temporaryFolder(), "game");
    plinth(["new", folder]);
    writeFiles(folder, {
      "make.mjs": 'export default (plinth) => plinth.run("script.new", { name: "Spinner" });',
      "scripts/sliding-door.ts": EXAMPLE,
    });
    expect(plinth(["run", folder, "make.mjs"]).status).toBe(0);
    const check = () =>
      spawnSync(process.execPath, [toolScript("typescript", "tsc")], { cwd: folder, encoding: "utf8" });
    expect(check()).toMatchObject({ status: 0, stdout: "" });
    const misspelt = {
      "fields.lift": "fields.lfit",
      "position.y +": "position.yy +",
      "state.isOpen)": "state.isOpne)",
      "world.emit": "world.emti",
    };
    writeFiles(folder, {
      "scripts/sliding-door.ts": Object.entries(misspelt).reduce(
        (text, pair) => text.replace(...pair),
        EXAMPLE,
      ),
    });
    expect(check().stdout.match(/(?<=Property ')\w+/g)).toEqual(["yy", "lfit", "isOpne", "emti"]);
  });
});
