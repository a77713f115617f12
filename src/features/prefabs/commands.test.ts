import { describe, expect, it } from "vitest";
import {
  box,
  expectClose,
  expectUndoRedoAndReopenToAgree,
  MAIN_SCENE,
  openEditor,
} from "../../../test/support/editor-driver.ts";
import { expectValidGlb, glbJson } from "../../../test/support/gltf-checks.ts";
import {
  expectTreeToMatchRebuild,
  PREFABS,
  pathOf,
  placing,
  sceneText,
} from "../../../test/support/prefabs.ts";

const CHEST = pathOf("chest");
const open = (nodes, more = {}) => openEditor({ nodes, ...more, files: { ...PREFABS, ...more.files } });
const set = (driver, id, path, value) => driver.run("node.set", { ids: [id], path, value });
const saved = (driver, path) => JSON.parse(driver.disk.text(path));
const problems = async (driver) => (await driver.run("problems.list")).map(({ message }) => message);

async function changeOnDisk(driver, path, change) {
  const content = saved(driver, path);
  change(content);
  driver.disk.put(path, JSON.stringify(content));
  await driver.editor.project.refresh();
  await driver.api.idle();
}

describe("an instance", () => {
  it("places nested prefabs with each level's overrides, references and materials", async () => {
    const driver = await open([
      placing("r", "room", { position: [0, 0, 10], overrides: { "left/lid": { position: [0, 2, 0] } } }),
      box("coin", [0, 0, 1], { parent: "r/right/lid" }),
    ]);
    expect(driver.node("r/left/lid")).toMatchObject({ position: [0, 2, 0], rotation: [30, 0, 0] });
    expectClose(driver.worldPosition("r/key"), [-2, 2 + Math.cos(Math.PI / 6), 10.5]);
    expectClose(driver.worldPosition("coin"), [2, 1, 11]);
    expect(driver.node("r/right/lamp").components.Watch.target).toEqual({ node: "r/right/lid" });
    const { material } = driver.node("r/left/lid").components.Shape;
    driver.tab.scene.resources.stateOf(material);
    await driver.api.idle();
    expect(driver.tab.scene.resources.get(material).color).toBe("#ff0000");
  });

  it("reports an override whose node goes from a prefab further in", async () => {
    const driver = await open([placing("r", "room", { overrides: { "left/lid": { hidden: true } } })]);
    const orphan = 'It overrides "left/lid", which its source does not have.';
    await driver.api.idle();
    expect(await problems(driver)).not.toContain(orphan);
    await changeOnDisk(driver, CHEST, ({ nodes }) => nodes.splice(1, 1));
    expect(await problems(driver)).toContain(orphan);
  });

  it("keeps its overrides through a rename and a reparent in the source, and reports one whose node is gone", async () => {
    const driver = await open([placing("c", "chest"), box("coin", [0, 0, 0], { parent: "c/lid" })]);
    await set(driver, "c/lid", "rotation", [45, 0, 0]);
    const text = driver.text();
    await changeOnDisk(driver, CHEST, ({ nodes }) =>
      Object.assign(nodes[1], { name: "Top", parent: "lamp" }),
    );
    expect(driver.node("c/lid")).toMatchObject({ name: "Top", parent: "c/lamp", rotation: [45, 0, 0] });

    await changeOnDisk(driver, CHEST, ({ nodes }) => nodes.splice(1, 1));
    expect([driver.text(), driver.childIds("c")]).toEqual([text, expect.arrayContaining(["coin"])]);
    expect(await problems(driver)).toContain('It overrides "lid", which its source does not have.');
    expectTreeToMatchRebuild(driver);
    await changeOnDisk(driver, CHEST, ({ nodes }) => nodes.push({ id: "lid" }));
    expect([driver.node("c/lid").rotation, driver.childIds("c/lid")]).toEqual([[45, 0, 0], ["coin"]]);
  });

  it("follows its prefab's tab, and the file again if that is closed unsaved", async () => {
    const driver = await open([placing("r", "room")]);
    const main = driver.tab;
    const inner = () => main.scene.node("r/right/lid")?.record.position;
    await driver.run("prefab.open", { id: "r/right/lid" });
    expect(driver.tab.path).toBe(CHEST);
    await set(driver, "lid", "position", [0, 5, 0]);
    expect(inner()).toEqual([0, 5, 0]);
    await driver.run("node.delete", { ids: ["lid"] });
    expect([inner(), main.scene.node("r/key").parent.id]).toEqual([undefined, "r/left"]);
    await driver.run("scene.close", { discard: true });
    await driver.api.idle();
    expect([inner(), main.scene.node("r/key").parent.id, main.modified]).toEqual([
      [0, 1, 0],
      "r/left/lid",
      false,
    ]);
    expectTreeToMatchRebuild(driver);
  });

  it("exports with its nested nodes and their materials", async () => {
    const driver = await open([placing("r", "room")]);
    await driver.run("scene.export", { path: "out.glb" });
    const { bytes } = await driver.disk.read("out.glb");
    await expectValidGlb(bytes);
    const { nodes, meshes, materials } = glbJson(bytes);
    const colorOf = ({ mesh }) =>
      materials[meshes[mesh].primitives[0].material].pbrMetallicRoughness.baseColorFactor;
    expect(nodes.filter(({ name }) => name === "Lid").map(colorOf)).toEqual([
      [1, 0, 0, 1],
      [1, 0, 0, 1],
    ]);
  });
});

