import { AnimationMixer, Vector2, Vector3 } from "three";
import { describe, expect, test, vi } from "vitest";
import { box, expectClose, openEditor } from "../../../test/support/editor-driver.ts";
import { expectValidGlb, glbJson, loadWithThree, measure } from "../../../test/support/gltf-checks.ts";
import { PNG, skinnedTriangle, toGlb, toGltf, triangle } from "../../../test/support/models.ts";

/** Exports a scene, which must always give a valid file. */
async function exported(project) {
  const driver = await openEditor(project);
  const { warnings } = await driver.run("scene.export", { path: "out.glb" });
  const { bytes } = await driver.disk.read("out.glb");
  await expectValidGlb(bytes);
  const json = glbJson(bytes);
  return { driver, bytes, json, warnings, node: (id) => json.nodes.find(({ extras }) => extras?.id === id) };
}

const withComponent = (id, type, values = {}) => ({ id, components: { [type]: values } });
const instance = (id, path, more) => ({ id, instance: { path }, ...more });

describe("the hierarchy", () => {
  test("an empty scene is a valid file", async () => {
    expect((await exported({})).json.nodes).toBeUndefined();
  });

  test("names, order and world transforms arrive in three as the editor has them", async () => {
    const nodes = [
      {
        id: "group",
        name: 'Grüne "Halle"',
        position: [1, 2, 3],
        rotation: [30, 270, -15],
        scale: [2, 1, -1],
      },
      box("a", [1, 0, 0], { name: "Second", parent: "group", order: "b", rotation: [90, 10, 0] }),
      box("b", [0, 0, 4], { name: "First", parent: "group", order: "a" }),
    ];
    const { driver, bytes, json, node } = await exported({ nodes });
    expect(node("group").name).toBe('Grüne "Halle"');
    expect(node("group").children.map((index) => json.nodes[index].name)).toEqual(["First", "Second"]);
    const { scene } = await loadWithThree(bytes);
    scene.updateMatrixWorld();
    expectClose(scene.getObjectByName("Second").matrixWorld.toArray(), driver.api.worldMatrix("a"));
  });

  test("hidden nodes go with all that is below them", async () => {
    const nodes = [
      box("shown"),
      { id: "hidden", hidden: true },
      box("below", [0, 0, 0], { parent: "hidden" }),
    ];
    expect((await exported({ nodes })).json.nodes.map(({ name }) => name)).toEqual(["shown"]);
  });

  test("extras hold the id, the groups and every component", async () => {
    const components = { PointLight: { range: 6 }, Guard: { route: [{ node: "a" }], alert: null } };
    const { node } = await exported({ nodes: [{ id: "a", groups: ["enemies"], components }] });
    expect(node("a").extras).toEqual({
      id: "a",
      groups: ["enemies"],
      components: {
        Guard: components.Guard,
        PointLight: { color: "#ffffff", intensity: 20, range: 6, shadows: true },
      },
    });
  });

  test("a chain of 10,000 nodes exports", async () => {
    const nodes = Array.from({ length: 10_000 }, (_, index) => ({
      id: `n${index}`,
      parent: index ? `n${index - 1}` : null,
    }));
    const driver = await openEditor({ nodes });
    await driver.run("scene.export", { path: "out.glb" });
    const json = glbJson((await driver.disk.read("out.glb")).bytes);
    expect(json.nodes.filter((node, index) => node.children?.[0] === index + 1)).toHaveLength(9999);
  });
});

