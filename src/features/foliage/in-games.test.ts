import { Box3, Matrix4, MeshBasicMaterial, PerspectiveCamera, Quaternion, Vector3 } from "three";
import { expect, it, onTestFinished } from "vitest";
import { expectClose } from "../../../test/support/editor-driver.ts";
import { expectValidGlb, glbJson, loadWithThree } from "../../../test/support/gltf-checks.ts";
import { HARD, openOutdoors } from "../../../test/support/outdoors.ts";
import { CRATE } from "../../../test/support/panels.ts";
import { Cell } from "../../plugin/index.ts";
import { exportScene, PRESETS } from "../export/commands.ts";
import { runner } from "../simulate/commands.ts";
import { FoliageDrawing } from "./foliage-drawing.ts";
import { createPlant, PlantDraft } from "./plant-list.ts";

const ball = (id, x, z) => ({
  id,
  position: [x, 12, z],
  components: { Shape: { size: [0.4, 0.4, 0.4] }, RigidBody: { lockRotation: true } },
});

it("bodies land on unsaved terrain and on foliage's colliders, and fall through holes", async () => {
  const nodes = [
    ball("slope", 70.3, -40.6),
    ball("seam", 28, 28),
    ball("hole", -20, 0),
    ball("rim", -20, 6),
    ball("post", 0, -20),
    ball("bare", 10, -20),
  ];
  const editor = await openOutdoors({ size: 200 }, { nodes });
  await editor.shape("flatten", [[90, -40]], {
    brush: { radius: 8, falloff: HARD },
    options: { level: "fixed", height: 6 },
  });
  await editor.shape(
    "ramp",
    [
      [30, -40],
      [90, -40],
    ],
    { brush: { radius: 8 } },
  );
  await editor.shape("flatten", [[28, 28]], {
    brush: { radius: 8, falloff: HARD },
    options: { level: "fixed", height: 3 },
  });
  await editor.shape("holes", [[-20, 0]], { brush: { radius: 3 } });
  const settings = { scale: [2, 2], collider: "cylinder", colliderRadius: 0.5, colliderHeight: 2 };
  await editor.run("foliage.addKind", { path: "post.scene.json", settings });
  await editor.sow("single", [[0, -20]]);
  await editor.run("foliage.addKind", { path: "post.scene.json" });
  await editor.sow("single", [[10, -20]]);

  const run = await editor.editor.service(runner).start(editor.tab, { kind: "simulate" }, { paused: true });
  onTestFinished(() => editor.editor.service(runner).stop());
  await run.advance({ steps: 200 });
  const heights = nodes.map(({ id }) => editor.worldPosition(id)[1]);
  expect(heights.with(2, Math.max(heights[2], -20))).toEqual(
    [4.05, 3, -20, 0, 4, 0].map((y) => expect.closeTo(y, 1)),
  );
});

it.each(["three", "godot"])(
  "exports every instance for %s, with a prefab's material and a model's",
  async (preset) => {
    const editor = await openOutdoors({ size: 64 }, { files: { "crate.glb": CRATE } });
    await editor.run("foliage.addKind", {
      path: "post.scene.json",
      settings: { density: 1, scale: [2, 2], wind: 0.5 },
    });
    await editor.run("foliage.addKind", { path: "crate.glb", settings: { density: 1 } });
    await editor.shape("noise", [[0, 0]], { brush: { radius: 40 } });
    await editor.sow("fill", [[0, 0]]);
    await editor.run("scene.save");
    const { bytes, warnings, complete } = await exportScene(editor.editor, editor.tab, PRESETS[preset]);
    await expectValidGlb(bytes);
    const { materials, extensionsUsed = [] } = glbJson(bytes);
    expect(materials.map(({ name }) => name)).toEqual(expect.arrayContaining(["bark", "Planks"]));
    expect([complete, extensionsUsed.includes("EXT_mesh_gpu_instancing")]).toEqual([
      true,
      preset === "three",
    ]);
    expect(warnings).toContainEqual(expect.stringContaining("no wind"));

    const { scene } = await loadWithThree(bytes);
    scene.updateMatrixWorld(true);
    const tops = [];
    scene.getObjectByName("Foliage_post").traverse((mesh) => {
      for (let index = 0; mesh.isMesh && index < (mesh.isInstancedMesh ? mesh.count : 1); index++) {
        const matrix = mesh.matrixWorld.clone();
        if (mesh.isInstancedMesh) mesh.getMatrixAt(index, matrix);
        const { max } = new Box3().setFromBufferAttribute(mesh.geometry.attributes.position);
        tops.push(new Vector3(0, max.y, 0).applyMatrix4(matrix).toArray());
      }
    });
    const posts = editor.plants().filter(({ kind }) => kind === 1);
    expect(posts.length).toBeGreaterThan(20);
    expect(tops).toEqual(
      posts.map(({ position: { x, y, z } }) => [x, y + 6, z].map((part) => expect.closeTo(part, 3))),
    );
  },
);

