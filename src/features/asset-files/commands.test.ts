import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { box, MAIN_SCENE, openEditor } from "../../../test/support/editor-driver.ts";
import { PREFABS, pathOf, placing, sceneText } from "../../../test/support/prefabs.ts";

const model = (name) =>
  new Uint8Array(readFileSync(new URL(`../../../templates/sample/assets/${name}.glb`, import.meta.url)));
const [CRATE, BARREL] = [model("crate"), model("barrel")];
const AT = "assets/crate.glb";
const META = `${AT}.meta.json`;
const statusOf = ({ tab: { scene } }, id) => scene.instanceState(scene.node(id)).status;
const pathsOn = async ({ disk }) =>
  (await disk.list())
    .map(({ path }) => path)
    .filter((path) => !path.startsWith(".plinth"))
    .sort();

async function afterwards(driver) {
  await driver.editor.project.refresh();
  await driver.api.idle();
}

/** A new editor on the same files, as after a restart. */
async function reopened({ disk }) {
  const entries = await Promise.all(
    (await disk.list()).map(async ({ path }) => [path, (await disk.read(path)).bytes]),
  );
  const driver = await openEditor({ files: Object.fromEntries(entries) });
  await driver.run("asset.tidyIds");
  await driver.api.idle();
  return driver;
}

async function withPlacedCrate() {
  const driver = await openEditor({ files: { [AT]: CRATE } });
  const id = await driver.run("asset.place", { path: AT });
  await driver.run("scene.save");
  await afterwards(driver);
  return { driver, id };
}

describe("asset.move", () => {
  it("keeps references whole in open and closed scenes, in the history, and in nothing but their paths", async () => {
    const closed = `{ "plinth": 1, // mine\n "nodes": [ {"id": "a", "name": "${AT}", "instance": { "path": "${AT}" } } ] }`;
    const driver = await openEditor({
      nodes: [{ id: "bare", instance: { path: AT } }],
      files: { [AT]: CRATE, "other.scene.json": closed },
    });
    const placed = await driver.run("asset.place", { path: AT });
    await driver.run("node.delete", { ids: ["bare"] });
    expect(await driver.run("asset.move", { from: AT, to: "props/box.glb" })).toBe("props/box.glb");

    expect(driver.disk.text("other.scene.json")).toBe(
      closed.replace(`"path": "${AT}"`, '"path": "props/box.glb"'),
    );
    await driver.run("edit.undo");
    await driver.api.idle();
    expect([driver.node("bare").instance, driver.node(placed).instance.path]).toEqual([
      { path: "props/box.glb" },
      "props/box.glb",
    ]);
    expect([statusOf(driver, "bare"), statusOf(driver, placed), driver.messages]).toEqual([
      "ready",
      "ready",
      [],
    ]);
    await driver.run("scene.save");
    expect(await pathsOn(driver)).toEqual([
      "other.scene.json",
      "plinth.json",
      "props/box.glb",
      "props/box.glb.meta.json",
      MAIN_SCENE,
    ]);
  });

  it("takes a folder of prefabs, materials and the open entry scene along, and leaves nothing unsaved", async () => {
    const driver = await openEditor({ nodes: [placing("r", "room")], files: PREFABS });
    const material = await driver.run("asset.create", { type: "Material", path: "prefabs/oak" });
    await driver.run(
      "node.add",
      box("plank", [0, 0, 0], { components: { Shape: { material: { path: material } } } }),
    );
    await driver.run("scene.save");
    await driver.run("asset.move", { from: "prefabs", to: "kit/parts" });
    await driver.run("asset.move", { from: MAIN_SCENE, to: "levels/one.scene.json" });
    expect([driver.tab.path, driver.api.dirty, driver.messages]).toEqual([
      "levels/one.scene.json",
      false,
      [],
    ]);
    expect(driver.disk.text("levels/one.scene.json")).toBe(driver.text());
    expect(driver.node("r/left/lid").components.Shape.material.res).toBe("kit/parts/chest.scene.json#red");
    expect(JSON.parse(driver.disk.text("plinth.json")).entry).toBe("levels/one.scene.json");
    expect((await driver.run("problems.list")).filter(({ severity }) => severity === "error")).toEqual([]);
  });

  const gltf = (buffer) =>
    JSON.stringify({
      asset: { version: "2.0" },
      buffers: [{ uri: buffer, byteLength: 4 }],
      images: [{ uri: "../skins/a%20b.png" }],
    });
  const KIT = {
    "kit/m/a.gltf": gltf("a.bin"),
    "kit/m/a.bin": "aaaa",
    "kit/m/b.gltf": gltf("b.bin"),
    "kit/m/b.bin": "bbbb",
    "kit/skins/a b.png": "png",
  };

  it("brings a model's side files, copying those that others need, and never moves one from under its model", async () => {
    const driver = await openEditor({ files: KIT });
    await expect(driver.run("asset.move", { from: "kit/m/a.bin", to: "kit/m/c.bin" })).rejects.toThrow(
      "kit/m/a.gltf needs a.bin",
    );
    await expect(driver.run("asset.move", { from: "kit/skins", to: "kit/looks" })).rejects.toThrow(
      "needs a b.png",
    );
    await driver.run("asset.move", { from: "kit/m/a.gltf", to: "new/n/" });
    expect((await pathsOn(driver)).filter((path) => /^(kit|new)/.test(path))).toEqual([
      "kit/m/b.bin",
      "kit/m/b.gltf",
      "kit/skins/a b.png",
      "new/n/a.bin",
      "new/n/a.gltf",
      "new/skins/a b.png",
    ]);
  });

  it.each([
    [AT, "assets/BARREL.glb", "assets/barrel.glb already exists"],
    [AT, "assets/crate.txt", "must end in .glb"],
    [AT, "../crate.glb", "outside the project"],
    [AT, ".hidden/crate.glb", "starts with a dot"],
    [AT, "what?.glb", "on every system"],
    ["assets", "assets/inner", "into itself"],
    ["gone.glb", "here.glb", "does not exist"],
    ["plinth.json", "other.json", "so it stays"],
  ])("refuses %s to %s, and moves nothing", async (from, to, reason) => {
    const driver = await openEditor({ files: { [AT]: CRATE, "assets/barrel.glb": BARREL } });
    const before = await pathsOn(driver);
    await expect(driver.run("asset.move", { from, to })).rejects.toThrow(reason);
    expect(await pathsOn(driver)).toEqual(before);
  });

  it("puts everything back if one file can't be moved", async () => {
    const { driver, id } = await withPlacedCrate();
    const [before, move] = [await pathsOn(driver), driver.disk.move.bind(driver.disk)];
    driver.disk.move = (from, to) => (from === META ? Promise.reject(new Error("locked")) : move(from, to));
    await expect(driver.run("asset.move", { from: AT, to: "b.glb" })).rejects.toThrow("locked");
    expect([await pathsOn(driver), driver.node(id).instance.path]).toEqual([before, AT]);
  });
});

