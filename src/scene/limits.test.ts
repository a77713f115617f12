import { describe, expect, it } from "vitest";
import { MAIN_SCENE, openEditor } from "../../test/support/editor-driver.ts";
import { toGltf, triangle } from "../../test/support/models.ts";
import { pathOf, placing, sceneText } from "../../test/support/prefabs.ts";
import { rawPng } from "../../test/support/sprites.ts";
import {
  createSceneDocument,
  DEEPEST_INSTANCE,
  DEEPEST_NODE,
  DEEPEST_VALUE,
  MOST_SCENE_NODES,
  nodeTable,
  readScene,
} from "../document/index.ts";
import { Registry } from "../plugin/index.ts";

const several = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const chain = (name, length) =>
  several(length, (index) => ({ id: name + index, parent: index > 0 ? name + (index - 1) : undefined }));
const prefab = (name, nodes) => ({ [pathOf(name)]: sceneText(undefined, nodes) });
const reopen = (driver) => readScene(driver.editor.registry, driver.text(), MAIN_SCENE);

describe("an edit can't make a scene that would not open", () => {
  it("by its depth", async () => {
    const driver = await openEditor({ nodes: [...chain("a", DEEPEST_NODE - 2), ...chain("b", 3)] });
    const bottom = `a${DEEPEST_NODE - 3}`;
    const refusal = /20,001 levels deep, and the limit is 20,000/;
    await expect(driver.run("node.reparent", { ids: ["b0"], parent: bottom })).rejects.toThrow(refusal);
    await driver.run("node.reparent", { ids: ["b1"], parent: bottom });
    await expect(driver.run("node.add", { parent: "b2" })).rejects.toThrow(refusal);
    await expect(driver.run("node.group", { ids: ["a0"] })).rejects.toThrow(refusal);
    expect(reopen(driver).document.all(nodeTable).size).toBe(DEEPEST_NODE + 1);
    const deeper = driver.text().replace('{"id":"a0",', '{"id":"a0","parent":"b0",');
    expect(() => readScene(driver.editor.registry, deeper, "a")).toThrow(refusal);
  });

  it("by the nesting of a value", async () => {
    const driver = await openEditor();
    // The file, its list of nodes, the node, its components and the component are five levels.
    const add = (depth) => {
      const value = JSON.parse("[".repeat(depth - 5) + "]".repeat(depth - 5));
      return driver.run("node.add", { components: { Mine: { value } } });
    };
    for (const depth of [DEEPEST_VALUE + 1, 100_000])
      await expect(add(depth)).rejects.toThrow(/more than 500 deep/);
    await add(DEEPEST_VALUE);
    expect(reopen(driver).document.all(nodeTable).size).toBe(1);
  });

  it("by its number of nodes", () => {
    // A table that only says that it is full, as filling one takes seconds.
    const table = Object.defineProperty(new Map(), "size", { value: MOST_SCENE_NODES + 1 });
    const document = createSceneDocument(new Registry(), new Map([[nodeTable, table]]));
    const add = (transaction) => transaction.put(nodeTable, { id: "a", order: "a" });
    expect(() => document.transact("Add", add)).toThrow("at most 4,000,000 nodes");
    expect(document.get(nodeTable, "a")).toBeUndefined();
  });

  it.each([
    ["node.add", { components: { Shape: { sides: 129 } } }, /from 3 to 128/],
    ["node.add", { components: { Terrain: { cells: [4097, 1] } } }, /from 1 to 4096/],
    ["terrain.create", { size: 1e9 }, /65,?536/],
  ])("by %s with %j", async (command, args, refusal) => {
    await expect((await openEditor()).run(command, args)).rejects.toThrow(refusal);
  });
});

it("leaves out a model's image that is too large, and says so", async () => {
  const files = {
    "a.gltf": toGltf(triangle({ image: "a.png" })),
    "a.png": rawPng({ width: 60_000, height: 1, rows: [] }),
  };
  const { editor } = await openEditor({ files });
  const model = await editor.project.templates.load("a.gltf");
  expect(JSON.stringify(model.losses)).toMatch("60000 × 1 pixels, past the limit of 16384");
});

describe("instances", () => {
  const FILES = {
    ...prefab(
      "crowd",
      several(2100, (index) => ({ id: `n${index}` })),
    ),
    ...prefab(
      "crowds",
      several(2100, (index) => placing(`n${index}`, "crowd")),
    ),
    ...prefab("post", [{ id: "pole" }]),
  };
  const statusOf = ({ tab: { scene } }, id) => scene.instanceState(scene.node(id)).status;

  async function open(nodes, files) {
    const driver = await openEditor({ nodes, files });
    await driver.api.idle();
    return driver;
  }

  it("that would place too much are placeholders, are saved, and come back when their file is mended", async () => {
    const overrides = { "n1/n1": { name: "Kept" } };
    const driver = await open([placing("big", "crowds", { overrides }), placing("small", "post")], FILES);
    expect([statusOf(driver, "big"), driver.tab.scene.nodes.size]).toEqual(["failed", 3]);
    expect(driver.messages).toEqual([expect.stringMatching(/crowds.scene.json is not placed.*4,000,000/)]);
    await driver.run("node.duplicate", { ids: ["small"] });
    expect(driver.text()).toContain("Kept");

    driver.disk.put(pathOf("crowd"), sceneText(undefined, [{ id: "n1" }]));
    await driver.editor.project.refresh();
    await driver.api.idle();
    expect(driver.node("big/n1/n1").name).toBe("Kept");
  });

  it("are not added past the limit", async () => {
    const driver = await open([placing("first", "crowd")], FILES);
    const addMany = (transaction) =>
      several(2000, (index) => transaction.put(nodeTable, placing(`n${index}`, "crowd", { order: "b" })));
    expect(() => driver.tab.document.transact("Add", addMany)).toThrow("at most 4,000,000 nodes");
    expect(driver.tab.scene.nodes.size).toBe(2101);
  });

  it("of files that all contain each other are counted, and refused", async () => {
    const everyOne = several(12, (index) => placing(`n${index}`, `ring${index}`));
    const files = Object.assign(...several(12, (index) => prefab(`ring${index}`, everyOne)));
    expect(statusOf(await open([placing("ring", "ring0")], files), "ring")).toBe("failed");
  });

  it("nest to their limit and no further", async () => {
    const links = several(DEEPEST_INSTANCE + 5, (index) =>
      prefab(`link${index}`, [placing("n", `link${index + 1}`)]),
    );
    const driver = await open([placing("n", "link0")], Object.assign(...links));
    const { scene } = driver.tab;
    expect(scene.nodes.size).toBe(DEEPEST_INSTANCE + 1);
    expect(scene.instanceState([...scene.nodes.values()].at(-1)).message).toMatch("nest at most 100 deep");
  });
});
