import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { ROOT } from "../scripts/processes.mjs";
import { openInBrowser, openPage } from "./support/browser.ts";
import { filesIn, plinth, temporaryFolder, temporaryProject } from "./support/cli.ts";
import { corpusFile, corpusTest } from "./support/corpus.ts";
import { dockOf } from "./support/dock.ts";
import { serveFiles } from "./support/file-server.ts";
import { IMAGES } from "./support/media.ts";
import { toGltf, triangle } from "./support/models.ts";
import { functionFile, shaded, shaderFile, wearing } from "./support/shaders.ts";
import { FLAT, png, sprite } from "./support/sprites.ts";
import { SQUARE_OBJ, squareMtl } from "./support/text-models.ts";

const PATIENT = { timeout: 60_000 };
const SMALL = { viewport: { width: 240, height: 160 } };
const EYE = { id: "eye", position: [0, 2, 6], rotation: [-15, 0, 0], components: { Camera: {} } };

function build(folder) {
  const out = temporaryFolder();
  expect(plinth(["build", folder, "-o", out])).toMatchObject({ status: 0 });
  return out;
}

const playing = (page, scene = ".scene.json") =>
  page.locator(`body[data-state=playing][data-scene$="${scene}"]`).waitFor({ state: "attached", ...PATIENT });

/** Of the Game panel, and of the built game in a window of that size. */
async function expectSamePixels(project) {
  const { page, folder, errors } = await openInBrowser({
    pixels: true,
    viewport: { width: 1100, height: 600 },
    ...project,
  });
  await dockOf(page).tab("Game").click();
  const canvas = page.getByRole("application", { name: "Game view" }).locator("canvas");
  await canvas.waitFor();
  await page.mouse.move(0, 0);
  await page.evaluate(() => window.plinth.idle());
  const { x, y, width, height } = await canvas.boundingBox();
  // The dock's frame tints the panel's outermost pixels.
  const clip = { x: 1, y: 1, width: width - 2, height: height - 2 };
  const inEditor = await page.screenshot({ clip: { ...clip, x: Math.round(x) + 1, y: Math.round(y) + 1 } });
  const out = build(folder);
  const { url, served } = await serveFiles(out);
  const game = await openPage(url, { viewport: { width, height } });
  await playing(game.page);
  const built = await game.page.screenshot({ clip });
  await game.page.close();
  // A picture of one colour would pack into far less.
  expect(built.length).toBeGreaterThan(3000);
  expect([built.equals(inEditor), errors, game.errors]).toEqual([true, [], []]);
  return { out, served };
}

test("the built sample plays from a sub-path of a plain file server, and its portal leads to the 2D level", async () => {
  const folder = temporaryProject({ template: "sample" });
  const scene = "scenes/courtyard.scene.json";
  const out = build(folder);
  let release = () => undefined;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const { url, served } = await serveFiles(out, {
    hold: (path) => (path.endsWith(".wav") ? held : undefined),
  });
  const { page, errors } = await openPage(url, SMALL);
  const bar = page.getByRole("progressbar", { name: "Loading" });
  await expect.poll(() => bar.evaluate(({ value }) => value), PATIENT).toBeGreaterThan(0.7);
  expect([await bar.isVisible(), await page.title()]).toEqual([true, "Sample"]);
  release();
  await playing(page, scene);
  expect(await bar.isVisible()).toBe(false);
  const engines = () => served.filter((path) => path.includes("rapier")).length;
  expect(engines()).toBe(1);

  // Forward by a key, and a little to the right by a stick, is a straight line past the fountain into the gate.
  await page.evaluate(() =>
    addEventListener("keydown", () => {
      navigator.getGamepads = () => [{ buttons: [], axes: [0.36, 0, 0, 0] }];
    }),
  );
  await page.keyboard.down("w");
  await playing(page, "cavern.scene.json");
  expect([engines(), errors]).toEqual([2, []]);
});