describe("shapes", () => {
  test.each(["box", "sphere", "cylinder"])("a %s fills its size, and faces outwards", async (kind) => {
    const { bytes } = await exported({ nodes: [withComponent("s", "Shape", { kind, size: [2, 6, 4] })] });
    const { scene } = await loadWithThree(bytes);
    const { min, max } = measure(scene);
    expectClose([...min, ...max], [-1, 0, -2, 1, 6, 2]);
    const { position, normal } = scene.children[0].geometry.attributes;
    for (let vertex = 0; vertex < position.count; vertex++) {
      const point = new Vector3().fromBufferAttribute(position, vertex).sub(new Vector3(0, 3, 0));
      const facing = new Vector3().fromBufferAttribute(normal, vertex);
      expect(facing.dot(point)).toBeGreaterThan(0);
      if (kind === "sphere") expectClose(facing, [...point.divide(new Vector3(1, 9, 4)).normalize()], 4);
    }
  });

  test.each([
    ["box", [2, 6, 4], 5],
    ["cylinder", [3, 5, 3], 1],
  ])("a %s has one texture tile a metre", async (kind, size, digits) => {
    const { bytes } = await exported({ nodes: [withComponent("s", "Shape", { kind, size })] });
    const { index, attributes } = (await loadWithThree(bytes)).scene.children[0].geometry;
    for (let corner = 0; corner < index.count; corner++) {
      const ends = [index.getX(corner), index.getX(corner % 3 === 2 ? corner - 2 : corner + 1)];
      const [a, b] = ends.map((vertex) => new Vector3().fromBufferAttribute(attributes.position, vertex));
      const [u, v] = ends.map((vertex) => new Vector2().fromBufferAttribute(attributes.uv, vertex));
      expect(u.distanceTo(v)).toBeCloseTo(a.distanceTo(b), digits);
    }
  });

  test("equal shapes share a mesh, and a size does not scale children", async () => {
    const nodes = [box("a"), box("b", [5, 0, 0]), withComponent("c", "Shape", { size: [2, 2, 2] })];
    const { json, node } = await exported({ nodes });
    expect(json.meshes).toHaveLength(2);
    expect(node("a").mesh).toBe(node("b").mesh);
    expect(node("c").scale).toBeUndefined();
  });

  test("materials are linear, written once, and listed if they are lost", async () => {
    const resources = [
      { id: "glass", type: "Material", color: "#ff8000", opacity: 0.5, grid: true },
      { id: "odd", type: "Shader" },
    ];
    const nodes = ["glass", "glass", "odd", "gone"].map((res, index) =>
      withComponent(`n${index}`, "Shape", { material: { res } }),
    );
    const { json, warnings } = await exported({ nodes, resources });
    expect(json.materials.map(({ name }) => name)).toEqual(["glass", "Default"]);
    expect(json.scenes[0].extras.resources).toMatchObject(resources);
    expect(json.materials[0].alphaMode).toBe("BLEND");
    expectClose(json.materials[0].pbrMetallicRoughness.baseColorFactor, [1, 0.21586, 0, 0.5]);
    expect(json.materials[0].pbrMetallicRoughness.baseColorTexture).toMatchObject({ index: 0 });
    expect(warnings).toEqual(['"odd"', '"gone"'].map((text) => expect.stringContaining(text)));
  });
});

describe("lights and cameras", () => {
  test("three reads their values and directions", async () => {
    const nodes = [
      {
        ...withComponent("spot", "SpotLight", { range: 7, innerAngle: 15, outerAngle: 30 }),
        rotation: [-90, 0, 0],
      },
      withComponent("eye", "Camera", { fov: 50, far: 300 }),
    ];
    const { scene, cameras } = await loadWithThree((await exported({ nodes })).bytes);
    const spot = scene.getObjectByProperty("isSpotLight", true);
    expectClose([spot.distance, spot.intensity, spot.angle, spot.penumbra], [7, 60, Math.PI / 6, 0.5]);
    expectClose(spot.target.getWorldPosition(new Vector3()), [0, -1, 0]);
    expectClose([cameras[0].fov, cameras[0].far], [50, 300]);
  });

  test("values that glTF forbids are brought within it", async () => {
    const { json, warnings } = await exported({
      nodes: [
        withComponent("wide", "SpotLight", { innerAngle: 50, outerAngle: 10, range: 0 }),
        withComponent("shut", "SpotLight", { innerAngle: 0, outerAngle: 0 }),
        withComponent("open", "SpotLight", { innerAngle: 90, outerAngle: 90 }),
        withComponent("near", "Camera", { near: 5, far: 5 }),
        withComponent("flat", "Camera", { projection: "orthographic", near: 5, far: 1 }),
        { ...withComponent("none", "Shape", { kind: "sphere", size: [0, 0, 0] }), scale: [0, 0, 0] },
        {
          id: "all",
          components: { PointLight: {}, SpotLight: {}, DirectionalLight: {}, Camera: {}, Shape: {} },
        },
      ],
    });
    expect(json.extensions.KHR_lights_punctual.lights).toHaveLength(6);
    expect(json.extensionsRequired).toBeUndefined();
    expect(warnings.map((warning) => warning.split(":")[0])).toEqual(["wide", "near", "flat"]);
  });
});

