import { expect, test } from "vitest";
import { box, openEditor } from "../../../test/support/editor-driver.ts";
import { patrolPlugin } from "../../../test/support/patrol.ts";
import { componentTypes, defineComponent, field } from "../../document/index.ts";
import { pinField } from "./field-targets.ts";
import { inspectSelection } from "./inspection.ts";

function fieldOf(driver, label) {
  const flatten = (fields) => fields.flatMap((each) => [each, ...flatten(each.nested)]);
  for (const { component, fields } of inspectSelection(driver.tab).sections) {
    const view = flatten(fields).find((each) => each.label === label);
    if (view) return { ...view, writer: pinField(driver.tab, component, view) };
  }
}

test("several nodes show what they have in common, and which axes differ", async () => {
  const lit = { components: { Shape: {}, PointLight: {} } };
  const driver = await openEditor({ nodes: [box("a", [1, 2, 3]), box("b", [5, 2, 3], lit)] });
  driver.select(["a", "b"]);
  expect(inspectSelection(driver.tab).sections.map(({ schema }) => schema.name)).toEqual([
    "Transform",
    "Shape",
  ]);
  expect(fieldOf(driver, "Position").mixed).toEqual([true, false, false]);
  expect(fieldOf(driver, "Size").mixed).toEqual([false, false, false]);
});

test("one roughness goes to every material, and their colours stay", async () => {
  const painted = (id) => ({ id, components: { Shape: { material: { res: id } } } });
  const resources = [
    { id: "a", type: "Material", color: "#ff0000" },
    { id: "b", type: "Material", color: "#0000ff" },
  ];
  const driver = await openEditor({ nodes: [painted("a"), painted("b")], resources });
  driver.select(["a", "b"]);
  expect(fieldOf(driver, "Color").mixed).toEqual([true]);
  fieldOf(driver, "Roughness").writer.set(() => 0.25);
  expect(JSON.parse(driver.text()).resources).toEqual(
    resources.map((each) => ({ ...each, roughness: 0.25 })),
  );
});

test("a field that does not travel goes only to the active node", async () => {
  const Door = defineComponent({ name: "Door", fields: { key: field.string({ travels: false }) } });
  const plugins = [{ id: "door", activate: (context) => context.add(componentTypes, Door) }];
  const nodes = ["a", "b"].map((id) => ({ id, components: { Door: { key: id } } }));
  const driver = await openEditor({ nodes, plugins });
  fieldOf(driver.select(["a", "b"]), "Key").writer.set(() => "gold");
  expect(["a", "b"].map((id) => driver.node(id).components.Door.key)).toEqual(["a", "gold"]);
});

test("a live edit works from the starting values, and does nothing once Undo has closed it", async () => {
  const driver = await openEditor({ nodes: [box("a", [1, 0, 0])] });
  const edit = fieldOf(driver.select(["a"]), "Position").writer.begin();
  for (const offset of [1, 2]) edit.update((before) => before.with(0, before[0] + offset));
  expect(driver.node("a").position).toEqual([3, 0, 0]);
  await driver.run("edit.undo");
  edit.update(() => [9, 9, 9]);
  edit.transaction.commit();
  expect(driver.node("a").position).toEqual([1, 0, 0]);
  expect(driver.history).toEqual(["Select a"]);
});

test("unknown data and values that do not fit are shown", async () => {
  const components = { Guard: { radius: 5 }, PointLight: { range: "far", flicker: 2 } };
  const driver = await openEditor({ nodes: [{ id: "a", components }] });
  driver.select(["a"]);
  expect(inspectSelection(driver.tab).sections.map(({ unknown }) => unknown)).toEqual([
    undefined,
    { flicker: 2 },
    { radius: 5 },
  ]);
  expect(fieldOf(driver, "Range")).toMatchObject({
    value: 5,
    problem: 'Range must be a number from 0 to 4096, not "far"',
  });
});

test("a very large selection shows what became mixed once its drag is over", async () => {
  const nodes = Array.from({ length: 1500 }, (_, index) => box(`b${index}`, [index, 0, 0]));
  const driver = (await openEditor({ nodes })).select(nodes.map(({ id }) => id));
  const edit = fieldOf(driver, "Position").writer.begin();
  edit.update(([x]) => [x, x, 0]);
  expect(fieldOf(driver, "Position").value).toEqual([1499, 1499, 0]);
  edit.transaction.commit();
  expect(fieldOf(driver, "Position").mixed).toEqual([true, true, false]);
});

async function selectPatrols(a, b, resources) {
  const nodes = Object.entries({ a, b }).map(([id, Patrol]) => ({ id, components: { Patrol } }));
  const driver = (await openEditor({ nodes, resources, plugins: [patrolPlugin] })).select(["a", "b"]);
  const both = (name) => ["a", "b"].map((id) => driver.node(id).components.Patrol[name]);
  return { driver, both };
}