describe("a prefab that would contain itself", () => {
  const CHAIN = `${CHEST} → ${pathOf("room")} → ${CHEST}`;

  it.each([
    ["node.add", placing("x", "room")],
    ["node.add", { instance: { asset: "scn_room" } }],
    ["asset.place", { path: pathOf("room") }],
    ["node.set", { ids: ["lamp"], path: "instance", value: { path: pathOf("room") } }],
  ])("is refused by %s, with the chain", async (command, args) => {
    const driver = await open([]);
    await driver.run("scene.open", { path: CHEST });
    await expect(driver.run(command, args)).rejects.toThrow(CHAIN);
    expect(driver.history).toEqual([]);
  });

  it("is refused by a paste and by Apply", async () => {
    const driver = await open([placing("c", "chest"), placing("r", "room", { parent: "c" })]);
    await expect(driver.run("prefab.apply", { ids: ["c"] })).rejects.toThrow(CHAIN);
    const text = await driver.run("edit.copy", { ids: ["r"] });
    await driver.run("scene.open", { path: CHEST });
    await expect(driver.run("edit.paste", { text })).rejects.toThrow(CHAIN);
  });

  it("opens all the same if the files were written so, and says where the ring is", async () => {
    const files = {
      [pathOf("a")]: sceneText("a", [placing("b", "b")]),
      [pathOf("b")]: sceneText("b", [placing("a", "a")]),
    };
    const driver = await open([placing("top", "a")], { files });
    expect([...driver.tab.scene.nodes.keys()]).toEqual(["top", "top/b", "top/b/a"]);
    expect(await problems(driver)).toEqual([
      `A scene contains itself: ${["a", "b", "a"].map(pathOf).join(" → ")}.`,
    ]);
  });

  it("and one of the other space are refused", async () => {
    const driver = await open([], { settings: { space: "2d" } });
    await expect(driver.run("asset.place", { path: CHEST })).rejects.toThrow(
      "is a 3D scene, and this one is 2D",
    );
  });
});

describe("Make Prefab", () => {
  const nodes = [
    { id: "yard", position: [10, 0, 0], rotation: [0, 90, 0] },
    box("post", [1, 0, 0], {
      parent: "yard",
      rotation: [0, 20, 0],
      components: {
        Shape: { material: { res: "oak" } },
        Watch: { target: { node: "guard" }, self: { node: "sign" } },
      },
    }),
    box("sign", [0, 2, 0], { parent: "post" }),
    box("stone", [3, 1, 4]),
    { id: "guard", components: { Watch: { target: { node: "sign" } } } },
  ];
  const resources = [{ id: "oak", type: "Material", color: "#885522" }];

  it.each([[["post"]], [["post", "stone"]]])(
    "of %j moves nothing, and keeps references both ways",
    async (ids) => {
      const driver = await open(nodes, { resources });
      const [text, before] = [driver.text(), driver.api.worldMatrix("sign")];
      const id = await driver.run("prefab.create", { ids, path: "prefabs/sign" });
      expectClose(driver.api.worldMatrix(`${id}/sign`), before);
      expect(driver.node("guard").components.Watch.target).toEqual({ node: `${id}/sign` });
      expect(driver.node(`${id}/post`).components.Watch).toEqual({
        target: { node: "guard" },
        self: { node: `${id}/sign` },
      });
      expect(saved(driver, pathOf("sign")).resources).toEqual(resources);
      expect([driver.disk.text(pathOf("sign")).includes("guard"), driver.selection]).toEqual([false, [id]]);

      await driver.run("prefab.revert", { ids: [id] });
      expect(driver.node(`${id}/post`).components.Watch.target).toEqual({ node: "guard" });
      expectUndoRedoAndReopenToAgree(driver, text);
    },
  );

  it("replaces no file", async () => {
    const driver = await open(nodes, { resources });
    await expect(driver.run("prefab.create", { ids: ["post"], path: CHEST })).rejects.toThrow(
      "already exists",
    );
    expect([driver.disk.text(CHEST), driver.history]).toEqual([PREFABS[CHEST], []]);
  });
});

