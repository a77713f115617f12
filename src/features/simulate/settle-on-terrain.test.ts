import { expect } from "vitest";
import { corpusFile, corpusTest } from "../../../test/support/corpus.ts";
import { expectClose, openEditor } from "../../../test/support/editor-driver.ts";

corpusTest(
  "barrels settle upright on a terrain, which holds still even when it is selected too",
  async () => {
    const spots = Array.from({ length: 24 }, (_, at) => [
      -0.397 + at * 2.137,
      0.778 + at * 0.05,
      7.043 - at * 0.291,
    ]);
    const nodes = spots.map((position, at) => ({ id: `b${at}`, position, instance: { path: "barrel.glb" } }));
    const files = { "barrel.glb": corpusFile("kit/kaykit-dungeon/gltf/barrel_large.gltf.glb") };
    const driver = await openEditor({ nodes, files });
    const terrain = await driver.run("terrain.create", { size: 128 });
    await driver.run("simulate.settle", { ids: [terrain, ...nodes.map(({ id }) => id)] });
    for (const [at, [x, , z]] of spots.entries()) expectClose(driver.worldPosition(`b${at}`), [x, 0, z], 0.7);
    expect([driver.worldPosition(terrain), driver.messages]).toEqual([[0, 0, 0], []]);
  },
);
