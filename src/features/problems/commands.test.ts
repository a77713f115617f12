import fc from "fast-check";
import { expect, it, onTestFinished, vi } from "vitest";
import { box, MAIN_SCENE, openEditor } from "../../../test/support/editor-driver.ts";
import { CRATE } from "../../../test/support/panels.ts";
import { patrolPlugin } from "../../../test/support/patrol.ts";
import { png, sprite } from "../../../test/support/sprites.ts";
import { checks } from "../../editor/index.ts";
import { checkWholeProject } from "./commands.ts";
import { liveProblems } from "./live-problems.ts";

const holding = (id, components) => ({ id, components });
const painted = (id, res) => holding(id, { Shape: { material: { res } } });
const placed = (id, path, more) => ({ id, instance: { path }, ...more });
const FILES = { "kit/crate.glb": CRATE, "art/hero.png": png(["r"]), "bad.png": "no", "bad.glb": "no" };

const open = (project) => openEditor({ files: FILES, plugins: [patrolPlugin], ...project });
const brief = (problems) =>
  problems.map((one) => `${one.severity} ${one.check} ${one.node ?? one.resource ?? one.path}`);
const found = async (driver) => brief(await driver.run("problems.list"));
const withCheck = (check) => ({ id: "mine", activate: (context) => context.add(checks, check) });

it.each([
  ["error resource-reference a", [painted("a", "gone")], "Clear the reference"],
  [
    "error resource-reference a",
    [holding("a", { Shape: { material: { path: "x.material.json" } } })],
    "Clear the reference",
  ],
  [
    "error node-reference a",
    [holding("a", { Patrol: { friends: [{ who: { node: "gone" } }] } })],
    "Clear the reference",
  ],
  ["error asset-reference a", [sprite("a", "hero.png")], "Use art/hero.png"],
  ["error asset-reference a", [sprite("a", "bad.png")], "Clear the reference"],
  ["error broken-instance a", [placed("a", "crate.glb")], "Use kit/crate.glb"],
  ["error broken-instance a", [placed("a", "bad.glb")], "Delete the node"],
  [
    "error lost-parent a",
    [placed("b", "kit/crate.glb"), { id: "a", parent: "b/gone" }],
    "Attach to the instance",
  ],
  [
    "warning orphaned-override a",
    [placed("a", "kit/crate.glb", { overrides: { gone: { hidden: true } } })],
    "Remove the override",
  ],
  ["warning value-misfit a", [holding("a", { PointLight: { range: -1 } })], "Reset to the default"],
  ["warning value-misfit a", [holding("a", { Patrol: { target: 3 } })], "Reset to the default"],
  ["warning unknown-field a", [holding("a", { Shape: { sise: 2 } })], "Remove the value"],
  ["warning unknown-component a", [holding("a", { Guard: { radius: 2 } })], "Remove Guard"],
  [
    "warning duplicate-singleton a",
    ["b", "a"].map((id) => holding(id, { AudioListener: {} })),
    "Remove this AudioListener",
  ],
  [
    "warning duplicate-flag a",
    ["b", "a"].map((id) => holding(id, { Camera: { active: true } })),
    "Turn it off here",
  ],
  ["warning zero-scale a", [box("a", [0, 0, 0], { scale: [2, 0, 1] })], "Set the zeros to 1"],
  ["warning value-misfit red", [], "Reset to the default", [{ id: "red", type: "Material", color: 3 }]],
])("finds %s, and fixes it in one undo step", async (expected, nodes, fix, resources = []) => {
  const driver = await open({ nodes, resources });
  const before = driver.text();
  expect(await found(driver)).toEqual([expected]);
  expect(driver.text()).toBe(before);
  await driver.run("problems.fix", { check: expected.split(" ")[1], fix });
  expect([await found(driver), driver.history.length]).toEqual([[], 1]);
  await driver.run("edit.undo");
  expect([await found(driver), driver.text()]).toEqual([[expected], before]);
});

it("fixes all of a kind as one step, also several in one field, and refuses a fix that no longer applies", async () => {
  const friends = ["x", "b", "y"].map((node) => ({ who: { node } }));
  const nodes = [
    holding("a", { Patrol: { friends } }),
    holding("b", { Patrol: { target: { node: "z" } } }),
    painted("c", "gone"),
  ];
  const driver = await open({ nodes });
  const args = { check: "node-reference", fix: "Clear the reference" };
  await driver.run("problems.fix", args);
  expect(driver.node("a").components.Patrol.friends.map(({ who }) => who)).toEqual([
    null,
    { node: "b" },
    null,
  ]);
  expect(driver.history).toEqual(["Clear the reference (3 problems)"]);
  expect(await found(driver)).toEqual(["error resource-reference c"]);
  await expect(driver.run("problems.fix", args)).rejects.toThrow("No such problem");
});

