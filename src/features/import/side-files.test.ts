import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { temporaryFolder, writeFiles } from "../../../test/support/cli.ts";
import { openEditor } from "../../../test/support/editor-driver.ts";
import { toGltf, triangle } from "../../../test/support/models.ts";
import { png } from "../../../test/support/sprites.ts";
import { SQUARE_OBJ, squareMtl, triangleFbx } from "../../../test/support/text-models.ts";
import { collectBatch } from "../../apps/cli/disk-batch.ts";
import { importFiles } from "./commands.ts";

const [RED, GREEN] = [png(["r"]), png(["g"])];
const MODELS = {
  gltf: (image) => ({ "kit/models/a.gltf": toGltf(triangle({ image })) }),
  obj: (image) => ({ "kit/models/a.obj": SQUARE_OBJ, "kit/models/Square.MTL": squareMtl(image) }),
  fbx: (image) => ({ "kit/models/a.fbx": triangleFbx({ texture: image.replaceAll('"', "") }) }),
};

/** Both import the first of the files, and give its path in the project. */
const WAYS = {
  async dropped({ editor }, files) {
    const given = Object.entries(files).map(([path, content]) => ({ path, bytes: Buffer.from(content) }));
    return (await editor.run("asset.import", { files: given }))[0]?.path;
  },
  async "from a disk"({ editor }, files, folder = temporaryFolder(files)) {
    const batch = await collectBatch([join(folder, Object.keys(files)[0])], join(folder, "no-assets"));
    return (await importFiles(editor, batch)).imported[0]?.path;
  },
};

async function imageOf({ editor }, path) {
  const { document } = await editor.project.templates.load(path);
  const image = document.getRoot().listTextures()[0]?.getImage();
  return image && new Uint8Array(image);
}

const cases = Object.keys(MODELS).flatMap((format) => Object.keys(WAYS).map((way) => [format, way]));

describe.each(cases)("the texture of %s, %s", (format, way) => {
  test.each([
    ["my tex/❤ 1.png", "kit/models/my tex/❤ 1.png"],
    ["my%20tex/%E2%9D%A4.png", "kit/models/my tex/❤.png"],
    ["100%.png", "kit/models/100%.png"],
    ["..\\art\\wood.png", "kit/art/wood.png"],
    ["ART/Wood.PNG", "kit/models/art/wood.png"],
    ["caf\u00e9.png", "kit/models/cafe\u0301.png"],
    ["C:\\Users\\Some One\\wood.png", "kit/models/Wood.png"],
    ["/home/someone/kit/art/wood.png", "kit/models/art/wood.png"],
    ["file:///D:/work/wood.png", "kit/Textures/wood.png"],
  ])("%s is found, and moves with the model", async (written, place) => {
    const driver = await openEditor();
    const path = await WAYS[way](driver, { ...MODELS[format](written), [place]: RED });
    expect(await imageOf(driver, path)).toEqual(RED);
    await driver.run("asset.move", { from: path, to: `moved/far/a.${format}` });
    expect(await imageOf(driver, `moved/far/a.${format}`)).toEqual(RED);
  });
});

test("a namesake that is in the project already is not taken for a texture", async () => {
  const driver = await openEditor({ files: { "assets/models/wood.png": GREEN } });
  const path = await WAYS["from a disk"](driver, {
    ...MODELS.fbx("C:\\wood.png"),
    "kit/texture/wood.png": RED,
  });
  expect(await imageOf(driver, path)).toEqual(RED);
});

test("a model's texture that is cut short is named", async () => {
  const driver = await openEditor();
  await WAYS.dropped(driver, { ...MODELS.obj("a.png"), "kit/models/a.png": RED.slice(0, 50) });
  expect(driver.messages).toEqual([
    expect.stringContaining("kit/models/a.png is truncated"),
    "Imported 1 file.",
  ]);
});

test("two OBJ files with one name each keep their own materials", async () => {
  const driver = await openEditor();
  const paths = [];
  for (const image of [RED, GREEN])
    paths.push(await WAYS.dropped(driver, { ...MODELS.obj("a.png"), "kit/models/a.png": image }));
  expect([await imageOf(driver, paths[0]), await imageOf(driver, paths[1])]).toEqual([RED, GREEN]);
});

test.each(Object.keys(MODELS))("%s can't pull in a private file", async (format) => {
  const secrets = {
    "kit/private/scan.png": RED,
    "kit/models/.secret/a.png": RED,
    "kit/models/notes.txt": RED,
  };
  const folder = temporaryFolder(secrets);
  for (const written of [
    join(folder, "kit/private/scan.png"),
    ".secret/a.png",
    "%2Esecret/a.png",
    "notes.txt",
  ]) {
    const driver = await openEditor();
    const files = { ...MODELS[format](written), ...secrets };
    writeFiles(folder, files);
    await WAYS["from a disk"](driver, files, folder);
    expect((await driver.disk.list()).filter(({ path }) => /png|txt/.test(path))).toEqual([]);
  }
});
