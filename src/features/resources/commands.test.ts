import { describe, expect, it } from "vitest";
import { expectUndoRedoAndReopenToAgree, openEditor } from "../../../test/support/editor-driver.ts";
import { defineResource, field, resourceTable, resourceTypes } from "../../document/index.ts";
import { slotCount } from "./commands.ts";

const SLOT = "components.Shape.material";
const PATH = "assets/red.material.json";
const painted = (id, material) => ({ id, components: { Shape: { material } } });
const Layers = defineResource({
  name: "Layers",
  fields: { top: field.resource({ type: "Material" }), under: field.resource({ type: "Layers" }) },
});
const plugins = [{ id: "layers", activate: (context) => context.add(resourceTypes, Layers) }];
const SCENE = {
  nodes: [painted("a", { res: "red" }), painted("b", { res: "red" }), painted("c", { res: "stack" })],
  resources: [
    { id: "red", type: "Material", color: "#cc0000" },
    { id: "stack", type: "Layers", top: { res: "red" }, under: { res: "inner" } },
    { id: "inner", type: "Layers", under: { res: "stack" } },
  ],
};

async function setUp(more) {
  const driver = await openEditor({ ...SCENE, plugins, ...more });
  return {
    driver,
    held: (id) => driver.node(id).components.Shape.material,
    resource: ({ res }) => driver.tab.document.get(resourceTable, res),
    file: async (path) => JSON.parse(new TextDecoder().decode((await driver.disk.read(path)).bytes)),
  };
}

describe("Save as File", () => {
  it("swaps every slot in one step, and undo gives the earlier bytes back and leaves the file", async () => {
    const { driver, held, resource, file } = await setUp();
    const before = driver.text();
    expect(await driver.run("resource.saveAs", { id: "red", path: "assets/red" })).toBe(PATH);
    const saved = await file(PATH);
    expect(saved).toEqual({
      plinth: 1,
      id: expect.stringMatching(/^res_/),
      type: "Material",
      color: "#cc0000",
    });
    const reference = { asset: saved.id, path: PATH };
    expect([held("a"), held("b"), resource({ res: "stack" }).top]).toEqual([reference, reference, reference]);
    expect(resource({ res: "red" })).toBeUndefined();
    expect(driver.history).toEqual(["Save Material as red.material.json"]);
    expectUndoRedoAndReopenToAgree(driver, before);
    await driver.run("edit.undo");
    expect([driver.text(), driver.api.dirty, await file(PATH)]).toEqual([before, false, saved]);
  });

  it("copies inner resources into the file, even those that lead back, and keeps what others use", async () => {
    const { driver, held, resource, file } = await setUp();
    const path = await driver.run("resource.saveAs", { id: "stack", path: "stack" });
    const saved = await file(path);
    const inner = ({ res }) => saved.resources.find(({ id }) => id === res);
    expect(inner(saved.top)).toMatchObject({ type: "Material", color: "#cc0000" });
    expect(inner(saved.under).under).toEqual(held("c"));
    expect([...driver.tab.document.all(resourceTable).keys()]).toEqual(["red"]);
    expect(resource(held("a")).color).toBe("#cc0000");
  });

  it("leaves the original for another scene that holds it", async () => {
    const other = JSON.stringify({ plinth: 1, nodes: [painted("x", { res: "scenes/main.scene.json#red" })] });
    const { driver, held, resource } = await setUp({ files: { "other.scene.json": other } });
    await driver.run("resource.saveAs", { id: "red", path: PATH });
    expect([held("a").path, resource({ res: "red" }).color]).toEqual([PATH, "#cc0000"]);
  });

  const OLD = JSON.stringify({ plinth: 1, id: "res_old", type: "Material", color: "#0000cc" });

  it("refuses a file that a closed scene uses, whatever it is told", async () => {
    const other = JSON.stringify({ plinth: 1, nodes: [painted("x", { asset: "res_old" })] });
    const { driver, file } = await setUp({ files: { [PATH]: OLD, "other.scene.json": other } });
    await expect(driver.run("resource.saveAs", { id: "red", path: PATH, overwrite: true })).rejects.toThrow(
      `${PATH} is in use by other.scene.json.`,
    );
    expect([(await file(PATH)).color, driver.history]).toEqual(["#0000cc", []]);
  });

  it("overwrites an unused file only after asking, and keeps its id", async () => {
    const answers = [undefined, "replace"];
    const dialogs = { choose: async () => answers.shift(), askText: async () => PATH };
    const { driver, held, file } = await setUp({ files: { [PATH]: OLD }, dialogs });
    await expect(driver.run("resource.saveAs", { id: "red", path: PATH })).rejects.toThrow("already exists");
    await driver.editor.invoke("resource.saveAs", { id: "red" });
    expect([(await file(PATH)).color, driver.history]).toEqual(["#0000cc", []]);
    await driver.editor.invoke("resource.saveAs", { id: "red" });
    expect(await file(PATH)).toMatchObject({ id: "res_old", color: "#cc0000" });
    expect(held("a")).toEqual({ asset: "res_old", path: PATH });
  });

  it.each([
    [{ id: "gone", path: "a" }, 'no inline resource with the id "gone"'],
    [{ id: "red", path: "../a" }, "../a"],
    [{ id: "red", path: "assets/" }, "Give it a name"],
  ])("changes nothing for %j", async (args, message) => {
    const { driver } = await setUp();
    await expect(driver.run("resource.saveAs", args)).rejects.toThrow(message);
    expect([driver.history, (await driver.disk.list()).length]).toEqual([[], 2]);
  });
});

describe("Make Unique", () => {
  it("gives one slot a copy that shares its inner resources, or copies them too", async () => {
    const { driver, held, resource } = await setUp();
    await driver.run("resource.makeUnique", { id: "c", path: SLOT });
    expect(held("c")).not.toEqual({ res: "stack" });
    expect(resource(held("c")).top).toEqual({ res: "red" });
    await driver.run("resource.makeUnique", { id: "c", path: SLOT, deep: true });
    const { top } = resource(held("c"));
    expect([top.res === "red", resource(top).color, held("a")]).toEqual([false, "#cc0000", { res: "red" }]);
  });

  it("brings a file's resource inline, and leaves the file to its other users", async () => {
    const { driver, held, resource } = await setUp();
    await driver.run("resource.saveAs", { id: "red", path: PATH });
    await driver.run("resource.makeUnique", { id: "a", path: SLOT });
    expect([resource(held("a")).color, held("b").path]).toEqual(["#cc0000", PATH]);
  });
});

it("counts the slots that hold a resource, through edits and undo", async () => {
  const { driver } = await setUp();
  const count = () => slotCount(driver.tab.document, "red");
  expect(count()).toBe(3);
  await driver.run("node.delete", { ids: ["a"] });
  await driver.run("node.set", { ids: ["b"], path: "position", value: [1, 0, 0] });
  expect(count()).toBe(2);
  for (let step = 0; step < 2; step++) await driver.run("edit.undo");
  expect(count()).toBe(3);
});
