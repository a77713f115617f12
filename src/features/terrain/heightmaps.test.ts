import { inflateSync } from "node:zlib";
import { decode, encode } from "fast-png";
import { expect, it } from "vitest";
import { corpusFile, corpusTest } from "../../../test/support/corpus.ts";
import { openOutdoors } from "../../../test/support/outdoors.ts";

async function exported(editor, path = "out.png") {
  const { range } = await editor.run("terrain.exportHeightmap", { path });
  return { range, bytes: (await editor.disk.read(path)).bytes };
}

it("keeps every one of the 65,536 levels through a save, and exports them again", async () => {
  const data = Uint16Array.from({ length: 256 * 256 }, (_, at) => (at * 40503) & 0xffff);
  const files = { "map.png": encode({ width: 256, height: 256, data, depth: 16, channels: 1 }) };
  const editor = await openOutdoors({ heightmap: "map.png", height: 812.3 }, { files });
  await editor.run("scene.save");
  const { bytes, range } = await exported(await editor.reopen());
  expect(range).toEqual([0, 812.3]);
  expect(decode(bytes)).toMatchObject({ depth: 16, channels: 1, data });
});

it("puts the top of the picture at low Z, and keeps an oblong's shape", async () => {
  const data = Uint8Array.of(255, 0, 0, 0, 0, 51);
  const files = { "map.png": encode({ width: 3, height: 2, data, depth: 8, channels: 1 }) };
  const editor = await openOutdoors({ heightmap: "map.png", size: 20, height: 10 }, { files });
  expect(editor.ground().values).toMatchObject({ size: [20, 10], cells: [2, 1] });
  expect([editor.heightAt(-10, -5), editor.heightAt(10, 5), editor.heightAt(10, -5)]).toEqual([10, 2, 0]);
});

it.each(["out.png", "out.r16"])("reads back sculpted ground from %s", async (path) => {
  const editor = await openOutdoors();
  await editor.shape("noise", [[0, 0]], { brush: { radius: 30 } });
  const { bytes, range } = await exported(editor, path);
  const height = range[1] - range[0];
  // A PNG says what its black and white stand for, and a raw file can't.
  const [args, lift] = path.endsWith(".png") ? [{}, 0] : [{ height }, range[0]];
  const again = await openOutdoors({ heightmap: path, ...args }, { files: { [path]: bytes } });
  const original = editor.samples();
  const errors = again.samples().map((sample, at) => Math.abs(sample + lift - original[at]));
  expect(range[0]).toBeLessThan(0);
  expect(Math.max(...errors)).toBeLessThan(height / 65535);
});

corpusTest("a real 16-bit map has the heights that are in its bytes", async () => {
  const bytes = Buffer.from(corpusFile("heightmaps/16-bit/grayscale_16bit.png"));
  const editor = await openOutdoors({ heightmap: "map.png", height: 65535 }, { files: { "map.png": bytes } });
  expect(editor.samples()).toEqual([...decode(bytes).data]);
  // No filter changes a picture's first pixel, so zlib alone gives that one.
  const at = bytes.indexOf("IDAT");
  const lines = inflateSync(bytes.subarray(at + 4, at + 4 + bytes.readUInt32BE(at - 4)));
  expect(editor.samples()[0]).toBe(lines.readUInt16BE(1));
  expect(editor.samples().some((level) => level % 257 !== 0)).toBe(true);
});

corpusTest("real 8-bit maps come in with a sample for each pixel", async () => {
  for (const [path, cells] of [
    ["8-bit/heightmap_bowl.png", 128],
    ["8-bit-large/terrain.hmp.png", 1024],
  ]) {
    const bytes = corpusFile("heightmaps", path);
    const editor = await openOutdoors({ heightmap: "map.png", height: 255 }, { files: { "map.png": bytes } });
    const { data, channels } = decode(bytes);
    expect(editor.ground().values).toMatchObject({ size: [cells, cells], cells: [cells, cells] });
    const grey = (at) => (data[at * channels] + data[at * channels + 1] + data[at * channels + 2]) / 3;
    expect(editor.samples().every((height, at) => Math.abs(height - grey(at)) < 0.01)).toBe(true);
  }
});

it("refuses what is no heightmap with the cause, and adds nothing", async () => {
  const png = (width, height) => encode({ width, height, data: new Uint8Array(width * height), channels: 1 });
  const files = {
    "dot.png": png(1, 1),
    "wide.png": png(5000, 2),
    "cut.png": png(9, 9).slice(0, 40),
    "photo.png": Uint8Array.of(0xff, 0xd8, 0xff, 0xe0),
    "odd.r16": new Uint8Array(10),
    "used.png": png(9, 9),
    "used.png.meta.json": JSON.stringify({ plinth: 1, id: "ast_000000000001" }),
  };
  const editor = await openOutdoors(null, { files });
  const causes = {
    "dot.png": "1 × 1 pixels",
    "wide.png": "from 2 to 4097",
    "cut.png": "cut.png",
    "photo.png": "a JPEG image",
    "odd.r16": "no square of 16-bit heights",
    "gone.png": "is not in the project",
  };
  for (const [heightmap, cause] of Object.entries(causes))
    await expect(editor.run("terrain.create", { heightmap })).rejects.toThrow(cause);
  expect(editor.history).toEqual([]);
  await editor.run("terrain.create");
  await expect(exported(editor, "used.png")).rejects.toThrow("it is an asset of the project");
  await expect(exported(editor, "plinth.json")).rejects.toThrow("must end in");
});
