import { Ray, TorusGeometry, Vector3 } from "three";
import { describe, expect, it } from "vitest";
import { box, expectClose, openEditor } from "../../test/support/editor-driver.ts";
import { CHEST, toyModels } from "../../test/support/toy-models.ts";
import { scopeEditor } from "../features/scopes/editor.tsx";
import { selectEditor } from "../features/select/editor.tsx";
import { meshSources, raycast } from "../scene/index.ts";
import { menuGroups } from "./menus.ts";

const RING = [{ geometry: new TorusGeometry(1, 0.2), material: null }];
const rings = {
  id: "rings",
  activate: (context) => context.add(meshSources, { component: "Ring", parts: () => RING }),
};
const sized = (id, position, size, more) => ({ id, position, components: { Shape: { size } }, ...more });
const backdrop = sized("backdrop", [0, -10, -5], [20, 20, 1]);

async function open(nodes) {
  const editor = await openEditor({
    nodes,
    files: { "chest.toy": CHEST },
    plugins: [selectEditor, scopeEditor, toyModels, rings],
  });
  return editor.lookAt([0, 0, 10]);
}

describe("picks", () => {
  it("go through a ring's hole and past a thin turned plank", async () => {
    const plank = sized("plank", [5, -1, 0], [0.1, 3, 0.1], { rotation: [0, 0, 45] });
    const editor = await open([backdrop, plank, { id: "ring", components: { Ring: {} } }]);
    const picked = [
      [0, 0, 0],
      [1, 0, 0],
      [4.6, 0.6, 0],
      [4, 0, 0],
    ].map((point) => editor.click(point).selection[0]);
    expect(picked).toEqual(["backdrop", "ring", "backdrop", "plank"]);
  });

  it("go through faces that are not drawn from behind", async () => {
    const editor = await open([sized("room", [0, -3, 10], [8, 8, 8]), box("crate")]);
    expect(editor.click([0, 0.5, 0]).selection).toEqual(["crate"]);
  });

  it("are reported with their purpose, hit or miss, and a script's ray is not", async () => {
    const editor = await open([box("crate")]);
    const reports = [];
    editor.editor.picker.picked.subscribe(({ purpose, hit }) => reports.push(`${purpose} ${hit?.node.id}`));
    editor.moveTo([0, 0.5, 0]).press().release().moveTo([3, 3, 0]).press().release();
    expect(reports).toEqual([
      "hover crate",
      "select crate",
      "hover crate",
      "hover undefined",
      "select undefined",
      "hover undefined",
    ]);
    expect(raycast(editor.tab.scene, new Ray(new Vector3(0, 5, 0), new Vector3(0, -1, 0))).node.id).toBe(
      "crate",
    );
    expect([reports.length, editor.selection]).toEqual([6, []]);
  });

  it("land on a locked node to drop or snap, and pass through it to choose", async () => {
    const editor = (await open([backdrop, box("locked", [0, 0, 0], { locked: true })])).moveTo([0, 0.5, 0.5]);
    const { picker } = editor.editor;
    const purposes = ["select", "hover", "context-menu", "drop", "snap"];
    expect(purposes.map((purpose) => picker.pick(purpose, editor.pointer).node.id)).toEqual([
      "backdrop",
      "backdrop",
      "backdrop",
      "locked",
      "locked",
    ]);
    expectClose(picker.surface("drop", editor.pointer).point, [0, 0.5, 0.5]);
  });

  it("list everything under the cursor once, nearest first", async () => {
    const editor = (
      await open([backdrop, { id: "chest", instance: { path: "chest.toy" } }, box("near", [0, 0, 3])])
    ).moveTo([0, 0.5, 0]);
    const [items] = menuGroups(editor.editor, "under-cursor", { at: editor.pointer });
    expect(items.map(({ label }) => label)).toEqual(["near", "chest", "backdrop"]);
    await editor.run(items[1].command, items[1].args);
    expect(editor.selection).toEqual(["chest"]);
  });
});

describe("scopes", () => {
  const nodes = () => [
    { id: "house" },
    { id: "kitchen", parent: "house" },
    box("stove", [-3, 0, 0], { parent: "kitchen" }),
    box("bed", [0, 0, 0], { parent: "house" }),
    box("fence", [0, 0, 3]),
    { id: "chest", position: [3, 0, 0], instance: { path: "chest.toy" } },
  ];
  const pickable = (editor) =>
    [
      [-3, 0.5, 0],
      [0, 0.5, 0],
      [3, 1.2, 0],
    ].map((point) => editor.click(point).selection[0]);
  const scopeIds = (editor) => editor.tab.scopes.roots.value.map(({ id }) => id);

  it("confine clicks and boxes, several at once, until they are left", async () => {
    const editor = (await open(nodes())).select(["house"]).key("i");
    expect(pickable(editor)).toEqual(["stove", "bed", undefined]);
    expect(editor.moveTo({ x: 1, y: 1 }).press().moveTo({ x: 999, y: 599 }).release().selection).toEqual([
      "stove",
      "bed",
    ]);
    editor.select(["kitchen"]).key("i").select(["chest"]).key("i");
    expect(pickable(editor)).toEqual(["stove", undefined, "chest/lid"]);
    expect(pickable(editor.key("i", { shift: true }))).toEqual(["stove", "fence", "chest"]);
    expect(editor.api.dirty).toBe(false);
  });

  it("close when their node goes, and belong to their tab", async () => {
    const editor = (await open(nodes())).select(["kitchen", "chest"]).key("i");
    await editor.run("node.delete", { ids: ["house"] });
    expect(scopeIds(editor)).toEqual(["chest"]);
    await editor.run("scene.new");
    expect(scopeIds(editor)).toEqual([]);
  });
});
