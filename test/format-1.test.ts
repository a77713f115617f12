// The fixture stands for the projects that people already have. If a test here fails, mend the product: never edit
// or regenerate the fixture. A new type goes into a new folder beside it.
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Vector3 } from "three";
import { expect, test } from "vitest";
import { headlessPlugins } from "../src/apps/headless-plugins.ts";
import { openEditor } from "../src/apps/node/open-editor.ts";
import { componentTypes, field, resourceTypes } from "../src/document/index.ts";
import { Registry } from "../src/plugin/index.ts";
import { raycast } from "../src/scene/index.ts";
import { filesIn, MAIN_SCENE, plinth, temporaryFolder } from "./support/cli.ts";
import { EditorDriver, expectClose } from "./support/editor-driver.ts";
import { FIXTURES, FLAT_SCENE, FORMAT_1, filesOf } from "./support/fixtures.ts";
import { expectValidGlb, glbJson } from "./support/gltf-checks.ts";

function copyOfFixture() {
  const folder = temporaryFolder();
  cpSync(FORMAT_1, folder, { recursive: true });
  return folder;
}

async function open(folder, path) {
  const driver = new EditorDriver(await openEditor(folder, { needsCode: true }));
  await driver.run("scene.open", { path });
  await driver.api.idle();
  return driver;
}

function hitFrom({ tab }, origin, direction) {
  const ray = tab.camera.rayAt({ x: 0, y: 0 }).set(new Vector3(...origin), new Vector3(...direction));
  return raycast(tab.scene, ray, () => true);
}

test("the fixture is as it was committed", () => {
  const hash = createHash("sha256");
  for (const [path, bytes] of Object.entries(filesOf(FORMAT_1))) hash.update(`${path}\n`).update(bytes);
  expect(hash.digest("hex")).toBe("c08beda7548d502ab0a121634bc9a6147ee1e457b55cc2e85f10c9c9d52154f4");
});

test("the fixtures use every type and every kind of field", () => {
  const folders = readdirSync(FIXTURES).filter((name) => name.startsWith("format-"));
  const text = folders.flatMap((name) => Object.values(filesOf(join(FIXTURES, name)))).join();
  const registry = new Registry(headlessPlugins);
  const uses = [
    ...registry.all(componentTypes).map(({ name }) => `"${name}":{`),
    ...registry.all(resourceTypes).map(({ name }) => `"type": "${name}"`),
    ...Object.keys(field).map((kind) => `field.${kind}(`),
  ];
  expect(uses.filter((use) => !text.includes(use))).toEqual([]);
});

test("its 3D scene opens with no warning, and means what it did", async () => {
  const driver = await open(copyOfFixture(), MAIN_SCENE);
  const size = (id) => driver.tab.scene.requireNode(id).worldBounds().getSize(new Vector3());
  // One metre along X in a parent at [2, 0, 0] that is turned a quarter and doubled.
  expectClose(driver.worldPosition("ball"), [2, 0, -2]);
  // The gate's -4, its left post's -1, the override's 3, and the sign's own half.
  expectClose(driver.worldPosition("sign"), [-5, 3.5, 0]);
  expect(driver.node("gate/left/bulb").components.PointLight).toMatchObject({ color: "#ff0000", range: 3 });
  expect(driver.node("gate/right/bulb").components.PointLight).toMatchObject({ color: "#ffffff", range: 4 });
  expectClose(driver.worldPosition("arm/Shoulder-Elbow-Hand"), [6, 2, 0]);
  expect(driver.node("arm/Skin").components.Morph.weights).toEqual({ Wide: 0.5 });
  expectClose(size("spike"), [1, 2, 1]);
  expectClose(size("square/Square"), [2, 1.5, 0]);
  // Its sidecar halves it.
  expectClose(size("splinter/Mesh").toArray().sort(), [0.5, 1.25, 1.5]);
  expect(driver.node("mule").components.Carrier).toMatchObject({
    reach: 2,
    senses: ["smell"],
    cargo: { salt: 2 },
    task: { type: "haul", metres: 7 },
    owner: { node: "gate/left/pole" },
  });

  expect(hitFrom(driver, [1.5, 1, -5], [0, 0, -1]).node.id).toBe("wall");
  expect(hitFrom(driver, [0, 1, -5], [0, 0, -1])).toBeUndefined();
  const [raised, level, hole] = [0, 12, -8].map((x) => hitFrom(driver, [x, 9, -30], [0, -1, 0])?.point.y);
  expect([raised > 0.01, level, hole]).toEqual([true, expect.closeTo(0), undefined]);
  expect(await driver.run("foliage.count")).toMatchObject([{ path: "assets/sail.gltf", count: 3 }]);
  expect(await driver.run("navmesh.path", { from: [0, 0, 1], to: [0, 0, -2] })).toMatchObject({
    complete: true,
    stale: false,
    length: expect.closeTo(3, 1),
  });
  expect(await driver.run("shader.read", { path: "assets/tint.shader.json" })).toContain(
    "colorParam(#ff6a1a)",
  );
  expect(await driver.run("drift.count")).toBe(1);
  expect([driver.messages, await driver.run("problems.list")]).toEqual([[], []]);
});