test("it draws the Game panel's pixels, and a level with no bodies holds no physics engine", async () => {
  const { out } = await expectSamePixels({
    nodes: [
      EYE,
      { id: "floor", position: [0, -1, 0], components: { Shape: { size: [12, 1, 12] } } },
      {
        id: "wall",
        position: [-2, 0, 0],
        components: { Shape: { size: [2, 2, 0.5], material: { path: "tiles.material.json" } } },
      },
      {
        id: "hole",
        parent: "wall",
        position: [0, 0.5, 0],
        components: { Shape: { kind: "sphere", operation: "subtract" } },
      },
      { id: "square", position: [1, 0, 0], instance: { path: "square.obj" } },
      { id: "sign", instance: { path: "sign.gltf" }, overrides: { Tri: { position: [-0.5, 0, 0] } } },
      { id: "lamp", position: [0, 1, 2], components: { PointLight: { color: "#ff8040" } } },
      {
        id: "sky",
        components: { Environment: { fog: true, fogStart: 2, hdr: { path: "sky.hdr" }, showHdr: false } },
      },
    ],
    files: {
      "tiles.material.json": JSON.stringify({ plinth: 1, baseMap: { texture: { path: "tiles.png" } } }),
      "tiles.png": png(["rg", "by"]),
      "tiles.png.meta.json": JSON.stringify({ import: { filter: "nearest" } }),
      "square.obj": SQUARE_OBJ,
      "square.mtl": squareMtl("tiles.png"),
      "sign.gltf": toGltf(triangle({ image: "tiles.png" })),
      "sign.gltf.meta.json": JSON.stringify({ import: { scale: 1.5 } }),
      "sky.hdr": IMAGES["a.hdr"],
    },
  });
  const code = filesIn(out)
    .map((path) => readFileSync(join(out, path), "latin1"))
    .join();
  expect([/rapier/i.test(code), /draco|meshopt|transcoder/.test(filesIn(out).join())]).toEqual([
    false,
    false,
  ]);
});

test("it draws the Game panel's pixels of the sample's landscape", async () => {
  const sample = join(ROOT, "templates/sample");
  const paths = filesIn(sample).filter((path) => /^(assets|scene-data)/.test(path));
  const { nodes } = JSON.parse(readFileSync(join(sample, "scenes/courtyard.scene.json"), "utf8"));
  const outdoors = nodes.filter(({ components }) => components?.Terrain ?? components?.Foliage);
  // A game's time runs, and the Game panel's does not.
  for (const kind of Object.values(outdoors[0].components.Foliage.kinds)) kind.wind = 0;
  const files = Object.fromEntries(paths.map((path) => [path, readFileSync(join(sample, path))]));
  await expectSamePixels({ nodes: [EYE, ...outdoors], files });
});

test("it draws the Game panel's pixels in 2D", async () => {
  await expectSamePixels({
    settings: FLAT,
    nodes: [
      { id: "eye", components: { Camera2D: { size: [200, 120] } } },
      sprite("tiles", "tiles.png"),
      { id: "lamp", components: { PointLight2D: {} } },
    ],
    files: { "tiles.png": png(["rg", "by"], 300) },
  });
});

corpusTest("it draws the Game panel's pixels for compressed models", async () => {
  const files = {
    "draco.glb": corpusFile("gltf-features/draco-box/Box_Draco.glb"),
    "meshopt.glb": corpusFile("gltf-features/meshopt/BoxMeshopt.glb"),
    "ktx2.glb": corpusFile("gltf-features/ktx2/CesiumBalloonKTX2.glb"),
  };
  const models = Object.keys(files).map((path, index) => ({
    id: `model-${index}`,
    position: [index * 2 - 2, 1, 0],
    ...(path === "ktx2.glb" && { scale: [0.1, 0.1, 0.1] }),
    instance: { path },
  }));
  const { served } = await expectSamePixels({ nodes: [EYE, ...models], files });
  expect(served.filter((path) => /draco|meshopt|transcoder.*wasm/.test(path))).toHaveLength(3);
});

