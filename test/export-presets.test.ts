import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Vector3 } from "three";
import { expect, test } from "vitest";
import { findBlender, openInBlender } from "./support/blender.mjs";
import { filesIn, plinth, temporaryFolder, temporaryProject, writeFiles } from "./support/cli.ts";
import { openEditor } from "./support/editor-driver.ts";
import {
  AWKWARD,
  exportFrom,
  forwardOf,
  instancedTriangle,
  measureDrawn,
  near,
  nearMeasure,
  PRESETS,
  placedParts,
  shape,
  shownNodes,
} from "./support/exports.ts";
import { expectValidGlb, glbJson, loadWithThree, measure } from "./support/gltf-checks.ts";

const COURTYARD = "scenes/courtyard.scene.json";
/** Blender's lights are in watts, of which one gives this many lumens. */
const LUMENS_PER_WATT = 683;

let sample: ReturnType<typeof exportSample> | undefined;

/** The sample as the editor has it, and as the command line writes it for each preset. */
async function exportSample() {
  const cwd = temporaryProject({ template: "sample" });
  const files = Object.fromEntries(filesIn(cwd).map((path) => [path, readFileSync(join(cwd, path))]));
  const driver = await openEditor({ files });
  await driver.run("scene.open", { path: COURTYARD });
  // Nothing has asked for the foliage's models yet, as nothing is drawn here.
  for (const node of shownNodes(driver)) placedParts(driver.tab.scene, node);
  await driver.editor.project.work.settled();
  const exports = PRESETS.map((preset) => {
    const result = plinth(["export", COURTYARD, "-o", "a.glb", "--preset", preset], { cwd });
    expect(result, result.stderr).toMatchObject({ status: 0, stdout: "a.glb\n" });
    return [preset, readFileSync(join(cwd, "a.glb"))];
  });
  return { driver, exports: Object.fromEntries(exports) };
}

/** Texture paint is exported as a mesh of its own, which the editor has no counterpart of. */
const isDecal = ({ name }) => /Paint(\.\d+)?$/.test(name);
const lightOf = ({ components = {} }) =>
  components.DirectionalLight ?? components.PointLight ?? components.SpotLight;
const lightsOf = (driver) => shownNodes(driver).filter(({ record }) => lightOf(record));

test.each(PRESETS)("the sample opens in three's stock loader as the editor has it: %s", async (preset) => {
  sample ??= exportSample();
  const { driver, exports } = await sample;
  await expectValidGlb(exports[preset]);
  expect(glbJson(exports[preset]).extensionsRequired).toBeUndefined();
  const { scene } = await loadWithThree(exports[preset]);
  const decals = [];
  scene.traverse((object) => isDecal(object) && decals.push(object));
  expect(decals).toHaveLength(driver.tab.scene.withComponent("Paint").size);
  for (const decal of decals) decal.removeFromParent();
  expect(measure(scene)).toEqual(nearMeasure(measureDrawn(driver)));
  const objects = new Map();
  scene.traverse((object) => object.userData.id && objects.set(object.userData.id, object));
  expect([...objects].map(([id, { userData }]) => [id, userData.name]).sort()).toEqual(
    shownNodes(driver)
      .map(({ id, label }) => [id, label])
      .sort(),
  );
  expect(lightsOf(driver).length).toBeGreaterThan(1);
  for (const node of lightsOf(driver)) {
    const light = objects.get(node.id);
    expect(light.intensity).toBe(lightOf(node.record).intensity);
    expect([...light.getWorldPosition(new Vector3())]).toEqual(near(node.worldPosition()));
    const aim = light.target?.getWorldPosition(new Vector3()).sub(node.worldPosition());
    if (!light.isPointLight) expect([...aim.normalize()]).toEqual(near(forwardOf(node)));
  }
});

