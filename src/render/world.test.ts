import fc from "fast-check";
import { Matrix4, PerspectiveCamera, Vector3 } from "three";
import { describe, expect, it } from "vitest";
import { box, openEditor } from "../../test/support/editor-driver.ts";
import { applyEdit, randomEdits, startingScene } from "../../test/support/random-edits.ts";
import { CHEST, toyModels } from "../../test/support/toy-models.ts";
import { lightDraw } from "../features/lights/draw.ts";
import { materialDraw } from "../features/materials/draw.ts";
import { applyPartTransform, isWithin } from "../scene/index.ts";
import { SharedMaterials } from "./materials.ts";
import { World } from "./world.ts";

async function openWorld(content) {
  const editor = await openEditor({
    ...content,
    files: { "chest.toy": CHEST },
    plugins: [toyModels, materialDraw, lightDraw],
  });
  const world = new World(editor.tab.scene, new SharedMaterials(editor.editor.registry, undefined, () => {}));
  const prepare = () => {
    world.highlight(editor.tab.selection.nodes);
    world.prepare(new PerspectiveCamera(), { target: new Vector3(), distance: 10 }, "editor");
  };
  prepare();
  return { editor, world, prepare };
}

const text = (geometry, matrix) =>
  `${geometry.uuid} ${matrix.elements.map((value) => Math.fround(value) + 0)}`;

/** What three would draw, read back from the meshes. It also checks culling spheres and winding. */
function instancesOn(stage) {
  const instances = [];
  for (const mesh of stage.children) {
    const sphere = mesh.boundingSphere.clone().applyMatrix4(mesh.matrixWorld);
    for (let index = 0; index < mesh.count; index++) {
      const own = mesh.getMatrixAt(index, new Matrix4());
      const matrix = mesh.matrixWorld.clone().multiply(own);
      if (own.determinant() < -1e-4) throw new Error("An instance is drawn inside out");
      const centre = mesh.geometry.boundingBox.getCenter(new Vector3()).applyMatrix4(matrix);
      if (sphere.distanceToPoint(centre) > 1e-3) throw new Error("An instance would be culled while in view");
      instances.push(text(mesh.geometry, matrix));
    }
  }
  return instances.sort();
}

function partsOf(nodes) {
  const visible = nodes.filter((node) => !node.hidden);
  return visible
    .flatMap((node) =>
      node.parts.map((part) => text(part.geometry, applyPartTransform(node.worldMatrix(), part))),
    )
    .sort();
}

function litPoints(world) {
  const lights = [];
  world.stage.traverseVisible((object) => object.isPointLight && object.intensity > 0 && lights.push(object));
  return lights.map((light) => light.position.toArray().join()).sort();
}

describe("a world", () => {
  it("draws, outlines and lights exactly what the scene holds after random edits", {
    timeout: 0,
  }, async () => {
    const property = fc.asyncProperty(randomEdits, async (edits) => {
      const { editor, world, prepare } = await openWorld(startingScene());
      const { scene, selection } = editor.tab;
      for (const edit of edits) {
        await applyEdit(editor, edit);
        // Some frames cover several edits.
        if (edit.other % 3 === 0) continue;
        prepare();
        const nodes = [...scene.nodes.values()];
        expect(instancesOn(world.batches.stage)).toEqual(partsOf(nodes));
        const outlined = nodes.filter((node) => selection.nodes.some((root) => isWithin(node, root)));
        expect(instancesOn(world.batches.maskStage)).toEqual(partsOf(outlined));
        const lamps = nodes.filter((node) => node.record.components?.PointLight && !node.hidden);
        if (lamps.length <= 32)
          expect(litPoints(world)).toEqual(lamps.map((node) => node.worldPosition().toArray().join()).sort());
      }
    });
    await fc.assert(property, {
      seed: Number(process.env.PLINTH_SEED ?? 4),
      numRuns: Number(process.env.PLINTH_RUNS ?? 60),
    });
  });

  it("draws 20,000 boxes in a few calls, and sends one matrix when one moves", async () => {
    const nodes = Array.from({ length: 20_000 }, (_, index) =>
      box(`b${index}`, [(index % 200) * 2, 0, Math.floor(index / 200) * 2]),
    );
    const { editor, world, prepare } = await openWorld({ nodes });
    const meshes = world.batches.stage.children;
    expect(meshes.length).toBeGreaterThan(1);
    expect(meshes.length).toBeLessThanOrEqual(10);
    for (const mesh of meshes) mesh.instanceMatrix.clearUpdateRanges();
    await editor.run("node.set", { ids: ["b0"], path: "position.y", value: 1 });
    prepare();
    expect(meshes.flatMap((mesh) => mesh.instanceMatrix.updateRanges).map((range) => range.count)).toEqual([
      16,
    ]);
  });

  it("halves a stack of boxes in one spot, and gives blended ones an object each", async () => {
    const node = (_, index) => ({
      id: `b${index}`,
      components: { Shape: { material: { res: index < 3 ? "glass" : "red" } } },
    });
    const resources = [
      { id: "glass", type: "Material", opacity: 0.5 },
      { id: "red", type: "Material" },
    ];
    const { world } = await openWorld({ nodes: Array.from({ length: 5003 }, node), resources });
    expect(world.batches.stage.children.map((mesh) => mesh.count).sort()).toEqual([1, 1, 1, 2500, 2500]);
  });
});
