import { expect, test } from "vitest";
import { box, expectUndoRedoAndReopenToAgree, openEditor } from "../../../test/support/editor-driver.ts";
import { patrolPlugin } from "../../../test/support/patrol.ts";
import { templateLoaders } from "../../project/index.ts";

const open = (nodes, more) => openEditor({ nodes, plugins: [patrolPlugin], ...more });
const stored = (driver, id) => driver.tab.scene.requireNode(id).record.components;
const patrol = (id, Patrol) => ({ id, components: { Patrol } });

test("adding a type switches every node in one step, and leaves alone those that have it", async () => {
  const driver = await open([
    box("a", [0, 0, 0], { components: { Shape: {}, AudioSource: {} } }),
    { id: "b", components: { PointLight: { range: 9 } } },
    { id: "c", components: { Camera: {} } },
  ]);
  const start = driver.text();
  await driver.run("component.add", { ids: ["a", "b", "c"], type: "PointLight" });
  expect(["a", "b", "c"].map((id) => stored(driver, id))).toEqual([
    { AudioSource: {}, PointLight: {} },
    { PointLight: { range: 9 } },
    { PointLight: {} },
  ]);
  await driver.run("component.remove", { ids: ["a", "b", "c"], type: "PointLight" });
  expect(driver.history).toEqual(["Switch 2 nodes to Point Light", "Remove Point Light from 3 nodes"]);
  expect(stored(driver, "b")).toEqual({});
  expectUndoRedoAndReopenToAgree(driver, start);
});

test.each([
  ["component.add", { type: "Lamp" }, 'No plugin declares a component "Lamp"'],
  ["component.add", { type: "Sprite" }, "It is for 2D scenes"],
  ["component.add", { type: "PointLight", values: { rang: 1 } }, 'PointLight has no "rang"'],
  [
    "component.add",
    { type: "PointLight", values: { range: -1 } },
    "PointLight.range must be a number from 0",
  ],
  ["component.remove", { type: "Camera" }, 'There is no component "Camera" on a'],
  ["component.remove", { type: "Transform" }, "can't be removed"],
  ["component.reset", { type: "Odd" }, 'No plugin declares a component "Odd"'],
  ["component.paste", { text: "{}" }, "the clipboard holds no component"],
  ["node.set", { path: "components.Patrol.stats.helth", value: 1 }, 'there is no "helth" in it'],
  ["node.set", { path: "components.Patrol.route.0", value: [0, 0, 0] }, 'there is no "0" in it'],
  ["node.set", { path: "components.Patrol.attack.type", value: "magic" }, 'one of "melee", "ranged"'],
])("%s refuses %j and changes nothing", async (command, args, message) => {
  const driver = await open([{ id: "a", components: { Shape: {}, Patrol: {}, Odd: { x: 1 } } }]);
  const start = driver.text();
  await expect(driver.run(command, { ids: ["a"], ...args })).rejects.toThrow(message);
  expect(driver.text()).toBe(start);
});

test("a singleton goes to the last node only, and never to a second", async () => {
  const driver = await open([{ id: "a" }, { id: "b" }]);
  await driver.run("component.add", { ids: ["a", "b"], type: "AudioListener" });
  await expect(driver.run("component.add", { ids: ["a"], type: "AudioListener" })).rejects.toThrow(
    '"b" has it',
  );
  await driver.run("component.copy", { ids: ["b"], type: "AudioListener" });
  await expect(driver.run("component.paste", { ids: ["a"] })).rejects.toThrow('"b" has it');
  await driver.run("component.paste", { ids: ["a", "b"] });
  expect([stored(driver, "a"), stored(driver, "b")]).toEqual([undefined, { AudioListener: {} }]);
});

test("paste and reset leave each node its identities and read-only fields", async () => {
  const driver = await open([
    patrol("a", { speed: 5, serial: 1, stats: { health: 3, badge: "a" } }),
    patrol("b", { serial: 2, senses: ["sight"], stats: { badge: "b" } }),
    { id: "c" },
  ]);
  await driver.run("component.copy", { ids: ["a"], type: "Patrol" });
  await driver.run("component.paste", { ids: ["b", "c"] });
  expect(stored(driver, "b").Patrol).toEqual({ speed: 5, serial: 2, stats: { health: 3, badge: "b" } });
  expect(stored(driver, "c").Patrol).toEqual({ speed: 5, stats: { health: 3 } });
  await driver.run("component.reset", { ids: ["b", "c"], type: "Patrol" });
  expect(stored(driver, "b").Patrol).toEqual({ serial: 2, stats: { health: 10, armour: 0, badge: "b" } });
  expect(stored(driver, "c").Patrol).toEqual({});
  await expect(driver.run("component.paste", { ids: ["b"], type: "Shape" })).rejects.toThrow(
    "the clipboard holds Patrol",
  );
});

test("the active camera stays the only one through paste, duplicate and node.set", async () => {
  const driver = await open([{ id: "a", components: { Camera: { active: true, fov: 30 } } }, { id: "b" }]);
  const active = () =>
    [...driver.tab.scene.withComponent("Camera")]
      .filter(({ record }) => record.components.Camera.active)
      .map(({ id }) => id);
  await driver.run("component.copy", { ids: ["a"], type: "Camera" });
  await driver.run("component.paste", { ids: ["b"] });
  expect(stored(driver, "b")).toEqual({ Camera: { fov: 30 } });
  await driver.run("node.duplicate", { ids: ["a"] });
  await driver.run("edit.paste", { text: await driver.run("edit.copy", { ids: ["a"] }) });
  expect(active()).toEqual(["a"]);
  await driver.run("edit.paste", { text: await driver.run("edit.cut", { ids: ["a"] }) });
  expect(active()).toEqual(["a"]);
  await driver.run("node.set", { ids: ["a", "b"], path: "components.Camera.active", value: true });
  expect(active()).toEqual(["b"]);
});

