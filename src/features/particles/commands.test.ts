import { expect, test } from "vitest";
import { expectUndoRedoAndReopenToAgree, openEditor } from "../../../test/support/editor-driver.ts";
import { exportProject } from "../../../test/support/exports.ts";
import { effect, emitter } from "../../../test/support/particles.ts";
import { readResourceFile, writeResourceFile } from "../../document/index.ts";
import { planOf, planOfNode } from "./plan.ts";
import { PRESET_NAMES, PRESETS } from "./presets.ts";

const FIRE = "assets/fire.particle-effect.json";
const textOf = async ({ disk }, path) => new TextDecoder().decode((await disk.read(path)).bytes);
const file = (tracks, settings) => JSON.stringify({ plinth: 1, ...effect(tracks, settings) });
const problemsOf = async (driver) => (await driver.run("problems.list")).map(({ message }) => message);

test("a preset is added as one step, with an inline effect that survives saving", async () => {
  const driver = await openEditor();
  const before = driver.text();
  const id = await driver.run("particles.add", { preset: "campfire", at: [1, 0, 2] });
  expect([driver.history, driver.selection, driver.worldPosition(id)]).toEqual([
    ["Add Campfire"],
    [id],
    [1, 0, 2],
  ]);
  expect(planOf(JSON.parse(driver.text()).resources[0]).effect).toEqual(PRESETS.campfire);
  expectUndoRedoAndReopenToAgree(driver, before);
});

test.each(PRESET_NAMES)("the %s preset's file reads back whole, and has no problem", async (preset) => {
  const driver = await openEditor({ nodes: [emitter("a", {}, { effect: { path: FIRE } })] });
  await driver.run("particles.create", { preset, path: FIRE });
  const { main } = readResourceFile(driver.editor.registry, await textOf(driver, FIRE), FIRE);
  expect([planOf(main).effect, await problemsOf(driver)]).toEqual([PRESETS[preset], []]);
});

test("a file has a line for each value of a track that is not the default, and keeps unknown ones", async () => {
  const { registry } = (await openEditor()).editor;
  const main = effect([{ drag: 2, future: [1], glow: 1, name: "Ash" }, {}], { loop: false });
  expect(writeResourceFile(registry, { main, inline: [] }).split("\n").slice(4, -2)).toEqual([
    '  "loop": false,',
    '  "tracks": [',
    "    {",
    '      "name": "Ash",',
    '      "drag": 2,',
    '      "future": [1]',
    "    },",
    "    {",
    "    }",
    "  ]",
  ]);
});

test("a new asset emits something, and is placed as a node that plays it", async () => {
  const driver = await openEditor();
  const path = await driver.run("asset.create", { type: "ParticleEffect", path: "assets/fire" });
  await driver.run("asset.place", { path });
  const { scene } = driver.tab;
  const [node] = scene.withComponent("Particles");
  planOfNode(scene, node);
  await driver.editor.idle();
  expect([path, node.label, planOfNode(scene, node).peak]).toEqual([FIRE, "fire", 30]);
  await expect(driver.run("particles.create", { path: "fire.json" })).rejects.toThrow(
    "must end in .particle-effect.json",
  );
});

test("problems name broken references, a wrong type, a late burst and too many particles", async () => {
  const flood = [{ clips: [{ length: 2, rate: 1e6 }] }];
  const using = (id, path) => emitter(id, {}, { effect: { path } });
  const driver = await openEditor({
    nodes: [using("a", "gone.particle-effect.json"), using("b", FIRE), using("c", "red.material.json")],
    resources: [
      effect([
        { name: "Ash", texture: { path: "ash.png" }, model: { path: "rock.glb" }, bursts: [{ start: 3 }] },
      ]),
    ],
    files: { [FIRE]: file(flood), "red.material.json": '{"plinth": 1}' },
  });
  const problems = (await problemsOf(driver)).join("\n");
  for (const part of [
    "gone.particle-effect.json is missing",
    "ash.png is missing",
    "rock.glb is missing",
    "red.material.json is a Material and not a ParticleEffect",
    '"Ash" has a clip or a burst after',
    `${FIRE}: It has 2,000,000 particles`,
  ])
    expect(problems).toContain(part);
});

test("an export keeps the node, and says that its particles are left out", async () => {
  const { warnings, node } = await exportProject(
    { nodes: [emitter("a")], resources: [effect([{}])] },
    "three",
  );
  expect([node("a") !== undefined, warnings]).toEqual([
    true,
    [expect.stringContaining("glTF has no particles")],
  ]);
});
