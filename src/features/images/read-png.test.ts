import { describe, expect, it } from "vitest";
import { openEditor } from "../../../test/support/editor-driver.ts";
import { toGltf, triangle } from "../../../test/support/models.ts";
import { png, rawPng } from "../../../test/support/sprites.ts";
import { readPng } from "./read-png.ts";

const bytesOf = (text) => new Uint8Array(Buffer.from(text, "latin1"));
const GOOD = png(["rg", "b."], 4);
const grey = (level, alpha = 255) => [level, level, level, alpha];

describe("every kind of PNG is read as RGBA", () => {
  it.each([
    [
      "RGB",
      {
        type: 2,
        rows: [
          [1, 2, 3],
          [4, 5, 6],
        ],
      },
      [1, 2, 3, 255, 4, 5, 6, 255],
    ],
    [
      "grey with alpha",
      {
        type: 4,
        rows: [
          [9, 10],
          [20, 0],
        ],
      },
      [...grey(9, 10), ...grey(20, 0)],
    ],
    ["one-bit grey", { type: 0, depth: 1, rows: [[0x80], [0x7f]] }, [...grey(255), ...grey(0)]],
    [
      "grey with a transparent level",
      { type: 0, chunks: { tRNS: [0, 7] }, rows: [[7], [8]] },
      [...grey(7, 0), ...grey(8)],
    ],
    [
      "sixteen bits",
      { depth: 16, rows: [[255, 255, 128, 128, 0, 0, 64, 64], Array(8).fill(0)] },
      [255, 128, 0, 64, 0, 0, 0, 0],
    ],
    [
      "a two-bit palette with alpha",
      {
        type: 3,
        depth: 2,
        width: 3,
        height: 1,
        chunks: { PLTE: [1, 1, 1, 2, 2, 2, 3, 3, 3], tRNS: [0, 99] },
        rows: [[0b10010000]],
      },
      [...grey(3), ...grey(2, 99), ...grey(1, 0)],
    ],
    [
      "RGB with a transparent colour",
      {
        type: 2,
        width: 3,
        height: 1,
        chunks: { tRNS: [0, 1, 0, 2, 0, 3] },
        rows: [[1, 2, 3, 1, 2, 4, 0, 2, 3]],
      },
      [1, 2, 3, 0, 1, 2, 4, 255, 0, 2, 3, 255],
    ],
    [
      "interlaced",
      { type: 0, width: 2, interlaced: true, rows: [[1], [2], [3, 4]] },
      [1, 2, 3, 4].flatMap((level) => grey(level)),
    ],
  ])("%s", async (_kind, description, pixels) => {
    const bitmap = await readPng("a.png", rawPng({ width: 1, height: 2, ...description }));
    expect([...bitmap.pixels]).toEqual(pixels);
  });

  it("ignores what follows the image", async () => {
    expect(await readPng("a.png", Uint8Array.of(...GOOD, 13, 10))).toEqual(await readPng("a.png", GOOD));
  });
});

describe("a bad file is refused with its name and the cause", () => {
  it.each([
    ["is empty", new Uint8Array()],
    ["is a JPEG image", bytesOf("\xff\xd8\xff\xe0 and so on")],
    ["is a Git LFS pointer", bytesOf("version https://git-lfs.github.com/spec/v1\n")],
    ["is not a PNG image", bytesOf("<html>Not found</html>")],
    ["is damaged: its line endings were converted", GOOD.filter((byte) => byte !== 13)],
    ["is damaged (", GOOD.with(50, GOOD[50] ^ 1)],
    ["is 100000 × 1 pixels", rawPng({ width: 100_000, height: 1, rows: [] })],
    [
      "is interlaced with under 8 bits",
      rawPng({ width: 1, height: 1, type: 0, depth: 1, interlaced: true, rows: [[0]] }),
    ],
  ])("%s", async (cause, bytes) => {
    await expect(readPng("hero.png", bytes)).rejects.toThrow(`hero.png ${cause}`);
  });

  it("is truncated, wherever it was cut", async () => {
    for (let length = 1; length < GOOD.length; length++)
      await expect(readPng("hero.png", GOOD.slice(0, length))).rejects.toThrow("hero.png is truncated");
  });
});

it("imports good images, leaves out bad ones, and brings a model's own only once", async () => {
  const editor = await openEditor();
  const given = {
    "stone.png": GOOD,
    "Hero.PNG": png(["r"]),
    "cut.png": GOOD.slice(0, 60),
    "wall.gltf": new TextEncoder().encode(toGltf(triangle({ image: "stone.png" }))),
  };
  const files = Object.entries(given).map(([path, bytes]) => ({ path, bytes }));
  const imported = await editor.run("asset.import", { files });
  expect(imported.map(({ path }) => path)).toEqual(["assets/wall.gltf", "assets/Hero.PNG"]);
  expect([...editor.editor.project.listing.value.keys()].filter((path) => /png$/i.test(path)).sort()).toEqual(
    ["assets/Hero.PNG", "assets/stone.png"],
  );
  expect(editor.messages[0]).toContain("cut.png is truncated");
});