describe("outside the editor", () => {
  it.each([
    ["with its sidecar, while open", true, false],
    ["without its sidecar, while open", false, false],
    ["with its sidecar, while closed", true, true],
    ["without its sidecar, while closed", false, true],
  ])("a file is moved and renamed %s", async (_, withSidecar, closed) => {
    const { driver: first, id } = await withPlacedCrate();
    await first.disk.move(AT, "props/box.glb");
    if (withSidecar) await first.disk.move(META, "props/box.glb.meta.json");
    const driver = closed ? await reopened(first) : first;
    await afterwards(driver);
    expect([statusOf(driver, id), driver.api.dirty, driver.messages]).toEqual(["ready", false, []]);
    expect((await pathsOn(driver)).filter((path) => path.includes(".glb"))).toEqual([
      "props/box.glb",
      "props/box.glb.meta.json",
    ]);
  });

  it.each([false, true])(
    "a copy gets a new id, and the original keeps its users (closed: %s)",
    async (closed) => {
      const { driver: first, id } = await withPlacedCrate();
      const meta = first.disk.text(META);
      // The copy has the shorter name and, after the original is saved again, the older date.
      first.disk.put("a.glb", BARREL);
      first.disk.put("a.glb.meta.json", meta);
      first.disk.put(AT, CRATE);
      const driver = closed ? await reopened(first) : first;
      await afterwards(driver);
      expect(driver.disk.text(META)).toBe(meta);
      expect(JSON.parse(driver.disk.text("a.glb.meta.json")).id).not.toBe(JSON.parse(meta).id);
      expect(await driver.editor.project.ids.resolve(driver.node(id).instance)).toBe(AT);
    },
  );

  it("a copied prefab gets a new id before a scene can refer to it", async () => {
    const copy = pathOf("chest-copy");
    const driver = await openEditor({ files: { ...PREFABS, [copy]: PREFABS[pathOf("chest")] } });
    const { asset } = driver.node(await driver.run("asset.place", { path: copy })).instance;
    expect([asset === "scn_chest", JSON.parse(driver.disk.text(copy)).id]).toEqual([false, asset]);
    expect(driver.disk.text(pathOf("chest"))).toBe(PREFABS[pathOf("chest")]);
  });

  it("a changed model or material reloads in place", async () => {
    const { driver, id } = await withPlacedCrate();
    const reference = {
      path: await driver.run("asset.create", { type: "Material", path: "oak.material.json" }),
    };
    driver.tab.scene.resources.stateOf(reference);
    const before = driver.childIds(id);
    driver.disk.put(AT, BARREL);
    driver.disk.put(reference.path, '{"plinth": 1, "color": "#123456"}');
    await afterwards(driver);
    expect(driver.childIds(id)).not.toEqual(before);
    expect(driver.tab.scene.resources.get(reference)).toMatchObject({ type: "Material", color: "#123456" });
  });
});

it("creates each type once, under its own ending, and replaces nothing", async () => {
  const driver = await openEditor();
  expect(await driver.run("asset.create", { type: "Scene2D", path: "levels/flat" })).toBe(
    "levels/flat.scene.json",
  );
  await driver.run("scene.open", { path: "levels/flat.scene.json" });
  expect(driver.tab.scene.is2d).toBe(true);
  await expect(driver.run("asset.create", { type: "Scene", path: MAIN_SCENE })).rejects.toThrow(
    "already exists",
  );
  await expect(driver.run("asset.create", { type: "Sponge", path: "a" })).rejects.toThrow(
    /no type "Sponge".*Material/,
  );
});

it("duplicates under a free name and a new id, and lists a file's users by node", async () => {
  const driver = await openEditor({ nodes: [placing("here", "chest")], files: PREFABS });
  expect(await driver.run("asset.duplicate", { path: pathOf("chest") })).toBe(pathOf("chest-2"));
  expect(await driver.run("asset.duplicate", { path: pathOf("chest-2") })).toBe(pathOf("chest-3"));
  const { id, ...rest } = JSON.parse(driver.disk.text(pathOf("chest-2")));
  expect([id === "scn_chest", JSON.parse(sceneText("chest", rest.nodes, rest))]).toEqual([
    false,
    JSON.parse(PREFABS[pathOf("chest")]),
  ]);
  const users = await driver.run("asset.users", { path: pathOf("chest") });
  expect(users.map(({ path, nodes }) => [path, nodes.map((node) => node.id)])).toEqual([
    [MAIN_SCENE, ["here"]],
    [pathOf("room"), ["left", "right"]],
  ]);
});