test("the page shows a name as text, and says why it can't go on", async () => {
  const name = '<b>"Tom & Jerry"</b>';
  const out = build(
    temporaryProject({
      nodes: [{ id: "trap", name: "Pit", components: { Trap: {} } }],
      files: {
        "plinth.json": JSON.stringify({ plinth: 1, name, entry: "scenes/main.scene.json" }),
        "scripts/trap.ts": `import { defineComponent } from "plinth-editor";
          export default defineComponent({ name: "Trap", input() { throw new Error("No floor"); } });`,
      },
    }),
  );
  const { url } = await serveFiles(out);
  const { page } = await openPage(url, SMALL);
  const notice = page.getByRole("alert");
  await playing(page);
  expect([await page.title(), await page.locator("b").count()]).toEqual([name, 0]);
  await page.keyboard.press("w");
  await notice.getByText('scripts/trap.ts: Trap.input on "Pit": No floor').waitFor();
  rmSync(
    join(
      out,
      filesIn(out).find((path) => /^packages.*json$/.test(path)),
    ),
  );
  await page.reload();
  await notice.getByText(/packages\/\w+\.json could not be fetched: the server says 404/).waitFor();
  await page.goto(`file://${join(out, "index.html")}`);
  await notice.getByText("This game must come from a web server").waitFor();
});

test("the Build menu saves, builds, says why each asset is there, plays, zips, and shows a failure", async () => {
  const { page, folder, errors } = await openInBrowser({
    nodes: [EYE, { id: "sign", name: "Sign", instance: { path: "sign.gltf" } }],
    files: { "sign.gltf": toGltf(triangle({ image: "tiles.png" })), "tiles.png": png(["rg"]) },
  });
  const choose = async (name) => {
    await page.getByRole("menuitem", { name: "Build", exact: true }).click();
    await page.getByRole("menuitem", { name }).click();
  };
  await page.evaluate(() =>
    window.plinth.run("node.set", { ids: ["sign"], path: "name", value: "Signpost" }),
  );
  await choose("Build Site");
  await page.getByRole("button", { name: "Save and Build" }).click();
  await page.getByRole("option", { name: /tiles.png.*a side file/ }).click();
  expect(
    await page.getByRole("list", { name: "Why it is included" }).getByRole("listitem").allTextContents(),
  ).toEqual([
    'plinth.json "entry"',
    'scenes/main.scene.json node "Signpost"',
    "sign.gltf a side file",
    "tiles.png",
  ]);
  expect(existsSync(join(folder, "build/index.html"))).toBe(true);

  const [game] = await Promise.all([page.context().waitForEvent("page"), choose("Play the Built Site")]);
  await playing(game);
  expect([game.url().includes("token"), await game.evaluate(() => document.referrer)]).toEqual([false, ""]);
  await game.close();

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Build Zip" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("Test.zip");
  expect(Object.keys(unzipSync(readFileSync(await download.path())))).toContain("index.html");
  expect(errors).toEqual([]);

  rmSync(join(folder, "tiles.png"));
  await page.getByRole("button", { name: "Build Site" }).click();
  await page
    .locator(".build-failure")
    .getByText(/tiles.png is missing.*reached by/s)
    .waitFor();
});

test("a shader draws the same in a build, which has its GLSL and neither its graph nor the compiler", async () => {
  const text = `stripes = call(file("bands.shader-function.json"))
    tint = colorParam(#ffffff)
    surface(color: sample(file("tile.png")) * tint, alpha: stripes, blend: "cutout")`;
  const { out } = await expectSamePixels({
    nodes: [EYE, wearing("crate", "paint", [0, 0, 0], { size: [2, 2, 2] })],
    resources: [shaded("paint", "a.shader.json", { tint: "#ffc080" })],
    files: {
      "a.shader.json": shaderFile(text),
      "bands.shader-function.json": functionFile("result = output(fract(position.y * 3))"),
      "tile.png": png(["rg", "by"], 16),
    },
  });
  const textIn = (folder) =>
    filesIn(folder)
      .filter((path) => /\.js(on)?$/.test(path))
      .map((path) => readFileSync(join(folder, path), "utf8"))
      .join();
  const [built, runtime, editor] = [out, join(ROOT, "dist/runtime"), join(ROOT, "dist/web")].map(textIn);
  const ofCompiler = ["There is no kind of node", "gCells", "depends on itself", "react-flow"];
  const found = (code) => ofCompiler.filter((words) => code.includes(words));
  expect([built, runtime, editor].map(found)).toEqual([[], [], ofCompiler]);
  expect(["graphSurface()", "stripes", "bands.shader"].map((words) => built.includes(words))).toEqual([
    true,
    false,
    false,
  ]);
});
