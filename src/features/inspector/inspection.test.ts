import { expect, test } from "vitest";
import { box, openEditor } from "../../../test/support/editor-driver.ts";
import { componentTypes, defineComponent, field } from "../../document/index.ts";
import { pinField } from "./field-targets.ts";
import { inspectSelection } from "./inspection.ts";

function fieldOf(driver, label) {
  const fields = inspectSelection(driver.tab).flatMap((section) => section.fields);
  const view = fields.flatMap((each) => [each, ...each.nested]).find((each) => each.label === label);
  return { ...view, writer: pinField(driver.tab, view.address, view.spec, label) };
}

test("several nodes show what they have in common, and which axes differ", async () => {
  const lit = { components: { Shape: {}, PointLight: {} } };
  const driver = await openEditor({ nodes: [box("a", [1, 2, 3]), box("b", [5, 2, 3], lit)] });
  driver.select(["a", "b"]);
  expect(inspectSelection(driver.tab).map(({ schema }) => schema.name)).toEqual(["Transform", "Shape"]);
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
  expect(inspectSelection(driver.tab).map(({ unknown }) => unknown)).toEqual([
    undefined,
    { radius: 5 },
    { flicker: 2 },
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
