import { Matrix4, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { corpusFile, corpusTest } from "../../../test/support/corpus.ts";
import { openEditor } from "../../../test/support/editor-driver.ts";
import {
  AWKWARD,
  exportFrom,
  exportProject,
  instancedTriangle,
  measureDrawn,
  near,
  nearMeasure,
  PRESETS,
  shape,
  shownNodes,
} from "../../../test/support/exports.ts";
import { loadWithThree, measure } from "../../../test/support/gltf-checks.ts";
import { IMAGES } from "../../../test/support/media.ts";
import { floats, model, skinnedTriangle, toGlb, triangle } from "../../../test/support/models.ts";
import { FLAT, png, sprite } from "../../../test/support/sprites.ts";

const INSTANCING = "EXT_mesh_gpu_instancing";
const placed = (path) => ({ id: "a", instance: { path } });
const batchesOf = (json) => json.nodes.filter(({ extensions }) => extensions?.[INSTANCING]);

async function expectToBeDrawnAlike({ driver, bytes }) {
  const { scene } = await loadWithThree(bytes);
  expect(measure(scene)).toEqual(nearMeasure(measureDrawn(driver)));
  return scene;
}

describe.each(PRESETS)("the preset %s", (preset) => {
  test("keeps every node of an awkward scene by name and id, where it is drawn", async () => {
    const result = await exportProject(AWKWARD, preset);
    await expectToBeDrawnAlike(result);
    for (const { id, label } of shownNodes(result.driver)) expect(result.node(id).name).toBe(label);
    expect(result.json.extensionsRequired).toBeUndefined();
  });

  test("writes an empty scene, one with no extent, and a 2D one", async () => {
    expect((await exportProject({}, preset)).json.extensionsUsed).toBeUndefined();
    const flattened = [
      shape("a", {}, { scale: [0, 0, 0] }, { RigidBody: {} }),
      shape("b", { kind: "sphere" }, { parent: "a" }, { RigidBody: {} }),
      shape("c", { kind: "wedge" }, { scale: [1, 0, 1] }),
    ];
    await expectToBeDrawnAlike(await exportProject({ nodes: flattened }, preset));
    const hero = sprite("hero", "a.png", [10, 20]);
    Object.assign(hero.components, { RigidBody: {}, Collider2D: {} });
    const flat = await exportProject(
      { settings: FLAT, nodes: [hero], files: { "a.png": png(["rg"]) } },
      preset,
    );
    await expectToBeDrawnAlike(flat);
    expect(flat.warnings).toContainEqual(expect.stringContaining("no 2D physics"));
    expect(flat.json.extensionsUsed).toEqual(["KHR_materials_unlit"]);
  });

  test("has a model's own instances, on the GPU only for three", async () => {
    const result = await exportProject(
      { nodes: [placed("a.glb")], files: { "a.glb": instancedTriangle() } },
      preset,
    );
    expect(measure(await expectToBeDrawnAlike(result)).triangles).toBe(3);
    expect(result.json.extensionsUsed?.includes(INSTANCING) ?? false).toBe(preset === "three");
  });

  corpusTest("holds skinned, compressed and instanced models in a form that needs no decoder", async () => {
    const paths = [
      "characters/fox/Fox.glb",
      "characters/soldier/character-soldier.glb",
      "gltf-features/draco-box/Box_Draco.glb",
      "gltf-features/meshopt/BoxMeshopt.glb",
      "gltf-features/ktx2/CesiumBalloonKTX2.glb",
    ];
    const nodes = paths.map((path, at) => ({
      id: `n${at}`,
      instance: { path },
      scale: [-2, 2, 2],
      components: at % 2 ? {} : { RigidBody: {} },
    }));
    const sideFiles = ["characters/soldier/Textures/colormap.png", "gltf-features/meshopt/BoxMeshopt.bin"];
    const files = Object.fromEntries([...paths, ...sideFiles].map((path) => [path, corpusFile(path)]));
    const result = await exportProject({ nodes, files }, preset);
    await expectToBeDrawnAlike(result);
    const readsKtx = preset === "three" || preset === "godot";
    expect(result.json.extensionsRequired).toEqual(readsKtx ? ["KHR_texture_basisu"] : undefined);
    expect(result.json.extensionsUsed?.join() ?? "").not.toMatch(/compression|quantization/);
    expect(result.warnings.some((warning) => warning.includes("KTX2"))).toBe(!readsKtx);
  });
});

describe("large repeats", () => {
  const copies = (count, more = () => ({}), Shape = {}) =>
    Array.from({ length: count }, (_, at) =>
      Object.assign(
        shape(`n${at}`, Shape, { name: `Rock ${at}`, position: [at * 1.37, 0, 2], rotation: [0, at * 7, 0] }),
        more(at),
      ),
    );

  test("become GPU instances for three, and each keeps its node", async () => {
    const nodes = [
      { id: "field", rotation: [0, 30, 0], scale: [1, 2, -1] },
      { id: "corner", parent: "field", position: [0, 5, 0] },
      ...copies(150, (at) => ({ parent: at % 2 ? "field" : "corner", scale: [1, 2 + at / 100, 3] })),
    ];
    const result = await exportProject({ nodes }, "three");
    const scene = await expectToBeDrawnAlike(result);
    expect(result.json.extensionsRequired).toBeUndefined();
    expect(result.warnings).toContainEqual(expect.stringContaining(`without ${INSTANCING}`));
    for (const at of [0, 77, 149]) {
      const { id, instanced, components } = scene.getObjectByName(`Rock_${at}`).userData;
      const batch = scene.getObjectByName(instanced.batch);
      expect([batch.count, batch.parent.name, batch.userData.instances[instanced.index]]).toEqual([
        150,
        "field",
        id,
      ]);
      const matrix = new Matrix4();
      batch.getMatrixAt(instanced.index, matrix);
      expect(matrix.premultiply(batch.matrixWorld).elements).toEqual(
        near(result.driver.api.worldMatrix(`n${at}`)),
      );
      expect(components.Shape.kind).toBe("box");
    }
    // All that a loader without the extension draws.
    const [first] = batchesOf(result.json)[0].extras.instances;
    expect([...scene.getObjectByName("Instances_1").getWorldPosition(new Vector3())]).toEqual(
      near(result.driver.api.worldMatrix(first).slice(12, 15)),
    );
  });

  test.each([undefined, "godot", "bevy", "blender"])(
    "are nodes that share a mesh for the preset %s",
    async (preset) => {
      const { json, warnings } = await exportProject({ nodes: copies(150) }, preset);
      expect(json.nodes.filter(({ mesh, extras }) => mesh === 0 && extras.id)).toHaveLength(150);
      expect(json.extensionsUsed).not.toContain(INSTANCING);
      expect(warnings).toEqual([expect.stringContaining("grid follows their own axes")]);
    },
  );

  test("leave their meshes to the nodes that a game handles, or that can't be instances", async () => {
    const kept = {
      script: shape("script", {}, {}, { Spin: {} }),
      body: shape("body", {}, {}, { RigidBody: {} }),
      below: shape("below", {}, { parent: "body" }),
      lamp: shape("lamp", {}, {}, { PointLight: {} }),
      pickup: shape("pickup", {}, {}, { Collider: { trigger: true } }),
      grouped: shape("grouped", {}, { groups: ["loot"] }),
      watched: shape("watched"),
      mirrored: shape("mirrored", {}, { scale: [-1, 1, 1] }),
      sheared: shape("sheared", {}, { parent: "uneven", rotation: [0, 30, 0] }),
    };
    const nodes = [
      ...copies(100),
      ...Object.values(kept),
      shape("solid", {}, {}, { Collider: { shape: "sphere" } }),
      { id: "uneven", scale: [2, 1, 1] },
      { id: "eye", components: { Watch: { target: { node: "watched" } } } },
    ];
    const result = await exportProject({ nodes }, "three");
    await expectToBeDrawnAlike(result);
    const withMesh = result.json.nodes.filter(({ mesh, extras }) => mesh !== undefined && extras.id);
    expect(withMesh.map(({ name }) => name).sort()).toEqual(Object.keys(kept).sort());
  });

  test("of a model are instanced, unless they are few, blended or skinned", async () => {
    const files = { "still.glb": toGlb(triangle()), "skinned.glb": toGlb(skinnedTriangle()) };
    const resources = [{ id: "glass", type: "Material", opacity: 0.5 }];
    const models = (path) => copies(100, () => ({ instance: { path }, components: {} }));
    const count = async (nodes) =>
      batchesOf((await exportProject({ nodes, files, resources }, "three")).json).length;
    expect(await count(models("still.glb"))).toBe(1);
    expect(await count(models("skinned.glb"))).toBe(0);
    expect(await count(copies(99))).toBe(0);
    expect(await count(copies(100, undefined, { material: { res: "glass" } }))).toBe(0);
  });
});

describe("what an engine can't read", () => {
  const painted = (values) => ({
    nodes: [shape("a", { material: { res: "m" } })],
    resources: [{ id: "m", type: "Material", ...values }],
    files: { "a.png": png(["rg"]), "a.webp": IMAGES["a.webp"] },
  });

  test("an image that would make it refuse the file is left out, and named", async () => {
    const { json, warnings } = await exportProject(
      painted({ baseMap: { texture: { path: "a.webp" } } }),
      "bevy",
    );
    expect([json.images, json.extensionsUsed, json.extensionsRequired]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
    expect(warnings).toEqual([expect.stringMatching(/Bevy .* WebP .* "a"/)]);
  });

  test("tilings, extensions, ranges and names that it takes otherwise are listed", async () => {
    const texture = { path: "a.png" };
    const project = painted({
      baseMap: { texture },
      normalMap: { texture, tiling: "triplanar", repeat: [2, 2] },
    });
    const sheen = triangle({ extensionsUsed: ["KHR_materials_sheen"] });
    sheen.json.materials = [{ extensions: { KHR_materials_sheen: {} } }];
    sheen.json.meshes[0].primitives[0].material = 0;
    project.files["a.glb"] = toGlb(sheen);
    project.nodes.push(
      { id: "b", name: "Front_Wheel 2", instance: { path: "a.glb" } },
      { id: "lamp", name: "Protocol", components: { PointLight: {}, AudioSource: {} } },
    );
    const driver = await openEditor(project);
    const expectListed = async (preset, ...texts) =>
      expect((await exportFrom(driver, preset)).warnings).toEqual(
        ["no sound", ...texts].map((text) => expect.stringContaining(text)),
      );
    await expectListed("three");
    await expectListed("bevy", "KHR_materials_sheen", "tiling");
    await expectListed("godot", "KHR_materials_sheen", "tiling", "one set of UVs", 'name: "Front_Wheel 2".');
    await expectListed("blender", '"Protocol"');
  });

  test("strips and fans become triangles that face the same way", async () => {
    const bounds = { min: [0, 0, 0], max: [1, 1, 0] };
    const accessors = [
      ["VEC3", floats(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0), bounds],
      ["SCALAR", Uint16Array.of(0, 1, 3, 2)],
    ];
    const attributes = { POSITION: 0 };
    const primitives = [
      { attributes, mode: 5 },
      { attributes, mode: 6, indices: 1 },
      { attributes, mode: 2 },
    ];
    const files = { "a.glb": toGlb(model({ accessors, nodes: [{ mesh: 0 }], meshes: [{ primitives }] })) };
    const { json, bytes } = await exportProject({ files, nodes: [placed("a.glb")] }, "bevy");
    expect(json.meshes[0].primitives.map(({ mode }) => mode)).toEqual([4, 4, 3]);
    const corners = [];
    (await loadWithThree(bytes)).scene.traverse(
      ({ geometry }) => geometry && corners.push([...geometry.index.array]),
    );
    expect(corners).toEqual([
      [0, 1, 2, 1, 3, 2],
      [1, 3, 0, 3, 2, 0],
      [0, 1, 2, 3, 0],
    ]);
  });
});

test("a material is named by its file, by a chosen id, or else by a node that has it", async () => {
  const material = JSON.stringify({ plinth: 1, id: "res_0123456789ab", type: "Material" });
  const { json } = await exportProject({
    files: { "art/Old brick.material.json": material },
    resources: ["moss", "5f3a9c01d2e4"].map((id) => ({ id, type: "Material" })),
    nodes: [{ path: "art/Old brick.material.json" }, { res: "moss" }, { res: "5f3a9c01d2e4" }].map(
      (material, at) => shape(`n${at}`, { material }, { name: "Gate" }),
    ),
  });
  expect(json.materials.map(({ name }) => name)).toEqual(["Old brick", "moss", "Gate Material"]);
});

test("the command refuses a preset that it does not know", async () => {
  const driver = await openEditor();
  await expect(driver.run("scene.export", { path: "a.glb", preset: "unity" })).rejects.toThrow("godot");
});