describe("Revert", () => {
  it("takes back a field, a component or everything, and leaves no empty override", async () => {
    const driver = await open([
      placing("r", "room"),
      { id: "eye", components: { Watch: { target: { node: "r/left/lid" } } } },
    ]);
    const text = driver.text();
    await set(driver, "r/left/lid", "rotation", [80, 0, 0]);
    await set(driver, "r/left/lid", "components.Shape.size", [2, 2, 2]);
    await driver.run("component.add", { ids: ["r/key"], type: "AudioSource", values: { unitSize: 5 } });
    await driver.run("component.remove", { ids: ["r/right/lamp"], type: "PointLight" });

    await driver.run("prefab.revert", { ids: ["r/left/lid"], path: "rotation" });
    expect(driver.node("r/left/lid")).toMatchObject({
      rotation: [30, 0, 0],
      components: { Shape: { size: [2, 2, 2] } },
    });
    await driver.run("prefab.revert", { ids: ["r/key"], path: "components.AudioSource.unitSize" });
    expect(driver.node("r/key").components.AudioSource.unitSize).toBe(2);
    await driver.run("prefab.revert", { ids: ["r"] });
    expect([driver.text(), await problems(driver)]).toEqual([
      text,
      expect.not.arrayContaining([expect.stringContaining("refers to")]),
    ]);
    expectUndoRedoAndReopenToAgree(driver, text);
  });
});

describe("Apply", () => {
  it("gives one field to every instance, saves the prefab with the scene, and undoes in both", async () => {
    const driver = await open([placing("a", "chest"), placing("b", "chest")]);
    await set(driver, "a/lamp", "components.PointLight.range", 9);
    await set(driver, "a/lamp", "position", [1, 1, 1]);
    const text = driver.text();
    await driver.run("prefab.apply", { ids: ["a/lamp"], path: "components.PointLight.range" });
    expect(driver.node("b/lamp")).toMatchObject({
      position: [0, 0, 0],
      components: { PointLight: { range: 9 } },
    });
    expect([driver.node("a").overrides, driver.disk.text(CHEST)]).toEqual([
      { lamp: { position: [1, 1, 1] } },
      PREFABS[CHEST],
    ]);

    await driver.run("scene.save");
    expect(driver.disk.text(CHEST)).toContain('"range":9');
    await driver.run("edit.undo");
    expect([driver.text(), driver.node("b/lamp").components.PointLight.range]).toEqual([text, 3]);
    await driver.run("scene.save");
    expect(driver.disk.text(CHEST)).toContain('"range":3');
    await driver.run("edit.redo");
    expect(driver.node("b/lamp").components.PointLight.range).toBe(9);
  });

  it("for all takes nested overrides, added children and their materials, and leaves what points outside", async () => {
    const driver = await open(
      [
        placing("r", "room"),
        placing("other", "room"),
        box("gem", [0, 0, 0], {
          parent: "r/right/lid",
          components: { Shape: { material: { res: "blue" } } },
        }),
        { id: "eye", components: { Watch: { target: { node: "gem" } } } },
      ],
      { resources: [{ id: "blue", type: "Material", color: "#0000ff" }] },
    );
    await set(driver, "r/left/lid", "position", [0, 3, 0]);
    await set(driver, "r/left/lamp", "components.Watch.target", { node: "eye" });
    const text = driver.text();
    await driver.run("prefab.apply", { ids: ["r"] });
    expect(driver.node("other/left/lid")).toMatchObject({ position: [0, 3, 0], rotation: [30, 0, 0] });
    expect([driver.node("other/gem").parent, driver.node("gem")]).toEqual(["other/right/lid", undefined]);
    expect(driver.node("eye").components.Watch.target).toEqual({ node: "r/gem" });
    expect(Object.keys(driver.node("r").overrides)).toEqual(["left/lamp"]);
    await driver.run("scene.save");
    expect(saved(driver, pathOf("room")).resources).toMatchObject([{ color: "#0000ff" }]);
    expectTreeToMatchRebuild(driver);
    await driver.run("edit.undo");
    expect([driver.text(), driver.node("other/gem")]).toEqual([text, undefined]);
  });

  it("is undone and redone after a file that it named was renamed", async () => {
    const files = { "oak.material.json": '{"plinth": 1, "id": "res_0123456789ab"}' };
    const driver = await open([placing("a", "chest"), placing("b", "chest")], { files });
    const worn = () => driver.node("b/lid").components.Shape.material;
    await driver.run("material.apply", { ids: ["a/lid"], path: "oak.material.json" });
    await driver.run("prefab.apply", { ids: ["a"] });
    await driver.run("asset.move", { from: "oak.material.json", to: "ash.material.json" });
    await driver.run("edit.undo");
    expect(worn()).toEqual({ res: `${CHEST}#red` });
    await driver.run("edit.redo");
    expect(worn().path).toBe("ash.material.json");
  });

  it("is not undone over a later change of the prefab, and says why", async () => {
    const driver = await open([placing("a", "chest")]);
    await set(driver, "a/lid", "position", [0, 2, 0]);
    await driver.run("prefab.apply", { ids: ["a"] });
    await driver.run("scene.open", { path: CHEST });
    await set(driver, "lid", "position", [0, 7, 0]);
    await driver.run("scene.open", { path: MAIN_SCENE });
    const history = driver.history;
    await expect(driver.run("edit.undo")).rejects.toThrow(`${CHEST} has been changed since`);
    expect([driver.history, driver.node("a/lid").position]).toEqual([history, [0, 7, 0]]);
  });
});

