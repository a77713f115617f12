import { describe, expect, test, vi } from "vitest";
import { openEditor } from "../../../test/support/editor-driver.ts";
import { floats, model, PNG, toGlb } from "../../../test/support/models.ts";
import { SQUARE_OBJ, squareMtl } from "../../../test/support/text-models.ts";
import { MemoryFileSystem } from "../../project/index.ts";
import { readModel } from "./read-model.ts";

/** `tag` is the test's own name for a node, by which it is known in any export. `size` gives it a mesh. */
const node = (tag, name, { size, x = 0 } = {}, ...children) => ({ tag, name, size, x, children });

function glbOf(...top) {
  const all = [...top];
  for (const { children } of all) all.push(...children);
  const sizes = [1, 2, 3, 4];
  return toGlb(
    model({
      accessors: sizes.map((size) => ["VEC3", floats(0, 0, 0, size, 0, 0, 0, size, 0)]),
      meshes: sizes.map((_, POSITION) => ({ primitives: [{ attributes: { POSITION } }] })),
      scenes: [{ nodes: [...top.keys()] }],
      nodes: all.map(({ tag, name, size, x, children }) => ({
        name,
        extras: { tag },
        mesh: size && size - 1,
        translation: [x, 0, 0],
        children: children.map((child) => all.indexOf(child)),
      })),
    }),
  );
}

/** The ids by tag after each export in turn. */
async function idsAfter(...exports) {
  let template = { marks: [], nodes: [] };
  for (const top of exports)
    template = await readModel("m.glb", new MemoryFileSystem({ "m.glb": glbOf(...top) }), {
      marks: template.marks,
    });
  return Object.fromEntries([...template.nodes].map(([id, { source }]) => [source.getExtras().tag, id]));
}

const lid = node("lid", "Lid", { size: 1 });
const lock = node("lock", "Lock", { size: 2 });
const chest = node("chest", "Chest", {}, lid, lock);
const door = (tag, more) => node(tag, "Door", more, node(`${tag} knob`, "Knob", { size: 1 }));

describe("ids stay with their nodes", () => {
  test.each([
    ["a parent is renamed", [chest], [{ ...chest, name: "Trunk" }]],
    ["a parent is renamed, moved and given a mesh", [chest], [{ ...chest, name: "Trunk", x: 4, size: 3 }]],
    ["a node is renamed", [chest], [{ ...chest, children: [{ ...lid, name: "Top" }, lock] }]],
    ["a node is remodelled and moved", [chest], [{ ...chest, children: [{ ...lid, size: 4, x: 1 }, lock] }]],
    ["a node is reparented", [chest], [{ ...chest, children: [{ ...lid, children: [{ ...lock, x: 2 }] }] }]],
    ["all is put under a new root", [chest], [node("root", "Root", {}, chest)]],
    [
      "namesakes in two places swap",
      [door("a", { x: 1 }), door("b", { x: 2 })],
      [door("b", { x: 2 }), door("a", { x: 1 })],
    ],
    [
      "namesakes of two shapes swap and move",
      [door("a", { size: 2 }), door("b", { size: 3 })],
      [door("b", { size: 3, x: 1 }), door("a", { size: 2, x: 2 })],
    ],
    ["a namesake is added in front", [door("a", { x: 1 })], [door("new", { x: 5 }), door("a", { x: 1 })]],
    ["equal namesakes are exported again", [door("a"), door("b")], [door("a"), door("b")]],
  ])("when %s", async (_name, before, after) => {
    const ids = await idsAfter(before, after);
    expect(ids).toMatchObject(await idsAfter(before));
    expect(new Set(Object.values(ids)).size).toBe(Object.keys(ids).length);
  });

  test("the id of a deleted node goes to no other, and waits for it", async () => {
    const [a, b] = [door("a", { x: 1 }), door("b", { x: 2 })];
    expect(await idsAfter([a, b], [b])).toEqual({ b: "Door_2", "b knob": "Door_2-Knob" });
    expect(await idsAfter([a, b], [b], [b, a])).toEqual(await idsAfter([a, b]));
    expect(await idsAfter([lid], [lock])).toEqual({ lock: "Lock" });
  });
});

describe("in a project", () => {
  const nodes = [
    { id: "c", instance: { path: "m.glb" }, overrides: { "Chest-Lid": { position: [0, 7, 0] } } },
  ];
  const renamed = glbOf({ ...chest, name: "Trunk" });

  async function change(driver, path, content) {
    driver.disk.put(path, content);
    await driver.editor.project.refresh();
    await driver.editor.project.work.settled();
  }

  test("a re-exported model reloads in place with its overrides, and opens the same next time", async () => {
    const driver = await openEditor({ nodes, files: { "m.glb": glbOf(chest) } });
    expect(driver.disk.text("m.glb.meta.json")).toBeUndefined();
    await change(driver, "m.glb", renamed);
    expect(driver.node("c/Chest").name).toBe("Trunk");
    expect(driver.worldPosition("c/Chest-Lid")).toEqual([0, 7, 0]);
    const files = { "m.glb": renamed, "m.glb.meta.json": driver.disk.text("m.glb.meta.json") };
    expect((await openEditor({ nodes, files })).worldPosition("c/Chest-Lid")).toEqual([0, 7, 0]);
  });

  test("a save stores the ids without reloading the model, for an export made while the editor is closed", async () => {
    const driver = await openEditor({ nodes, files: { "m.glb": glbOf(chest) } });
    const { project } = driver.editor;
    const loaded = await project.templates.load("m.glb");
    await driver.run("node.add", { name: "Other" });
    await driver.run("scene.save");
    await project.work.settled();
    await project.refresh();
    expect(await project.templates.load("m.glb")).toBe(loaded);

    const write = vi.spyOn(MemoryFileSystem.prototype, "write");
    const files = { "m.glb": renamed, "m.glb.meta.json": driver.disk.text("m.glb.meta.json") };
    const reopened = await openEditor({ nodes, files });
    expect(reopened.worldPosition("c/Chest-Lid")).toEqual([0, 7, 0]);
    // The spy also hears the editors of earlier tests, which may still be writing to their own disks.
    expect(write.mock.contexts.filter((disk) => disk === reopened.disk || disk === driver.disk)).toEqual([]);
  });

  test("an OBJ follows its MTL file, and a texture that arrives late", async () => {
    const files = { "a.obj": SQUARE_OBJ, "square.mtl": squareMtl() };
    const driver = await openEditor({ nodes: [{ id: "a", instance: { path: "a.obj" } }], files });
    const material = () => driver.tab.scene.node("a/Square").parts[0].material.source;
    await change(driver, "square.mtl", squareMtl("late.png").replace("0.75", "1"));
    expect([material().getAlpha(), material().getBaseColorTexture()]).toEqual([1, null]);
    await change(driver, "late.png", PNG);
    expect(material().getBaseColorTexture().getImage()).toEqual(PNG);
  });
});
