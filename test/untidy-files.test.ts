// The project that uses every type, saved in every untidy way at once, means what the tidy one does.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openPage } from "./support/browser.ts";
import { MAIN_SCENE, plinth, temporaryFolder, temporaryProject } from "./support/cli.ts";
import { serveFiles } from "./support/file-server.ts";
import { FORMAT_1, filesOf } from "./support/fixtures.ts";
import { glbJson } from "./support/gltf-checks.ts";
import { ENCODINGS, untidyJson, untidyPath, untidyProject } from "./support/untidy.ts";

const TIDY = filesOf(FORMAT_1);
const UNTIDY = untidyProject(TIDY, ENCODINGS["UTF-16"]);

function outcomesOf(files, scene) {
  const folder = temporaryFolder(files);
  const output = join(folder, "level.glb");
  const simulated = plinth(["simulate", join(folder, scene), "--steps", "20", "--json"]);
  expect(plinth(["export", join(folder, scene), "-o", output]).status).toBe(0);
  const { nodes, accessors, materials } = glbJson(new Uint8Array(readFileSync(output)));
  return {
    simulated,
    nodes: nodes.map(({ extras: _holdsPaths, ...node }) => node),
    // A model's attributes come in the order of its keys.
    accessors: accessors.map(({ count, min, max }) => JSON.stringify([count, min, max])).sort(),
    looks: materials.map((material) => material.pbrMetallicRoughness),
  };
}

test("it simulates and exports alike, with its scripts and plugins", () => {
  const tidy = outcomesOf(TIDY, MAIN_SCENE);
  expect(JSON.parse(tidy.simulated.stdout).mule.position[0]).toBeCloseTo(1);
  expect(outcomesOf(UNTIDY, untidyPath(MAIN_SCENE))).toEqual(tidy);
});

test("it has no problems, and cooks", () => {
  const folder = temporaryFolder(UNTIDY);
  expect(plinth(["check", folder, "--json"])).toEqual({ status: 0, stdout: "[]\n", stderr: "" });
  const { status, stderr } = plinth(["cook", folder, "-o", temporaryFolder()]);
  expect([status, stderr]).toEqual([0, expect.not.stringContaining("warning")]);
});

test.runIf(process.env.PLINTH_THOROUGH)("it builds into a game that plays", async () => {
  const [folder, site] = [temporaryFolder(UNTIDY), temporaryFolder()];
  expect(plinth(["build", folder, "-o", site])).toMatchObject({
    status: 0,
    stderr: expect.not.stringContaining("warning"),
  });
  const { url } = await serveFiles(site);
  const { page, errors } = await openPage(url, { viewport: { width: 160, height: 120 }, pixels: false });
  await page.locator("body[data-state=playing]").waitFor({ state: "attached", timeout: 90_000 });
  await page.frameLocator("iframe").getByText("Score 0").waitFor();
  expect(errors).toEqual([]);
});

test("fmt gives a scene and a resource their tidy bytes back, and so does a merge", () => {
  const paths = [MAIN_SCENE, "assets/sparks.particle-effect.json", "assets/tint.shader.json"];
  const saved = (path, encoding, strict) =>
    ENCODINGS[encoding](untidyJson(TIDY[path].toString(), { strict }).replaceAll("\n", "\r\n"));
  const folder = temporaryFolder({
    ...TIDY,
    ...Object.fromEntries(paths.map((path) => [path, saved(path, "UTF-16", true)])),
    ...Object.fromEntries(Object.keys(ENCODINGS).map((name) => [name, saved(MAIN_SCENE, name, false)])),
  });
  const textOf = (path) => readFileSync(join(folder, path), "utf8");
  expect(plinth(["fmt", folder]).status).toBe(0);
  expect(paths.map(textOf)).toEqual(paths.map((path) => TIDY[path].toString()));
  const [base, ours, theirs] = Object.keys(ENCODINGS);
  expect(plinth(["merge", base, ours, theirs], { cwd: folder }).status).toBe(0);
  expect(textOf(ours)).toBe(TIDY[MAIN_SCENE].toString());
});

test("conflict markers in a script or a plugin are named", () => {
  const conflicted = "// defineComponent\n<<<<<<< HEAD\n=======\n>>>>>>> theirs\n";
  const files = { "scripts/a.ts": conflicted, "plugins/b/runtime.ts": conflicted };
  const { stdout } = plinth(["check", temporaryProject({ files })]);
  for (const path of Object.keys(files))
    expect(stdout).toMatch(new RegExp(`${path}:2.*git conflict markers`));
});