it("unpacks one level, as it stands, with references, guests and materials following", async () => {
  const driver = await open([
    placing("r", "room", { position: [0, 0, 5], overrides: { "left/lid": { position: [0, 2, 0] } } }),
    box("coin", [0, 1, 0], { parent: "r/left/lid", components: { Watch: { target: { node: "r/key" } } } }),
  ]);
  const [text, coin] = [driver.text(), driver.api.worldMatrix("coin")];
  await driver.run("prefab.unpack", { ids: ["r"] });
  const [left] = driver.childIds("r");
  expect(driver.node(left).overrides).toEqual({ lid: { position: [0, 2, 0], rotation: [30, 0, 0] } });
  await driver.run("prefab.unpack", { ids: [left] });
  expectClose(driver.api.worldMatrix("coin"), coin);
  const lid = driver.node(driver.node("coin").parent);
  expect([lid.name, lid.components.Shape.material]).toEqual(["Lid", { res: "red" }]);
  expect(driver.node(driver.node("coin").components.Watch.target.node).parent).toBe(lid.id);
  expect(JSON.parse(driver.text()).resources).toMatchObject([{ id: "red", color: "#ff0000" }]);
  expectTreeToMatchRebuild(driver);
  expectUndoRedoAndReopenToAgree(driver, text);
});

it("edits in place from the same point of view, and comes back to it", async () => {
  const driver = await open([
    placing("c", "chest", { position: [5, 0, -3], rotation: [0, 70, 0], scale: [2, 2, 2] }),
  ]);
  const { view } = driver.lookAt([9, 6, 8], [5, 0, -3]).api;
  const before = view.toScreen(driver.worldPosition("c/lid"));
  await driver.select(["c"]).run("prefab.editInPlace");
  expect(view.toScreen(driver.worldPosition("lid"))).toEqual({
    x: expect.closeTo(before.x),
    y: expect.closeTo(before.y),
  });
  await driver.run("node.add", box("hinge"));
  await driver.run("prefab.leave");
  expect(view.toScreen(driver.worldPosition("c/lid")).x).toBeCloseTo(before.x);
  expect([driver.tab.path, driver.node("c/hinge").parent]).toEqual([MAIN_SCENE, "c"]);
  await driver.run("scene.save");
  expect(driver.disk.text(CHEST)).toContain("hinge");
});
