// Scenes that are hard to export, and what the editor says of them.
import { Box3, Matrix4, PlaneGeometry, Vector3 } from "three";
import { expect } from "vitest";
import { foliageOf } from "../../src/features/foliage/component.ts";
import { kindsOf } from "../../src/features/foliage/foliage-targets.ts";
import { forEachPlant } from "../../src/features/foliage/read-cells.ts";
import { groundOf } from "../../src/features/terrain/schema.ts";
import { applyPartTransform, PlacedModel } from "../../src/scene/index.ts";
import { openEditor } from "./editor-driver.ts";
import { expectValidGlb, glbJson } from "./gltf-checks.ts";
import { floats, toGlb, triangle } from "./models.ts";
import { PREFABS, placing } from "./prefabs.ts";

export const PRESETS = ["three", "godot", "bevy", "blender"];

export const shape = (id, Shape = {}, more = {}, components = {}) => ({
  id,
  ...more,
  components: { Shape, ...components },
});

/** A triangle that the file itself repeats three times on the GPU. */
export function instancedTriangle() {
  const { json, binary } = triangle({ extensionsUsed: ["EXT_mesh_gpu_instancing"] });
  const places = Buffer.from(floats(0, 0, 0, 2, 0, 0, 4, 1, 0).buffer);
  const bufferView = json.bufferViews.push({ buffer: 0, byteOffset: binary.length, byteLength: 36 }) - 1;
  const TRANSLATION = json.accessors.push({ bufferView, type: "VEC3", componentType: 5126, count: 3 }) - 1;
  json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION } } };
  json.buffers[0].byteLength += 36;
  return toGlb({ json, binary: Buffer.concat([binary, places]) });
}

const spot = (id, more) => ({ id, rotation: [-40, 25, 10], ...more, components: { SpotLight: {} } });

/** Mirrors, shears, uneven scales and nested prefabs, with bodies and lights in each. */
export const AWKWARD = {
  files: PREFABS,
  nodes: [
    { id: "uneven", position: [0, 0, 8], rotation: [0, 20, 0], scale: [2, 1, 0.5] },
    shape("sheared", { kind: "wedge" }, { parent: "uneven", rotation: [0, 40, 20] }),
    shape(
      "sheared-body",
      {},
      { parent: "uneven", position: [2, 0, 0], rotation: [10, 30, 0] },
      { RigidBody: { lockRotation: true } },
    ),
    shape("rider", { kind: "cone" }, { parent: "sheared-body", position: [0, 1, 0] }),
    spot("sheared-spot", { parent: "uneven", position: [0, 3, 0] }),
    { id: "mirror", position: [-8, 0, 0], rotation: [0, 30, 0], scale: [-1.5, 1.5, 1.5] },
    shape("stairs", { kind: "stairs", size: [1, 2, 3], steps: 4 }, { parent: "mirror" }),
    shape(
      "mirrored-body",
      { kind: "wedge" },
      { parent: "mirror", position: [2, 0, 0] },
      { RigidBody: { mass: 9 } },
    ),
    spot("mirrored-spot", { parent: "mirror", position: [0, 3, 0] }),
    spot("flipped-spot", { scale: [1, 1, -1] }),
    shape("shade", {}, { parent: "flipped-spot", position: [0, 0, 2] }),
    shape("egg", { kind: "sphere" }, { position: [8, 0, 0], scale: [1, 2, 3] }, { RigidBody: {} }),
    shape(
      "pill",
      { kind: "capsule", size: [1, 3, 1] },
      { position: [8, 0, 4], scale: [2, 2, 2] },
      { RigidBody: {} },
    ),
    shape("drum", { kind: "cylinder" }, { position: [5, 0, 4], rotation: [80, 0, 0] }, { RigidBody: {} }),
    shape("wall", { size: [4, 2, 1] }, { position: [0, 0, -4], scale: [1, 1, -2] }),
    shape("hole", { operation: "subtract", size: [1, 3, 2] }, { parent: "wall" }),
    placing("room", "room", { position: [0, 0, -8], rotation: [0, 10, 0], scale: [1, 2, -1] }),
  ],
};

/** Exports what a driver has open, which must always give a valid file. */
export async function exportFrom(driver, preset) {
  const { warnings } = await driver.run("scene.export", { path: "out.glb", preset });
  const { bytes } = await driver.disk.read("out.glb");
  await expectValidGlb(bytes);
  const json = glbJson(bytes);
  return { driver, bytes, json, warnings, node: (id) => json.nodes.find(({ extras }) => extras?.id === id) };
}

export const exportProject = async (project, preset) => exportFrom(await openEditor(project), preset);

/** A terrain's part is only a coarse likeness. This has every sample. */
function wholeGround({ values, across, down, heights }) {
  const geometry = new PlaneGeometry(...values.size, across, down).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (let at = 0; at < position.count; at++)
    position.setY(at, heights.value(at % (across + 1), Math.floor(at / (across + 1))));
  return { geometry };
}

/** All that a node draws, terrain and foliage too, each with its world matrix. */
export function placedParts(scene, node) {
  if (node.record.components?.Terrain)
    return [{ part: wholeGround(groundOf(node, scene.assets)), matrix: node.worldMatrix() }];
  const placed = node.parts.map((part) => ({ part, matrix: applyPartTransform(node.worldMatrix(), part) }));
  if (!node.record.components?.Foliage) return placed;
  const models = new Map(kindsOf(node).map(({ number, source }) => [number, new PlacedModel(scene, source)]));
  forEachPlant(scene.assets, foliageOf(node).cells, (list, index) => {
    const { kind, position, rotation, scale } = list.read(index);
    const pose = new Matrix4().compose(position, rotation, new Vector3().setScalar(scale));
    for (const { part, matrix } of models.get(kind).pieces)
      placed.push({ part, matrix: node.worldMatrix().multiply(pose).multiply(matrix) });
  });
  for (const model of models.values()) model.dispose();
  return placed;
}

/** The triangles and world bounds of some nodes as the editor draws them, or of all that it shows. */
export function measureDrawn(driver, ids = shownNodes(driver).map(({ id }) => id)) {
  const [box, point] = [new Box3(), new Vector3()];
  let triangles = 0;
  for (const node of ids.map((id) => driver.tab.scene.requireNode(id)))
    for (const { part, matrix } of placedParts(driver.tab.scene, node)) {
      const { index, attributes } = part.geometry;
      triangles += (index ?? attributes.position).count / 3;
      for (let vertex = 0; vertex < attributes.position.count; vertex++)
        box.expandByPoint(point.fromBufferAttribute(attributes.position, vertex).applyMatrix4(matrix));
    }
  return { triangles, min: box.min.toArray(), max: box.max.toArray() };
}

/** Without the hidden ones and the cutters. */
export function shownNodes({ tab: { scene } }) {
  return [...scene.nodes.values()].filter((node) => !node.hidden && !scene.combinedPartsOf(node)?.absorbed);
}

export const near = (numbers) => [...numbers].map((value) => expect.closeTo(value, 3));
export const nearMeasure = ({ triangles, min, max }) => ({ triangles, min: near(min), max: near(max) });

/** The direction in which a node's light shines. */
export const forwardOf = (node) => new Vector3(0, 0, -1).transformDirection(node.worldMatrix());
