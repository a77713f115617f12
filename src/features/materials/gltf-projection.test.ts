import { Vector2, Vector3 } from "three";
import { expect, test } from "vitest";
import { exportProject, near, shape } from "../../../test/support/exports.ts";
import { loadWithThree } from "../../../test/support/gltf-checks.ts";
import { png } from "../../../test/support/sprites.ts";

const texture = { path: "a.png" };
const material = { res: "m" };
const project = (values, nodes = [shape("a", { material })]) => ({
  nodes,
  resources: [{ id: "m", type: "Material", ...values }],
  files: { "a.png": png(["rg"]) },
});

/** The corners of a node's faces that look up, in the world, with the coordinates of its base texture. */
async function topCorners(bytes, name) {
  const { scene } = await loadWithThree(bytes);
  scene.updateMatrixWorld();
  const mesh = scene.getObjectByName(name);
  const { position, normal, uv, uv1 } = mesh.geometry.attributes;
  const corners = Array.from({ length: position.count }, (_, at) => at).filter((at) => normal.getY(at) > 0.9);
  expect(corners).toHaveLength(4);
  return corners.map((at) => ({
    point: mesh.localToWorld(new Vector3().fromBufferAttribute(position, at)),
    uv: [...new Vector2().fromBufferAttribute(mesh.material.map.channel ? uv1 : uv, at)],
  }));
}

test.each([
  ["the grid", { grid: true }, "three", 1],
  ["the grid", { grid: true }, "godot", undefined],
  ["triplanar tiling", { baseMap: { texture, tiling: "triplanar" } }, "three", undefined],
])("%s lies on the world's metres, however a shape is placed", async (_name, values, preset, set) => {
  const nodes = [
    shape("a", { material }),
    shape("b", { material }, { position: [3.25, 0, -7.5], rotation: [0, 33, 0], scale: [-2, 1, 3] }),
  ];
  const { bytes, json, warnings } = await exportProject(project(values, nodes), preset);
  for (const name of ["a", "b"])
    for (const { point, uv } of await topCorners(bytes, name)) expect(uv).toEqual(near([point.x, point.z]));
  expect(json.materials[0].pbrMetallicRoughness.baseColorTexture.texCoord).toBe(set);
  expect(warnings).toEqual([]);
});

test("only the triplanar slots of a material are projected", async () => {
  const { json } = await exportProject(
    project({ baseMap: { texture }, normalMap: { texture, tiling: "triplanar" } }),
  );
  const [{ pbrMetallicRoughness, normalTexture }] = json.materials;
  expect([pbrMetallicRoughness.baseColorTexture.texCoord, normalTexture.texCoord]).toEqual([undefined, 1]);
});

test("a blend between planes, and a grid over a base texture, are listed", async () => {
  const values = { grid: true, baseMap: { texture, tiling: "triplanar" } };
  const { warnings } = await exportProject(project(values, [shape("a", { kind: "sphere", material })]));
  expect(warnings).toEqual([
    expect.stringContaining("Grid lines"),
    expect.stringContaining("does not blend"),
  ]);
});