it("draws a kind in one call, with every instance that is in view and in range, through edits and moves", async () => {
  const editor = await openOutdoors({ size: 1024 });
  const { id } = await editor.run("foliage.addKind", {
    path: "post.scene.json",
    settings: { density: 0.6, cullDistance: 150 },
  });
  await editor.sow("fill", [[0, 0]]);
  const { scene } = editor.tab;
  const slot = new Cell(new MeshBasicMaterial());
  const drawing = new FoliageDrawing(scene.requireNode(id), {
    scene,
    materials: { slotFor: () => slot },
    refresh() {},
  });
  const camera = new PerspectiveCamera(50, 1.5, 0.1, 5000);
  for (let frame = 0; frame < 60; frame++) {
    if (frame % 10 === 0) {
      await editor.sow(frame % 20 ? "paint" : "erase", [[frame * 3, -40]], { brush: { radius: 30 } });
      drawing.update({ assets: scene.assets });
    }
    camera.position.set(frame * 3, 10, 0);
    camera.rotation.y = frame * 0.07;
    camera.updateMatrixWorld();
    drawing.prepare(camera);
    if (frame % 3 > 0) continue;
    const [mesh, ...others] = drawing.object.children;
    const at = (index) =>
      new Vector3().setFromMatrixPosition(new Matrix4().fromArray(mesh.instanceMatrix.array, index * 16));
    const drawn = new Set(Array.from({ length: mesh.count }, (_, index) => `${at(index).toArray()}`));
    const all = editor.plants().map(({ position }) => position);
    const isSeen = (position) =>
      position.distanceTo(camera.position) < 150 &&
      position
        .clone()
        .project(camera)
        .toArray()
        .every((part) => Math.abs(part) < 1);
    expect(all.filter((position) => isSeen(position) && !drawn.has(`${position.toArray()}`))).toEqual([]);
    expect(all.filter((position) => drawn.has(`${position.toArray()}`)).length).toBe(mesh.count);
    expect([others, mesh.count < all.length / 6]).toEqual([[], true]);
  }
});

it("writes an instance's matrix as three composes it", () => {
  const [plants, numbers] = [new PlantDraft(undefined), new Float32Array(16)];
  const [position, rotation] = [new Vector3(1, -2, 3), new Quaternion(0.1, -0.7, 0.3, 0.5).normalize()];
  plants.push({ ...createPlant(), position, rotation, scale: 2 });
  plants.writeMatrix(0, numbers, 0);
  expectClose(numbers, new Matrix4().compose(position, rotation, new Vector3(2, 2, 2)).elements, 3);
});

it("makes a navmesh stale by sculpting and by solid foliage, and not by paint or undergrowth", async () => {
  const editor = await openOutdoors({ size: 24 });
  const isStale = async () =>
    (await editor.run("problems.list")).some(({ check }) => check === "navmesh.stale");
  await editor.run("foliage.addKind", { path: "post.scene.json" });
  await editor.run("navmesh.bake");
  await editor.shape("paint", [[0, 0]]);
  await editor.sow("paint", [[0, 0]]);
  expect(await isStale()).toBe(false);
  await editor.shape("sculpt", [[0, 0]]);
  expect(await isStale()).toBe(true);
  editor.tab.document.undo();
  expect(await isStale()).toBe(false);
  await editor.run("foliage.addKind", { path: "post.scene.json", replace: 1, settings: { collider: "box" } });
  expect(await isStale()).toBe(true);
});