test("a transform and a component that no plugin declares are copied too", async () => {
  const driver = await open([
    { id: "a", position: [1, 2, 3], components: { "my.Odd": { x: null } } },
    { id: "b", scale: [2, 2, 2] },
  ]);
  for (const type of ["Transform", "my.Odd"]) {
    await driver.run("component.copy", { ids: ["a"], type });
    await driver.run("component.paste", { ids: ["b"] });
  }
  expect(driver.node("b")).toMatchObject({
    position: [1, 2, 3],
    scale: [1, 1, 1],
    components: { "my.Odd": { x: null } },
  });
});

test("a resource inside a list goes along to another scene, without taking over one of the same id", async () => {
  const red = { id: "m", type: "Material", color: "#ff0000" };
  const source = await open([patrol("a", { skins: [{ res: "m" }] })], { resources: [red] });
  const target = await open([{ id: "b" }], {
    resources: [{ id: "m", type: "Material" }],
    settings: { id: "scn_other" },
  });
  await target.run("component.paste", {
    ids: ["b"],
    text: await source.run("component.copy", { ids: ["a"], type: "Patrol" }),
  });
  const [{ res }] = stored(target, "b").Patrol.skins;
  expect(JSON.parse(target.text()).resources).toEqual(
    expect.arrayContaining([
      { ...red, id: res },
      { id: "m", type: "Material" },
    ]),
  );
});

test("a duplicate's nested node references follow the copies, and those to other nodes stay", async () => {
  const friends = [{ who: { node: "b" } }, { who: { node: "far" } }];
  const driver = await open([patrol("a", { friends }), { id: "b" }, { id: "far" }]);
  const [a, b] = await driver.run("node.duplicate", { ids: ["a", "b"] });
  expect(stored(driver, a).Patrol.friends).toEqual([{ who: { node: b } }, { who: { node: "far" } }]);
});

test("node.set reaches inside lists, maps, structs and variants", async () => {
  const driver = await open([patrol("a", { route: [[0, 0, 0]], loot: { gold: 1 } })]);
  const edits = {
    "route.0.y": 4,
    "loot.gems": 2,
    "loot.gold": null,
    "stats.armour": 3,
    "attack.type": "ranged",
    "fade.1.value": 0.5,
  };
  for (const [path, value] of Object.entries(edits))
    await driver.run("node.set", { ids: ["a"], path: `components.Patrol.${path}`, value });
  expect(stored(driver, "a").Patrol).toEqual({
    route: [[0, 4, 0]],
    loot: { gems: 2 },
    stats: { health: 10, armour: 3, badge: "" },
    attack: { type: "ranged", damage: 1, ammo: 6 },
    fade: [
      { time: 0, value: 0 },
      { time: 1, value: 0.5 },
    ],
  });
});

async function openInstance(components) {
  const nodes = new Map([["inner", { record: { id: "inner", order: "a0", components }, parts: [] }]]);
  const loader = { id: "kit", suffixes: [".kit"], space: "3d", load: async () => ({ nodes, warnings: [] }) };
  const kit = { id: "kit", activate: (context) => context.add(templateLoaders, loader) };
  const driver = await open([{ id: "i", instance: { path: "a.kit" } }], {
    files: { "a.kit": "" },
    plugins: [patrolPlugin, kit],
  });
  await driver.editor.idle();
  return { driver, run: (command, args) => driver.run(command, { ids: ["i/inner"], ...args }) };
}

test("inside an instance, components are switched, reset and added back with none of the source's values", async () => {
  const { driver, run } = await openInstance({ PointLight: { range: 9 }, Patrol: { speed: 9 } });
  const start = driver.text();
  await run("component.add", { type: "Camera" });
  await run("component.reset", { type: "Patrol" });
  expect(stored(driver, "i/inner")).toEqual({ Camera: {}, Patrol: {} });
  await run("component.add", { type: "PointLight" });
  expect(stored(driver, "i/inner")).toEqual({ PointLight: {}, Patrol: {} });
  expectUndoRedoAndReopenToAgree(driver, start);
});

test("inside an instance, a map loses a key and a variant changes its type for good", async () => {
  const { driver, run } = await openInstance({
    Patrol: { loot: { gold: 1, gems: 2 }, attack: { type: "melee", reach: 5 } },
  });
  await run("node.set", { path: "components.Patrol.loot.gold", value: null });
  await run("node.set", { path: "components.Patrol.attack.type", value: "ranged" });
  expect(stored(driver, "i/inner").Patrol).toEqual({
    loot: { gems: 2 },
    attack: { type: "ranged", damage: 1, ammo: 6 },
  });
});

test("an export carries nested values with their defaults, and what their references lead to", async () => {
  const values = { friends: [{ who: { node: "b" } }], skins: [{ res: "m" }] };
  const driver = await open([patrol("a", values), { id: "b" }], {
    resources: [{ id: "m", type: "Material" }],
  });
  await driver.run("scene.export", { path: "out.glb" });
  const bytes = Buffer.from((await driver.disk.read("out.glb")).bytes);
  const { nodes, scenes } = JSON.parse(bytes.toString("utf8", 20, 20 + bytes.readUInt32LE(12)));
  expect(nodes.map(({ extras }) => extras)).toMatchObject([
    { components: { Patrol: { friends: [{ who: { node: "b" }, trust: 0 }], skins: [{ res: "m" }] } } },
    { id: "b" },
  ]);
  expect(scenes[0].extras.resources).toMatchObject([{ id: "m" }]);
});
