import { describe, expect, it } from "vitest";
import { armModel } from "../../../test/support/animation.ts";
import { openEditor } from "../../../test/support/editor-driver.ts";
import { exportFrom, instancedTriangle } from "../../../test/support/exports.ts";
import { loadWithThree } from "../../../test/support/gltf-checks.ts";
import { floats, model, PNG, toGlb, triangle } from "../../../test/support/models.ts";

const BLUE = { color: "#0000ff" };
const tiled = (tiling) => ({ baseMap: { texture: { path: "tile.png" }, tiling } });
const WITHOUT_COORDINATES = toGlb(
  model({
    accessors: [["VEC3", floats(0, 0, 0, 1, 0, 0, 0, 1, 0)]],
    nodes: [{ name: "Tri", mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  }),
);

/** Exports `copies` of a model, of which the first has the material on the mesh of that name. */
async function exported(file, meshName, values, { copies = ["a"], preset } = {}) {
  const driver = await openEditor({
    nodes: copies.map((id, at) => ({ id, position: [10 + at, 0, 0], instance: { path: "model.glb" } })),
    resources: [{ id: "m", type: "Material", ...values }],
    files: { "model.glb": file, "tile.png": PNG },
  });
  const { id } = [...driver.tab.scene.nodes.values()].find(
    (node) => node.id.startsWith("a/") && node.label === meshName,
  );
  await driver.run("component.add", { ids: [id], type: "MaterialOverride" });
  await driver.run("node.set", {
    ids: [id],
    path: "components.MaterialOverride.material",
    value: { res: "m" },
  });
  const result = await exportFrom(driver, preset);
  const meshes = [];
  (await loadWithThree(result.bytes)).scene.traverse((object) => object.isMesh && meshes.push(object));
  return { ...result, meshes, colors: meshes.map(({ material }) => material.color.getHexString()) };
}

describe("an exported Material Override", () => {
  it("changes one copy of a model, and leaves the next as it was", async () => {
    const { colors, warnings } = await exported(toGlb(triangle()), "Tri", BLUE, { copies: ["a", "b"] });
    expect([colors, warnings]).toEqual([["0000ff", "ffffff"], []]);
  });

  it("keeps the skin and the morphs, and brings no material that nothing uses", async () => {
    const { meshes, colors, json } = await exported(armModel(), "Skin", BLUE);
    expect(colors).toEqual(["0000ff"]);
    expect(meshes[0].skeleton.bones.map(({ name }) => name)).toEqual(["Shoulder", "Elbow", "Hand"]);
    expect(meshes[0].morphTargetDictionary).toEqual({ Wide: 0 });
    expect([json.materials.length, json.meshes.length]).toEqual([1, 1]);
  });

  it.each([
    ["three", 1],
    ["godot", 3],
  ])("reaches each of a model's GPU instances for %s", async (preset, count) => {
    const { colors } = await exported(instancedTriangle(), "Tri", BLUE, { preset });
    expect(colors).toEqual(Array(count).fill("0000ff"));
  });

  it("projects a triplanar texture by the world's metres", async () => {
    const { meshes } = await exported(toGlb(triangle()), "Tri", tiled("triplanar"));
    const coordinates = [...meshes[0].geometry.getAttribute("uv").array];
    expect(coordinates).toEqual([10, 0, 11, 0, 10, -1].map((value) => expect.closeTo(value)));
  });

  it("gives texture coordinates to a mesh that has none", async () => {
    const { meshes } = await exported(WITHOUT_COORDINATES, "Tri", tiled());
    expect([...meshes[0].geometry.getAttribute("uv").array]).toEqual(Array(6).fill(0));
  });

  it("says that a grid is not projected on a mesh that bends", async () => {
    const { warnings } = await exported(armModel(), "Skin", { grid: true });
    expect(warnings).toEqual([expect.stringContaining('on "Skin" follow its own texture coordinates')]);
  });
});
