// A model comes from a stranger. Whatever it names, it gets no file from outside, and no request leaves for it.
import { once } from "node:events";
import { mkdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { collectBatch } from "../src/apps/cli/disk-batch.ts";
import { openEditor as openFolder } from "../src/apps/node/open-editor.ts";
import { CookedFiles } from "../src/apps/runtime/cooked-files.ts";
import { feature as gameModels } from "../src/apps/runtime/features/models.ts";
import { openContent } from "../src/apps/runtime/game-content.ts";
import { importFiles } from "../src/features/import/commands.ts";
import { MAIN_SCENE, plinth, temporaryFolder, temporaryProject, writeFiles } from "./support/cli.ts";
import { openEditor } from "./support/editor-driver.ts";
import { serveFiles } from "./support/file-server.ts";
import { filesOf } from "./support/fixtures.ts";
import { toGlb, toGltf, triangle } from "./support/models.ts";
import { png } from "./support/sprites.ts";
import { SQUARE_OBJ, squareMtl, triangleFbx } from "./support/text-models.ts";

const PICTURE = Buffer.from(png(["rgb", "bgr"]));
const { binary: BUFFER } = triangle({ size: 7.25 });
const SECRETS = { "a.png": PICTURE, "a.bin": BUFFER, "a.mtl": "newmtl Red paint\nKd 0.123 0 0\n" };

/** Each format, for each kind of file that it can name. `to` gives the reference to a file of `SECRETS`. */
const MODELS = {
  "image.gltf": (to) => ({ "image.gltf": toGltf(triangle({ image: to("a.png") })) }),
  "buffer.gltf": (to) => ({ "buffer.gltf": toGltf(triangle(), to("a.bin")) }),
  "image.glb": (to) => ({ "image.glb": toGlb(triangle({ image: to("a.png") })) }),
  "image.obj": (to) => ({ "image.obj": SQUARE_OBJ, "square.mtl": squareMtl(to("a.png")) }),
  "library.obj": (to) => ({ "library.obj": SQUARE_OBJ.replace("square.mtl", to("a.mtl")) }),
  "image.fbx": (to) => ({ "image.fbx": triangleFbx({ texture: to("a.png") }) }),
};

/** It counts connections, so that a request of any protocol shows. */
async function listener() {
  const heard = [];
  const server = createServer((socket) => {
    heard.push(socket.remotePort);
    socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return { heard, address: `127.0.0.1:${server.address().port}` };
}

/** Ways to name a file in `outside`, from a folder that is `depth` below the one that holds it. */
function waysOut(outside, depth, address) {
  const climb = `${"../".repeat(depth)}${outside.split(/[\\/]/).at(-1)}`;
  const folders = [
    climb,
    climb.replaceAll("/", "\\"),
    climb.replaceAll("..", "%2e%2E").replaceAll("/", "%2f"),
    outside,
    pathToFileURL(outside).href,
    "linked",
    `http://${address}`,
    `//${address}`,
  ];
  return [...folders.map((folder) => (name) => `${folder}/${name}`), (name) => `link-${name}`];
}

/** Writes every model for each way into a folder of its own, with the links, and gives the models' paths. */
function writeModels(root, folder, ways, outside) {
  return ways.flatMap((to, index) => {
    const place = `${folder}/${index}`;
    mkdirSync(join(root, place), { recursive: true });
    symlinkSync(outside, join(root, place, "linked"), "junction");
    for (const name of Object.keys(SECRETS))
      symlinkSync(join(outside, name), join(root, place, `link-${name}`));
    for (const files of Object.values(MODELS)) writeFiles(join(root, place), files(to));
    return Object.keys(MODELS).map((name) => `${place}/${name}`);
  });
}

const secretsIn = (contents) =>
  Object.keys(SECRETS).filter((name) => contents.some((bytes) => Buffer.from(bytes).includes(SECRETS[name])));

async function importFromDisk(paths) {
  const { editor, disk } = await openEditor();
  await importFiles(editor, await collectBatch(paths, join(temporaryFolder(), "assets")));
  return Promise.all((await disk.list()).map(async ({ path }) => (await disk.read(path)).bytes));
}

const withLinks = test.skipIf(process.platform === "win32");

test("every one of these models does bring in a file of its own kit", async () => {
  for (const [name, files] of Object.entries(MODELS)) {
    const kit = temporaryFolder();
    writeFiles(join(kit, "art"), SECRETS);
    writeFiles(
      join(kit, "models"),
      files((file) => `../art/${file}`),
    );
    expect(secretsIn(await importFromDisk([join(kit, "models", name)])), name).toHaveLength(1);
  }
});

withLinks("an import takes nothing from beyond the model's kit", async () => {
  const [outside, kit, { heard, address }] = [temporaryFolder(SECRETS), temporaryFolder(), await listener()];
  for (const path of writeModels(kit, "models", waysOut(outside, 3, address), outside))
    expect(secretsIn(await importFromDisk([join(kit, path)])), path).toEqual([]);
  expect(heard).toEqual([]);
});

test("the home folder is no kit", async () => {
  const home = temporaryFolder({ "Pictures/a.png": PICTURE });
  writeFiles(
    join(home, "Downloads"),
    MODELS["image.gltf"]((name) => `../Pictures/${name}`),
  );
  for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, home);
  onTestFinished(() => vi.unstubAllEnvs());
  expect(secretsIn(await importFromDisk([join(home, "Downloads/image.gltf")]))).toEqual([]);
});

withLinks("in a project, neither the editor, an export nor a build reads outside it", async () => {
  const [outside, folder, { heard, address }] = [
    temporaryFolder(SECRETS),
    temporaryProject(),
    await listener(),
  ];
  const paths = writeModels(folder, "assets", waysOut(outside, 3, address), outside);
  const editor = await openFolder(folder);
  await editor.run("scene.open", { path: MAIN_SCENE });
  const loaded = [];
  for (const path of paths) {
    const model = await editor.project.templates.load(path).catch((error) => {
      expect(error.message).toContain(path);
    });
    if (!model) continue;
    loaded.push(path);
    await editor.run("node.add", { instance: { path } });
    const root = model.document.getRoot();
    // Only the material outside has no green.
    const taken = root.listMaterials().filter((material) => material.getBaseColorFactor()[1] === 0);
    expect([...root.listTextures(), ...taken], path).toEqual([]);
  }
  // glTF can't do without its files. The other formats can, unless a name leads through a link.
  expect(loaded.filter((path) => /\.gl/.test(path))).toEqual([]);
  expect(loaded.length).toBeGreaterThan(15);

  const out = temporaryFolder();
  await editor.run("scene.save");
  expect(plinth(["cook", folder, "-o", join(out, "cooked")]).status).toBe(0);
  for (const path of paths) await editor.run("node.add", { instance: { path } });
  await editor.run("scene.save");
  plinth(["export", join(folder, MAIN_SCENE), "-o", join(out, "level.glb")]);
  expect(plinth(["build", folder, "-o", join(out, "site")])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("needs another file"),
  });
  expect([secretsIn(Object.values(filesOf(out))), heard]).toEqual([[], []]);
  expect(Object.keys(filesOf(out))).toContain("level.glb");
});

test("a game fetches nothing for a model but what its build lists", async () => {
  const { heard, address } = await listener();
  const uris = [`http://${address}/a.png`, `//${address}/a.png`, "../a.png", "../../a.png", "/games/a.png"];
  // A build refuses such models, so the level is written as if it had been tampered with.
  const models = uris.map((image, index) => [`${index}.glb`, toGlb(triangle({ image }))]);
  const assets = Object.fromEntries(models.map(([file, { length }]) => [file, { file, size: length }]));
  const site = temporaryFolder({ "a.png": PICTURE });
  writeFiles(join(site, "level"), Object.fromEntries(models));
  const { url, served } = await serveFiles(site, { prefix: "/games/" });
  const files = new CookedFiles(new URL("level/registry.json", url), { plinth: 1, name: "Game", assets });
  const { project } = await openContent(files, [gameModels]);
  for (const [path] of models)
    await expect(project.templates.load(path)).rejects.toThrow("needs another file");
  expect([served, heard]).toEqual([models.map(([path]) => `level/${path}`), []]);
});
