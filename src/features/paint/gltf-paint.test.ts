import { decode } from "fast-png";
import { Raycaster, Vector3 } from "three";
import { expect, test } from "vitest";
import { corpusFile, corpusTest } from "../../../test/support/corpus.ts";
import { openEditor } from "../../../test/support/editor-driver.ts";
import { exportFrom, instancedTriangle, PRESETS } from "../../../test/support/exports.ts";
import { loadWithThree } from "../../../test/support/gltf-checks.ts";
import { DOWN, dab, NORTH, RED, SOUTH, surfaceFrom } from "../../../test/support/paint.ts";
import { shape } from "../../../test/support/solids.ts";

/** What three's own loader shows along a ray: the paint's texel, if there is one, and the vertex colour beneath. */
async function viewerOf(bytes) {
  const { scene, parser } = await loadWithThree(bytes);
  scene.updateMatrixWorld(true);
  const texelOf = async ({ object, uv }) => {
    const { source } = parser.json.textures[parser.associations.get(object.material.map).textures];
    const file = await parser.getDependency("bufferView", parser.json.images[source].bufferView);
    const { width, height, data } = decode(file);
    const at = (Math.floor(uv.y * height) * width + Math.floor(uv.x * width)) * 4;
    return [...data.subarray(at, at + 4)];
  };
  return async (point, direction) => {
    const way = new Vector3(...direction);
    const hits = new Raycaster(new Vector3(...point).addScaledVector(way, -0.1), way).intersectObject(scene);
    const [first, base] = [hits[0], hits.find(({ object }) => !object.material.transparent)];
    const { color } = base.object.geometry.attributes;
    return {
      texel: first === base ? undefined : await texelOf(first),
      lift: base.distance - first.distance,
      tint:
        color &&
        base.object.material.vertexColors &&
        new Vector3().fromBufferAttribute(color, base.face.a).toArray(),
    };
  };
}

test.each(PRESETS)(
  "paint on a mirrored wall and on stairs is there for a stock loader, with the preset %s",
  async (preset) => {
    const nodes = [
      shape("wall", { size: [4, 3, 0.2] }, { scale: [-2, 1, 1] }),
      ...[6, 9].map((x) => shape(`stairs${x}`, { kind: "stairs", size: [2, 1, 2] }, { position: [x, 0, 0] })),
    ];
    const driver = await openEditor({ nodes });
    await dab(driver, [1, 1, 0.1], NORTH, { radius: 0.5 });
    await dab(driver, [6, 0.1, 1], NORTH, { tool: "fill", layer: "vertices", color: "#00ff00" });
    const { bytes, warnings } = await exportFrom(driver, preset);
    const seen = await viewerOf(bytes);
    for (const x of [0.6, 1.4])
      expect(await seen([x, 1.1, 0.1], NORTH)).toMatchObject({ texel: RED, lift: expect.closeTo(0.002, 4) });
    expect((await seen([1.45, 1.45, 0.1], NORTH)).texel[3]).toBe(0);
    expect([(await seen([1, 1, -0.1], SOUTH)).texel, (await seen([-1, 1, 0.1], NORTH)).texel]).toEqual([
      undefined,
      undefined,
    ]);
    expect([(await seen([6, 0.05, 1], NORTH)).tint, (await seen([9, 0.05, 1], NORTH)).tint]).toEqual([
      [0, 1, 0],
      undefined,
    ]);
    expect(warnings.join()).toContain("texture paint is a blended mesh");
  },
);

corpusTest("a painted model gets COLOR_0 and a skin of paint, and its other copy neither", async () => {
  const nodes = [0, 5].map((x) => ({ id: `at${x}`, position: [x, 0, 0], instance: { path: "barrel.glb" } }));
  const files = { "barrel.glb": corpusFile("kit/kaykit-dungeon/gltf/barrel_large.gltf.glb") };
  const driver = await openEditor({ nodes, files });
  await driver.api.idle();
  const [one, other] = [0, 5].map((x) => surfaceFrom(driver, [x + 0.1, 1, 3], NORTH));
  await dab(driver, one, NORTH);
  await dab(driver, one, NORTH, { tool: "fill", layer: "vertices", color: "#0000ff" });
  const seen = await viewerOf((await exportFrom(driver)).bytes);
  expect(await seen(one, NORTH)).toMatchObject({ texel: RED, tint: [0, 0, 1] });
  expect(await seen(other, NORTH)).toMatchObject({ texel: undefined, tint: undefined });
});

corpusTest("a painted character keeps its skin and clips, and what stays at rest is listed", async () => {
  const nodes = [{ id: "fox", scale: [0.02, 0.02, 0.02], instance: { path: "Fox.glb" } }];
  const driver = await openEditor({ nodes, files: { "Fox.glb": corpusFile("characters/fox/Fox.glb") } });
  await driver.api.idle();
  const back = surfaceFrom(driver, [0.01, 5, 0], DOWN);
  for (const layer of ["texture", "vertices"]) await dab(driver, back, DOWN, { layer, radius: 0.5 });
  const { json, warnings } = await exportFrom(driver);
  const { attributes } = json.meshes[json.nodes.find(({ skin }) => skin !== undefined).mesh].primitives[0];
  expect(Object.keys(attributes)).toEqual(expect.arrayContaining(["COLOR_0", "JOINTS_0"]));
  expect(json.animations).toHaveLength(3);
  expect(warnings.join()).toContain("stays in the rest pose");
});

test("vertex colours that GPU instances can't have are listed", async () => {
  const nodes = [{ id: "three", instance: { path: "three.glb" } }];
  const driver = await openEditor({ nodes, files: { "three.glb": instancedTriangle() } });
  await dab(driver, [0.1, 0.1, 0], NORTH, { layer: "vertices" });
  expect((await exportFrom(driver)).warnings.join()).toContain("vertex colors of");
});
