import fc from "fast-check";
import { expect, test } from "vitest";
import { box, openEditor } from "../../../test/support/editor-driver.ts";
import { rowHeight } from "../../ui/index.ts";
import { dropTargetAt, refusalsFor } from "./drop-target.ts";
import { outlineOf } from "./outline.ts";
import { chooseRow } from "./row-selection.ts";
import { pressInTree } from "./tree-keys.ts";
import { visibleRows } from "./visible-rows.ts";

const PLAIN = { shift: false, mod: false, alt: false };
const YARD = [
  { id: "props", name: "Props" },
  box("crate", [0, 0, 0], { name: "Crate", parent: "props" }),
  { id: "lamp", name: "Torch", parent: "crate", components: { PointLight: {} } },
  box("barrel", [2, 0, 0], { name: "Barrel", parent: "props" }),
  box("floor", [0, 0, 0], { name: "Floor" }),
];

async function open(nodes) {
  const driver = await openEditor({ nodes });
  const outline = outlineOf(driver.tab);
  outline.setView(0, 10 * rowHeight());
  const ids = () => Array.from({ length: outline.rows.count }, (_, index) => outline.rows.at(index).node.id);
  return { driver, outline, ids, node: (id) => driver.tab.scene.requireNode(id) };
}

test("a scene opens folded, and a selection made elsewhere is revealed", async () => {
  const { driver, ids } = await open(YARD);
  expect(ids()).toEqual(["props", "floor"]);
  await driver.run("selection.all");
  expect(ids()).toEqual(["props", "floor"]);
  driver.select(["lamp"]);
  expect(ids()).toEqual(["props", "crate", "lamp", "barrel", "floor"]);
});

test("rows agree with a plain listing after any folds and edits", async () => {
  const pick = fc.nat(11).map((number) => `n${number}`);
  const step = fc.tuple(fc.constantFrom("fold", "fold", "reparent", "delete", "undo", "select"), pick, pick);
  const property = fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 40 }), async (steps) => {
    const nodes = Array.from({ length: 12 }, (_, index) => ({
      id: `n${index}`,
      parent: index > 2 ? `n${Math.floor(index / 3) - 1}` : undefined,
    }));
    const { driver, outline } = await open(nodes);
    const { scene } = driver.tab;
    const list = (parent, depth) =>
      parent.children.flatMap((node) => [
        [node.id, depth],
        ...(outline.isUnfolded(node) ? list(node, depth + 1) : []),
      ]);
    for (const [action, id, other] of steps) {
      const node = scene.node(id);
      if (action === "undo" || !node) await driver.run("edit.undo");
      else if (action === "fold") outline.setUnfolded(node, !outline.isUnfolded(node));
      else if (action === "select") driver.select([id]);
      else if (action === "delete") await driver.run("node.delete", { ids: [id] });
      else if (scene.node(other) && !refusalsFor([node])(scene.node(other)))
        await driver.run("node.reparent", { ids: [id], parent: other });

      const expected = list(scene.root, 0);
      const rows = Array.from({ length: outline.rows.count }, (_, index) => outline.rows.at(index));
      expect(rows.map((row) => [row.node.id, row.depth])).toEqual(expected);
      for (const each of scene.nodes.values()) {
        expect(outline.rows.indexOf(each) ?? -1).toBe(expected.findIndex(([listed]) => listed === each.id));
      }
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});

test("100,000 siblings and a depth of 10,000 are revealed", async () => {
  const wide = Array.from({ length: 100_000 }, (_, index) => ({ id: `w${index}`, parent: "wide" }));
  const deep = Array.from({ length: 10_000 }, (_, index) => ({
    id: `d${index}`,
    parent: index ? `d${index - 1}` : undefined,
  }));
  const { driver, outline } = await open([{ id: "wide" }, ...wide, ...deep]);
  for (const id of ["w76543", "d9999"]) {
    driver.select([id]);
    const { rows } = visibleRows(outline, undefined);
    expect(rows).toHaveLength(12);
    expect(rows.find((row) => row.selected).id).toBe(id);
  }
  expect(outline.rows.count).toBe(110_001);
});

test("a move changes no row, and a rename changes one", async () => {
  const { driver, outline } = await open(YARD);
  driver.select(["crate"]);
  const before = visibleRows(outline, undefined);
  await driver.run("node.set", { path: "position.x", value: 4 });
  expect(visibleRows(outline, before)).toBe(before);
  await driver.run("node.set", { path: "name", value: "Chest" });
  const changed = visibleRows(outline, before).rows.filter((row) => !before.rows.includes(row));
  expect(changed.map((row) => row.label)).toEqual(["Chest"]);
});

test("a search lists matches with their ancestors, follows edits and keeps the folds", async () => {
  const { driver, outline, ids } = await open(YARD);
  for (const query of ["TORCH", "lamp", "point light"]) {
    outline.setQuery(query);
    expect(ids()).toEqual(["props", "crate", "lamp"]);
  }
  await driver.run("node.set", { ids: ["floor"], path: "components.PointLight", value: {} });
  expect(ids()).toEqual(["props", "crate", "lamp", "floor"]);
  outline.setQuery("");
  expect(ids()).toEqual(["props", "floor"]);
});

test("Shift takes a range from the anchor and Ctrl toggles", async () => {
  const { driver, outline, node } = await open(YARD);
  driver.select(["barrel"]);
  chooseRow(outline, node("props"), { ...PLAIN, shift: true });
  expect(driver.selection).toEqual(["barrel", "crate", "props"]);
  chooseRow(outline, node("floor"), { ...PLAIN, shift: true });
  expect(driver.selection).toEqual(["barrel", "floor"]);
  chooseRow(outline, node("barrel"), { ...PLAIN, mod: true });
  expect(driver.selection).toEqual(["floor"]);
});

test("the keys walk, fold and reorder", async () => {
  const { driver, outline, ids } = await open(YARD);
  const press = (key, modifiers) => pressInTree(driver.editor, outline, key, { ...PLAIN, ...modifiers });
  for (const key of ["ArrowDown", "ArrowRight", "ArrowRight"]) press(key);
  expect(driver.selection).toEqual(["crate"]);
  press("ArrowDown", { alt: true });
  expect(driver.childIds("props")).toEqual(["barrel", "crate"]);
  for (const key of ["ArrowLeft", "ArrowLeft"]) press(key);
  expect(ids()).toEqual(["props", "floor"]);
  press("End", { mod: true });
  press(" ");
  expect(driver.selection).toEqual(["props", "floor"]);
  expect(press("w")).toBe(false);
});

test("a drop goes before, into or after a row, or to the top level", async () => {
  const { outline, node } = await open(YARD);
  outline.setUnfolded(node("props"), true);
  const at = (rows) => {
    const { where, parent, before } = dropTargetAt(outline, rows * rowHeight());
    return [where, parent.id, before?.id];
  };
  expect(at(0.9)).toEqual(["after", "props", "crate"]);
  expect(at(1.5)).toEqual(["into", "crate", undefined]);
  expect(at(1.9)).toEqual(["after", "props", "barrel"]);
  expect(at(3.1)).toEqual(["before", "", "floor"]);
  expect(at(9)).toEqual(["before", "", undefined]);
  expect(refusalsFor([node("props")])(node("lamp"))).toBe("Props can't go inside itself");
});