test("only the edited leaf of a struct, a list or a map travels", async () => {
  const { driver, both } = await selectPatrols(
    {
      stats: { health: 1, armour: 2, odd: true },
      route: [
        [1, 2, 3],
        [4, 5, 6],
      ],
      loot: { gold: 1, gems: 2 },
    },
    { stats: { health: 3 }, route: [[7, 2, 9]], loot: { gold: 5, keys: 6 } },
  );
  expect(fieldOf(driver, "Route").mixed).toEqual([true]);
  expect(fieldOf(driver, "Route 1").mixed).toEqual([true, false, true]);
  expect(fieldOf(driver, "Route 2")).toBeUndefined();
  expect(fieldOf(driver, "Loot").nested.map(({ title }) => title)).toEqual(["gold"]);

  fieldOf(driver, "Stats Health").writer.set(() => 50);
  fieldOf(driver, "Route 1").writer.set((before) => before.with(1, 0));
  fieldOf(driver, "Loot gold").writer.set((before) => before * 2);
  expect(both("stats")).toMatchObject([
    { health: 50, armour: 2, odd: true },
    { health: 50, armour: 0 },
  ]);
  expect(both("route")).toEqual([
    [
      [1, 0, 3],
      [4, 5, 6],
    ],
    [[7, 0, 9]],
  ]);
  expect(both("loot")).toEqual([
    { gold: 2, gems: 2 },
    { gold: 10, keys: 6 },
  ]);
  expect(driver.history.slice(1)).toEqual([
    "Set Stats Health on 2 nodes",
    "Set Route 1 on 2 nodes",
    "Set Loot gold on 2 nodes",
  ]);
});

test("flags are mixed one by one, and variants show their fields only if they are of one type", async () => {
  const { driver } = await selectPatrols(
    { senses: ["sight", "smell"], attack: { type: "melee" } },
    { senses: ["sight"], attack: { type: "ranged" } },
  );
  expect(fieldOf(driver, "Senses").mixed).toEqual([false, false, true]);
  expect(fieldOf(driver, "Attack")).toMatchObject({ mixed: [true], nested: [] });
  expect(fieldOf(driver.select(["a"]), "Attack").nested.map(({ title }) => title)).toEqual([
    "Damage",
    "Reach",
  ]);
});

test("an identity inside a struct does not travel", async () => {
  const { driver, both } = await selectPatrols({ stats: { badge: "a" } }, { stats: { badge: "b" } });
  expect(fieldOf(driver, "Stats Badge")).toMatchObject({ value: "b", mixed: [false] });
  fieldOf(driver, "Stats Badge").writer.set(() => "z");
  expect(both("stats").map(({ badge }) => badge)).toEqual(["a", "z"]);
});

test("a resource inside a list is edited in place, and once if it is shared", async () => {
  const skins = [{ res: "red" }];
  const { driver } = await selectPatrols({ skins }, { skins }, [
    { id: "red", type: "Material", roughness: 0.25 },
  ]);
  fieldOf(driver, "Roughness").writer.set((before) => before + 0.25);
  expect(JSON.parse(driver.text()).resources).toEqual([{ id: "red", type: "Material", roughness: 0.5 }]);
});

test("one bad item of a list is marked, and the others survive an edit", async () => {
  const { driver, both } = await selectPatrols({ route: [[1, 1, 1], "far", [3, 3, 3]] }, {});
  driver.select(["a"]);
  expect(fieldOf(driver, "Route 2").problem).toBe('Route 2 must be three numbers, not "far"');
  fieldOf(driver, "Route 2").writer.set(() => [2, 2, 2]);
  expect(both("route")[0]).toEqual([
    [1, 1, 1],
    [2, 2, 2],
    [3, 3, 3],
  ]);
});

test("twelve crates given one roughness keep their colours", async () => {
  const resources = Array.from({ length: 12 }, (_, index) => ({
    id: `m${index + 10}`,
    type: "Material",
    color: `#0000${index + 10}`,
  }));
  const nodes = resources.map(({ id }) => ({ id, components: { Shape: { material: { res: id } } } }));
  const driver = (await openEditor({ nodes, resources })).select(nodes.map(({ id }) => id));
  fieldOf(driver, "Roughness").writer.set(() => 0.1);
  expect(JSON.parse(driver.text()).resources).toEqual(resources.map((each) => ({ ...each, roughness: 0.1 })));
  expect(driver.history).toHaveLength(2);
});

test("of several cameras only the last becomes active, and the earlier active one stops", async () => {
  const nodes = ["a", "b", "c"].map((id) => ({ id, components: { Camera: { active: id === "c" } } }));
  const driver = (await openEditor({ nodes })).select(["a", "b"]);
  fieldOf(driver, "Active").writer.set(() => true);
  expect(nodes.map(({ id }) => driver.node(id).components.Camera.active)).toEqual([false, true, false]);
});

test("the sections follow a plugin that comes and goes, and count what only some nodes have", async () => {
  const driver = await openEditor({ nodes: [{ id: "a", components: { Patrol: { speed: 3 } } }, box("b")] });
  const section = () => inspectSelection(driver.tab).sections[1];
  driver.select(["a"]);
  expect(section()).toMatchObject({ schema: undefined, unknown: { speed: 3 } });
  driver.editor.registry.activate(patrolPlugin);
  expect(fieldOf(driver, "Speed").value).toBe(3);
  driver.editor.registry.deactivate(patrolPlugin.id);
  expect(section()).toMatchObject({ schema: undefined, unknown: { speed: 3 } });
  expect(inspectSelection(driver.select(["a", "b"]).tab).partial).toMatchObject([
    { component: "Shape", count: 1 },
    { component: "Patrol", count: 1 },
  ]);
});

test("the fields of a singleton do not travel, even if two nodes have one", async () => {
  const Sky = defineComponent({ name: "Sky", singleton: true, fields: { haze: field.number() } });
  const plugins = [{ id: "sky", activate: (context) => context.add(componentTypes, Sky) }];
  const driver = await openEditor({
    nodes: ["a", "b"].map((id) => ({ id, components: { Sky: {} } })),
    plugins,
  });
  fieldOf(driver.select(["a", "b"]), "Haze").writer.set(() => 1);
  expect(["a", "b"].map((id) => driver.node(id).components.Sky.haze)).toEqual([0, 1]);
});