test("each scene is saved whole, and every other file is left as it is", async () => {
  const folder = copyOfFixture();
  const driver = await open(folder, FLAT_SCENE);
  // Eight pixels of picture, at four times the size.
  expectClose(driver.tab.scene.requireNode("tile").worldBounds().min.toArray().slice(0, 2), [34, 44]);
  for (const path of filesIn(FORMAT_1).filter((name) => name.endsWith(".scene.json"))) {
    await driver.run("scene.open", { path });
    const id = await driver.run("node.add", {});
    await driver.run("scene.save");
    await driver.run("node.delete", { ids: [id] });
    await driver.run("scene.save");
  }
  expect(driver.editor.log.entries.value.filter(({ level }) => level !== "info")).toEqual([]);
  expect(filesOf(folder)).toMatchObject(filesOf(FORMAT_1));
});

test("the command line checks, simulates and exports it", async () => {
  const folder = copyOfFixture();
  expect(plinth(["check", folder, "--json"])).toEqual({ status: 0, stdout: "[]\n", stderr: "" });
  const afterASecond = (scene) =>
    JSON.parse(plinth(["simulate", join(folder, scene), "--steps", "60", "--json"]).stdout);
  const { crate, mule, lift, swing } = afterASecond(MAIN_SCENE);
  expectClose(crate.position, [-3, 0, 3], 1);
  // Its script moves it 3 m/s along X, and the plugin's system 2 m/s along Z.
  expectClose(mule.position, [3, 6, 2], 3);
  // Half of a clip that rises 4 m in two seconds.
  expectClose(lift.position, [10, 2, 0], 3);
  expectClose(swing.position, [6, 3, 6], 2);
  expectClose(afterASecond(FLAT_SCENE).tile.position, [50, 16, 0], 1);

  const output = join(folder, "level.glb");
  expect(plinth(["export", join(folder, MAIN_SCENE), "-o", output]).status).toBe(0);
  const bytes = new Uint8Array(readFileSync(output));
  await expectValidGlb(bytes);
  const { nodes, animations } = glbJson(bytes);
  const names = nodes.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(["Wall", "Bulb", "Elbow", "Terrain", "Sign", "Spike"]));
  expect(names.filter((name) => ["Secret", "Doorway"].includes(name))).toEqual([]);
  expect(animations.map(({ name }) => name)).toContain("Bend");
});

test("it builds, with every kind of file and its code", () => {
  const site = temporaryFolder();
  expect(plinth(["build", copyOfFixture(), "-o", site]).status).toBe(0);
  const { name, assets, code } = JSON.parse(readFileSync(join(site, "registry.json"), "utf8"));
  expect([name, filesIn(site)]).toEqual(["Format 1", expect.arrayContaining(["index.html", code.file])]);
  // An OBJ's materials go into the model, and a function into the shaders that call it.
  const shipped = /^(assets|prefabs|scenes|scene-data)\/(?!.*\.(meta\.json|mtl|shader-function\.json)$)/;
  expect(Object.keys(assets)).toEqual(
    expect.arrayContaining(filesIn(FORMAT_1).filter((path) => shipped.test(path))),
  );
});