it("blames only the instance for what lies inside one that is missing, and notices the file coming back", async () => {
  const nodes = [
    placed("a", "new.glb", { overrides: { x: { hidden: true } } }),
    holding("b", { Patrol: { target: { node: "a/x" } } }),
    sprite("c", "new.png"),
  ];
  const driver = await open({ nodes });
  expect(await found(driver)).toEqual(["error broken-instance a", "error asset-reference c"]);
  await driver.disk.write("new.glb", CRATE, "any");
  await driver.disk.write("new.png", png(["g"]), "any");
  await driver.editor.project.refresh();
  expect(await found(driver)).toEqual(["error node-reference b", "warning orphaned-override a"]);
});

it("finds missing scenes in the manifest, and fixes them", async () => {
  const manifest = JSON.stringify({
    plinth: 1,
    entry: "gone.scene.json",
    scenes: [MAIN_SCENE, "lost.scene.json"],
  });
  const driver = await open({ files: { "plinth.json": manifest } });
  expect(await found(driver)).toEqual(Array(2).fill("error project-settings plinth.json"));
  for (const fix of [`Use ${MAIN_SCENE}`, "Take it off the list"])
    await driver.run("problems.fix", { check: "project-settings", fix });
  expect(await found(driver)).toEqual([]);
  expect(driver.editor.project.manifest).toMatchObject({ entry: MAIN_SCENE, scenes: [MAIN_SCENE] });
});

it("follows plugins that come and go, and reports a check that throws", async () => {
  const driver = await open({ nodes: [holding("a", { Patrol: {} })] });
  const { registry } = driver.editor;
  expect(await found(driver)).toEqual([]);
  registry.deactivate("patrol");
  registry.activate(withCheck({ id: "bad", node: (_, { report }) => report({ message: {} }) }));
  expect(await found(driver)).toEqual(["error bad a", "warning unknown-component a"]);
  registry.deactivate("mine");
  registry.activate(patrolPlugin);
  expect(await found(driver)).toEqual([]);
});

it("checks nothing while a scene opens or a drag lasts, and afterwards only what an edit touched", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const seen = [];
  const crowd = Array.from({ length: 6000 }, (_, index) => painted(`n${index}`, "red"));
  const driver = await open({
    nodes: [...crowd, holding("guard", { Patrol: { target: { node: "n7" } } })],
    resources: [{ id: "red", type: "Material" }],
    plugins: [patrolPlugin, withCheck({ id: "spy", node: ({ id }) => void seen.push(id) })],
  });
  const checked = () => {
    vi.advanceTimersByTime(60_000);
    return seen.splice(0).sort();
  };
  const problems = driver.editor.service(liveProblems);
  expect([seen, problems.scanning.value]).toEqual([[], true]);
  expect(checked()).toHaveLength(6001);
  expect([vi.getTimerCount(), problems.scanning.value]).toEqual([0, false]);

  const drag = driver.editor.beginEdit("Move");
  drag.set("n1", "position.x", 1);
  expect(checked()).toEqual([]);
  drag.commit();
  await driver.run("resource.set", { id: "red", path: "color", value: "#ff0000" });
  expect(checked()).toEqual(["n1"]);
  await driver.run("node.delete", { ids: ["n7"] });
  expect([checked(), brief(problems.all), problems.countOf("error")]).toEqual([
    ["guard"],
    ["error node-reference guard"],
    1,
  ]);
});

it("agrees with a check from scratch after any edits", async () => {
  const id = fc.constantFrom("a", "b", "c", "d");
  const set = (path, value) =>
    fc.tuple(fc.constant("node.set"), fc.record({ ids: fc.tuple(id), path: fc.constant(path), value }));
  const step = fc.oneof(
    set(
      "components.Patrol",
      id.map((node) => ({ target: { node } })),
    ),
    set("components.AudioListener", fc.constantFrom({}, null)),
    set(
      "components.Shape",
      id.map((res) => ({ material: { res } })),
    ),
    set("parent", fc.option(id)),
    id.map((one) => ["node.add", { id: one }]),
    id.map((one) => ["node.delete", { ids: [one] }]),
    id.map((one) => ["resource.add", { id: one, type: "Material" }]),
    fc.constantFrom(["edit.undo"], ["edit.redo"]),
  );
  const agrees = async (steps) => {
    const driver = await open({
      files: {},
      nodes: ["a", "b", "c"].map((one) => holding(one, { AudioListener: {} })),
    });
    for (const [command, args] of steps) {
      // Some steps make no sense in the state that they meet, and are refused.
      await driver.run(command, args).catch(() => undefined);
      const live = await found(driver);
      await driver.run("scene.save");
      expect(live.sort()).toEqual(brief(await checkWholeProject(driver.editor)).sort());
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 15, maxLength: 25 }), agrees), {
    seed: 1,
    numRuns: 60,
  });
});
