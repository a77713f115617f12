import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { MAIN_SCENE, plinth, temporaryProject, writeFiles } from "./support/cli.ts";
import { corpusExpectations, corpusPath, corpusTest } from "./support/corpus.ts";
import { glbJson, loadWithThree, measure, validationErrors } from "./support/gltf-checks.ts";

const EXPORT_EACH = `
export default async (plinth) => {
  for (const [index, path] of JSON.parse(process.env.MODELS).entries()) {
    await plinth.run("scene.new");
    await plinth.run("asset.place", { path, at: [0, 0, 0] });
    await plinth.run("scene.export", { path: "out/" + index + ".glb" });
    await plinth.run("scene.close", { discard: true });
  }
};`;

/** Imports the models whose path fits, and exports each alone, all through the built command line. */
async function expectModelsToSurvive(fits) {
  const models = Object.entries(corpusExpectations()).filter(([path]) => fits(path));
  expect(models.length).toBeGreaterThan(30);
  const folder = temporaryProject({ files: { "each.js": EXPORT_EACH } });
  const imported = plinth(["import", folder, "--json", ...models.map(([path]) => corpusPath(path))]);
  expect(imported.status, imported.stderr).toBe(0);
  const MODELS = JSON.stringify(JSON.parse(imported.stdout).map(({ path }) => path));
  const run = plinth(["run", folder, "each.js"], { env: { ...process.env, MODELS } });
  expect(run.status, run.stderr).toBe(0);
  for (const [index, [path, expected]] of models.entries()) {
    await expectToMatch(readFileSync(join(folder, "out", `${index}.glb`)), expected, path);
  }
}

async function expectToMatch(bytes, expected, path) {
  expect.soft(await validationErrors(bytes), path).toEqual([]);
  const { animations = [], skins = [], extensionsRequired = [] } = glbJson(bytes);
  expect
    .soft(
      extensionsRequired.filter((name) => !name.includes("_texture_")),
      path,
    )
    .toEqual([]);
  const measured = measure((await loadWithThree(bytes)).scene);
  const near = (corner) => corner.map((value) => expect.closeTo(value, 3));
  const bounds = expected.min && { min: near(expected.min), max: near(expected.max) };
  expect
    .soft({ ...measured, animations: animations.length, skins: skins.length }, path)
    .toMatchObject({ ...expected, ...bounds });
}

corpusTest("every model of the kit exports with its triangles and bounds", () =>
  expectModelsToSurvive((path) => path.startsWith("kit/")),
);

corpusTest("every other model exports with its triangles, bounds, clips and skins", () =>
  expectModelsToSurvive((path) => !path.startsWith("kit/")),
);

corpusTest("a level of the whole kit holds the kit's one image once", async () => {
  const folder = temporaryProject();
  const imported = JSON.parse(plinth(["import", folder, corpusPath("kit"), "--json"]).stdout);
  const models = imported.filter(({ path }) => path.endsWith(".glb"));
  const nodes = models.map(({ path }, index) => ({ id: `n${index}`, instance: { path } }));
  writeFiles(folder, { [MAIN_SCENE]: JSON.stringify({ plinth: 1, nodes }) });
  expect(plinth(["export", MAIN_SCENE, "-o", "kit.glb"], { cwd: folder })).toMatchObject({
    status: 0,
    stderr: "",
  });
  const bytes = readFileSync(join(folder, "kit.glb"));
  expect(await validationErrors(bytes)).toEqual([]);
  expect(nodes.length).toBeGreaterThan(30);
  expect(glbJson(bytes).images).toHaveLength(1);
});
