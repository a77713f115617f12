import { expect, test } from "vitest";
import { corpusPath, corpusTest } from "../../../test/support/corpus.ts";
import { openEditor } from "../../../test/support/editor-driver.ts";
import { glbJson } from "../../../test/support/gltf-checks.ts";
import { IMAGES, SOUNDS } from "../../../test/support/media.ts";
import { PNG } from "../../../test/support/models.ts";
import { NodeFileSystem } from "../../apps/node/index.ts";
import { MemoryFileSystem } from "../../project/index.ts";
import { readAudioFile } from "../audio/schema.ts";
import { readImageFile } from "../images/schema.ts";

const MEDIA = Object.entries({ ...IMAGES, ...SOUNDS });
const read = (path, bytes) =>
  (/\.(wav|ogg|mp3)$/.test(path) ? readAudioFile : readImageFile)(
    path,
    new MemoryFileSystem({ [path]: bytes }),
  );

test.each(Object.entries(IMAGES))("%s gives its size", async (path, bytes) => {
  expect(await read(path, bytes)).toMatchObject({ path, width: 8, height: 2 });
});

test.each(MEDIA)("%s is truncated, wherever it was cut", async (path, bytes) => {
  for (let length = 12; length < bytes.length; length++)
    await expect(read(path, bytes.slice(0, length)), `${length}`).rejects.toThrow(`${path} is truncated`);
});

test("wrong files are named with what they are, and the rest of the batch goes on", async () => {
  const driver = await openEditor();
  const wrong = [
    ["b.jpg", PNG],
    ["b.webp", SOUNDS["a.wav"]],
    ["b.hdr", "<!DOCTYPE html>"],
    ["b.wav", SOUNDS["a.ogg"]],
    ["b.ogg", ""],
    ["b.mp3", "Some words"],
  ];
  const files = [...wrong, ...MEDIA].map(([path, content]) => ({ path, bytes: Buffer.from(content) }));
  const imported = await driver.run("asset.import", { files });
  expect(imported.map(({ path }) => path).sort()).toEqual(MEDIA.map(([path]) => `assets/${path}`).sort());
  expect(driver.messages.slice(0, -1).sort()).toEqual(
    [
      "b.jpg is a PNG image, not a JPEG image",
      "b.webp is a WAV sound, not a WebP image",
      "b.hdr is a web page",
      "b.wav is an Ogg sound, not a WAV sound",
      "b.ogg is empty",
      "b.mp3 is not an MP3 sound",
    ]
      .sort()
      .map((message) => expect.stringContaining(message)),
  );
});

test("JPEG and WebP images become sprites of their size, and are exported as they are", async () => {
  const driver = await openEditor({ files: IMAGES, settings: { space: "2d" } });
  for (const path of ["a.jpg", "a.webp"]) {
    const id = await driver.run("asset.place", { path, at: [0, 0, 0] });
    expect(driver.tab.scene.node(id).worldBounds().max.toArray()).toEqual([4, 1, 0]);
  }
  await driver.run("scene.export", { path: "out.glb" });
  const { images, extensionsRequired } = glbJson((await driver.disk.read("out.glb")).bytes);
  expect(images.map(({ mimeType }) => mimeType)).toEqual(["image/jpeg", "image/webp"]);
  expect(extensionsRequired).toEqual(["EXT_texture_webp"]);
});

corpusTest("every image and sound of the corpus is read whole, and refused when it is cut", async () => {
  const corpus = await NodeFileSystem.open(corpusPath());
  const media = (await corpus.list()).filter(({ path }) => /\.(png|jpg|webp|hdr|ktx2|wav|ogg)$/.test(path));
  expect(media.length).toBeGreaterThan(50);
  for (const { path } of media) {
    const { bytes } = await corpus.read(path);
    expect((await read(path, bytes)).mimeType).toMatch(/^(image|audio)\//);
    await expect(read(path, bytes.slice(0, bytes.length * 0.8))).rejects.toThrow(`${path} is truncated`);
  }
});
