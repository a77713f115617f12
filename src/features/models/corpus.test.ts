import { Group, Mesh, Points } from "three";
import { expect } from "vitest";
import { corpusExpectations, corpusPath, corpusTest } from "../../../test/support/corpus.ts";
import { openEditor } from "../../../test/support/editor-driver.ts";
import { loadWithThree, measure } from "../../../test/support/gltf-checks.ts";
import { NodeFileSystem } from "../../apps/node/index.ts";
import { applyPartTransform } from "../../scene/index.ts";

function partsAsMeshes(scene) {
  const group = new Group();
  for (const node of scene.nodes.values()) {
    for (const part of node.parts) {
      const matrix = applyPartTransform(node.worldMatrix(), part);
      const Kind = part.geometry.stroke ? Points : Mesh;
      group.add(Object.assign(new Kind(part.geometry), { matrix, matrixAutoUpdate: false }));
    }
  }
  return group;
}

corpusTest(
  "the editor has each model's triangles, where three puts those of its export",
  async () => {
    const corpus = await NodeFileSystem.open(corpusPath());
    const models = Object.entries(corpusExpectations());
    expect(models.length).toBeGreaterThan(60);
    for (const [path, { triangles }] of models) {
      const driver = await openEditor({ files: { [path]: "" } });
      const inMemory = driver.disk.read.bind(driver.disk);
      driver.disk.read = async (wanted) => (await corpus.read(wanted)) ?? inMemory(wanted);
      await driver.run("node.add", { instance: { path } });
      const shown = measure(partsAsMeshes(driver.tab.scene));
      expect.soft(shown.triangles, path).toBe(triangles);
      if (triangles === 0) continue;

      await driver.run("scene.export", { path: "out.glb" });
      const { scene } = await loadWithThree((await inMemory("out.glb")).bytes);
      const { min, max } = measure(scene);
      expect
        .soft([...shown.min, ...shown.max], path)
        .toEqual([...min, ...max].map((value) => expect.closeTo(value, 3)));
    }
  },
  180_000,
);