describe("models", () => {
  test("meshes, equal materials and equal images are copied once", async () => {
    const files = {
      "a.gltf": toGltf(triangle({ image: "a.png" })),
      "b.gltf": toGltf(triangle({ image: "b.png", size: 2 })),
      "a.png": PNG,
      "b.png": PNG,
    };
    const { json } = await exported({
      files,
      nodes: [instance("a", "a.gltf"), instance("a2", "a.gltf"), instance("b", "b.gltf")],
    });
    expect([json.meshes.length, json.materials.length, json.images.length]).toEqual([2, 1, 1]);
    expect(json.nodes.filter((node) => "mesh" in node)).toHaveLength(3);
  });

  test("material extensions and extras are carried, and unknown extensions are listed", async () => {
    const source = triangle({
      image: "a.png",
      extensionsUsed: ["KHR_materials_clearcoat", "KHR_texture_transform", "ACME_magic"],
    });
    const clearcoatTexture = { index: 0, extensions: { KHR_texture_transform: { scale: [2, 3] } } };
    source.json.materials[0].extensions = {
      KHR_materials_clearcoat: { clearcoatFactor: 0.5, clearcoatTexture },
    };
    source.json.asset.copyright = "CC BY";
    source.json.nodes[0].extras = { loot: 3 };
    const files = { "a.gltf": toGltf(source), "a.png": PNG };
    const { json, node, warnings } = await exported({ files, nodes: [instance("a", "a.gltf")] });
    expect(json.materials[0].extensions).toMatchObject(source.json.materials[0].extensions);
    expect(json.asset.copyright).toBe("CC BY");
    expect(node("a/Tri").extras).toEqual({ id: "a/Tri", loot: 3 });
    expect(warnings).toEqual([expect.stringContaining("ACME_magic")]);
  });

  test("overrides apply, and guests stay under their inner parent", async () => {
    const nodes = [
      instance("a", "a.glb", { overrides: { Tri: { position: [0, 5, 0], components: { Shape: {} } } } }),
      instance("b", "a.glb", { overrides: { Tri: { hidden: true } } }),
      box("guest", [0, 2, 0], { parent: "a/Tri" }),
    ];
    const { bytes } = await exported({ files: { "a.glb": toGlb(triangle()) }, nodes });
    expect(measure((await loadWithThree(bytes)).scene)).toEqual({
      triangles: 25,
      min: [-0.5, 5, -0.5],
      max: [1, 8, 0.5],
    });
  });

  test("each instance has its own skin and clips", async () => {
    const nodes = [instance("a", "a.glb"), instance("b", "a.glb", { position: [10, 0, 0] })];
    const { bytes, json } = await exported({ files: { "a.glb": toGlb(skinnedTriangle()) }, nodes });
    expect([json.meshes.length, json.skins.length]).toEqual([1, 2]);
    const { scene, animations } = await loadWithThree(bytes);
    expect(animations.map(({ name }) => name)).toEqual(["Nod", "Nod (b)"]);
    const mixer = new AnimationMixer(scene);
    mixer.clipAction(animations[1]).play();
    mixer.update(0.5);
    expectClose(measure(scene.children[0]).max, [1, 2, 0]);
    expectClose(measure(scene.children[1]).max, [11, 3, 0]);
  });

  test("a skin with a hidden joint is exported at rest, and says so", async () => {
    const nodes = [instance("a", "a.glb", { overrides: { "Hips-Head": { hidden: true } } })];
    const { bytes, warnings } = await exported({ files: { "a.glb": toGlb(skinnedTriangle()) }, nodes });
    expect(measure((await loadWithThree(bytes)).scene)).toEqual({
      triangles: 1,
      min: [0, 0, 0],
      max: [1, 2, 0],
    });
    expect(warnings).toEqual([expect.stringContaining("no skin"), expect.stringContaining('"Nod"')]);
  });

  test("a missing or broken asset is listed, and its node stays, with no placeholder", async () => {
    const nodes = [instance("a", "gone.glb"), instance("b", "bad.glb"), instance("c", "gone.glb")];
    const { json, warnings } = await exported({ files: { "bad.glb": "nonsense" }, nodes });
    expect(json.nodes.map(({ name }) => name)).toEqual(["a", "b", "c"]);
    expect(json.meshes).toBeUndefined();
    expect(warnings).toEqual([
      expect.stringContaining("gone.glb is missing"),
      expect.stringContaining("bad.glb is not"),
    ]);
  });
});

describe("the command", () => {
  test("a person gets a download of the same bytes", async () => {
    const dialogs = { offerFile: vi.fn() };
    const { driver, bytes } = await exported({ nodes: [box("a")], dialogs });
    await driver.editor.invoke("scene.export");
    expect(dialogs.offerFile).toHaveBeenCalledExactlyOnceWith("main.glb", bytes);
  });

  test("a script must name a .glb file in the project", async () => {
    const driver = await openEditor();
    await expect(driver.run("scene.export")).rejects.toThrow("needs");
    await expect(driver.run("scene.export", { path: "plinth.json" })).rejects.toThrow(".glb");
    await expect(driver.run("scene.export", { path: "../a.glb" })).rejects.toThrow("outside");
  });

  test("a long export can be cancelled, and then writes nothing", async () => {
    const driver = await openEditor({ nodes: Array.from({ length: 5000 }, (_, index) => box(`n${index}`)) });
    driver.editor.project.work.tasks.subscribe((tasks) => tasks.find((task) => task.progress > 0)?.cancel());
    await expect(driver.run("scene.export", { path: "out.glb" })).rejects.toThrow("cancelled");
    expect(await driver.disk.read("out.glb")).toBeUndefined();
  });
});