function expectBlenderToAgree(objects, driver, preset) {
  const byId = new Map(objects.filter(({ id }) => id).map((object) => [object.id, object]));
  const byName = new Map(objects.map((object) => [object.name, object]));
  const ownerOf = (object) => object && (object.id ?? ownerOf(byName.get(object.parent)));
  expect([...byId.keys()].sort()).toEqual(
    shownNodes(driver)
      .map(({ id }) => id)
      .sort(),
  );
  for (const node of shownNodes(driver)) {
    const object = byId.get(node.id);
    const where = `${node.id} for ${preset}`;
    // Blender numbers a name that repeats.
    expect(object.name.replace(/\.\d+$/, ""), where).toBe(node.label);
    expect(object.position, where).toEqual(near(node.worldPosition()));
    expect(Object.keys(object.components ?? {}).sort(), where).toEqual(
      Object.keys(node.record.components ?? {}).sort(),
    );
    if (preset !== "godot")
      expect(byName.get(object.parent)?.id, where).toBe(node.parent.parent && node.parent.id);
    const meshes = objects.filter(
      (other) => other.type === "MESH" && !isDecal(other) && ownerOf(other) === node.id,
    );
    const foliage = node.record.components?.Foliage;
    // Debian's Blender reads no GPU instances, and shows each entry's model once.
    if (foliage && preset === "three") expect(meshes, where).toHaveLength(Object.keys(foliage.kinds).length);
    else if (node.parts.length === 0 && !foliage) expect(meshes, where).toEqual([]);
    else expect(together(meshes), where).toEqual(nearMeasure(measureDrawn(driver, [node.id])));
  }
  for (const node of lightsOf(driver))
    expect(byId.get(node.id).direction, node.id).toEqual(near(forwardOf(node)));
}

function together(meshes) {
  const corner = (key, pick) => [0, 1, 2].map((axis) => pick(...meshes.map((mesh) => mesh[key][axis])));
  const triangles = meshes.reduce((sum, mesh) => sum + mesh.triangles, 0);
  return { triangles, min: corner("min", Math.min), max: corner("max", Math.max) };
}

test("Blender opens every preset with the editor's objects, bounds and lights", async (context) => {
  if (!findBlender()) console.warn("Skipped, because there is no Blender. See scripts/install-blender.mjs.");
  context.skip(!findBlender(), "there is no Blender");
  sample ??= exportSample();
  const { driver, exports } = await sample;
  const folder = temporaryFolder();
  const awkward = await openEditor(AWKWARD);
  const Guard = { route: [{ node: "b0" }], alert: null, say: ["halt", "go"] };
  const repeats = await openEditor({
    files: { "a.glb": instancedTriangle() },
    nodes: [
      { id: "model", instance: { path: "a.glb" }, components: { Guard } },
      ...Array.from({ length: 120 }, (_, at) => shape(`b${at}`, {}, { position: [at * 1.37, 0, 3] })),
    ],
  });
  for (const preset of PRESETS)
    writeFiles(folder, {
      [`sample-${preset}.glb`]: exports[preset],
      [`awkward-${preset}.glb`]: (await exportFrom(awkward, preset)).bytes,
    });
  writeFiles(folder, { "repeats.glb": (await exportFrom(repeats, "blender")).bytes });
  const opened = openInBlender(folder);

  for (const preset of PRESETS) {
    expectBlenderToAgree(opened[`sample-${preset}.glb`], driver, preset);
    expectBlenderToAgree(opened[`awkward-${preset}.glb`], awkward, preset);
  }
  expectBlenderToAgree(opened["repeats.glb"], repeats, "blender");
  const find = (file, id) => opened[file].find((object) => object.id === id);
  expect(find("sample-blender.glb", "sun")).toMatchObject({
    light: "SUN",
    energy: expect.closeTo(3.1 / LUMENS_PER_WATT, 6),
  });
  expect(find("sample-blender.glb", "brazier-02-firelight").energy).toBeCloseTo(
    (9 * 4 * Math.PI) / LUMENS_PER_WATT,
    6,
  );
  expect(find("repeats.glb", "model").components).toEqual({ Guard });
  expect(find("repeats.glb", "b119")).toMatchObject({
    mesh: find("repeats.glb", "b0").mesh,
    images: [[256, 256]],
  });
});
