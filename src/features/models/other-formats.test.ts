import { describe, expect, test } from "vitest";
import { expectClose, openEditor } from "../../../test/support/editor-driver.ts";
import { expectValidGlb, glbJson, loadWithThree, measure } from "../../../test/support/gltf-checks.ts";
import { PNG, skinnedTriangle, toGlb } from "../../../test/support/models.ts";
import {
  binaryStl,
  SQUARE_OBJ,
  squareMtl,
  TRIANGLE_STL,
  triangleFbx,
} from "../../../test/support/text-models.ts";
import { MemoryFileSystem } from "../../project/index.ts";
import { readModel } from "./read-model.ts";

const read = (path, content, others = {}) =>
  readModel(path, new MemoryFileSystem({ [path]: content, ...others }));
const partsOf = (template) => [...template.nodes.values()].flatMap((node) => node.parts);

/** Places the first of the files, and gives what its export holds. */
async function exported(files, settings) {
  const driver = await openEditor({ files });
  const [path] = Object.keys(files);
  await driver.run("asset.place", { path, at: [0, 0, 0] });
  if (settings) await driver.run("asset.setImport", { path, values: settings });
  await driver.run("scene.export", { path: "out.glb" });
  const { bytes } = await driver.disk.read("out.glb");
  await expectValidGlb(bytes);
  const { scene, animations } = await loadWithThree(bytes);
  return { ...measure(scene), json: glbJson(bytes), animations };
}

describe("OBJ", () => {
  test("its materials come from the MTL file, with V turned over", async () => {
    const template = await read("a.obj", SQUARE_OBJ, { "square.mtl": squareMtl() });
    const [{ geometry, material }] = partsOf(template);
    expect([...template.nodes.keys(), ...template.losses]).toEqual(["Square"]);
    expect(material.source.getBaseColorFactor()).toEqual([0.5, 0.25, 0, 0.75]);
    expect([...geometry.getAttribute("uv").array]).toEqual([0, 1, 1, 1, 1, 0, 0, 0]);
  });

  test("a texture's options are not part of its name", async () => {
    const files = { "square.mtl": squareMtl("-s 2 4 1 -bm 0.5 1 a.png"), "1 a.png": PNG };
    const { json } = await exported({ "a.obj": SQUARE_OBJ, ...files });
    expect(json.materials[0].pbrMetallicRoughness.baseColorTexture.extensions).toEqual({
      KHR_texture_transform: { scale: [2, 4], offset: [0, -3] },
    });
  });

  test("a concave face is filled within its outline, and a loose edge stays a line", async () => {
    const text = "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf -4 -3 -2 -1\nl 1 2 3\n";
    const [face, edges] = partsOf(await read("a.obj", text));
    const triangles = face.geometry.toNonIndexed();
    triangles.computeVertexNormals();
    expectClose([...triangles.getAttribute("normal").array], Array(6).fill([0, 0, 1]).flat());
    expect([edges.geometry.stroke, ...edges.geometry.index.array]).toEqual(["lines", 0, 1, 1, 2]);
  });

  test("faces of a smooth group share their normals", async () => {
    const roof = (group) => `v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\ns ${group}\nf 1 2 3\nf 2 1 4\n`;
    const ridge = async (group) =>
      [...partsOf(await read("a.obj", roof(group)))[0].geometry.getAttribute("normal").array].slice(0, 3);
    expectClose(await ridge("1"), [0, 1, 0]);
    expectClose(await ridge("off"), [Math.SQRT1_2, Math.SQRT1_2, 0]);
  });

  test.each([
    ["old Mac line ends", SQUARE_OBJ.replaceAll("\n", "\r")],
    ["UTF-16", Buffer.from(`\ufeff${SQUARE_OBJ}`, "utf16le")],
    ["decimal commas and tabs", SQUARE_OBJ.replaceAll("1.5", "1,5").replaceAll("v ", "v\t")],
    ["a continued line and a comment", SQUARE_OBJ.replace("3/3 4/4", "\\\n3/3 4/4 # the face")],
  ])("it is read with %s", async (_name, content) => {
    expect(await exported({ "a.obj": content, "square.mtl": squareMtl() })).toMatchObject({
      triangles: 2,
      max: [2, 1.5, 0],
    });
  });

  test("it does without its materials or a texture, and says so", async () => {
    expect((await read("a.obj", SQUARE_OBJ)).losses).toEqual([
      expect.stringContaining("square.mtl, were not found"),
    ]);
    const { losses } = await read("a.obj", SQUARE_OBJ, { "square.mtl": squareMtl("gone.png") });
    expect(losses).toEqual([expect.stringContaining("gone.png was not found")]);
  });
});

test.each([
  ["text", TRIANGLE_STL],
  ["capitals", TRIANGLE_STL.toUpperCase()],
  ["binary", binaryStl()],
  ["binary with bytes after it", Uint8Array.of(...binaryStl(), 13, 10)],
])("STL is read as %s", async (_name, content) => {
  expect(await exported({ "a.stl": content })).toMatchObject({ triangles: 1, max: [2.5, 1, 3] });
});

/** A binary file whose one record has a name, and a child with two compressed arrays that claim so many doubles. */
function packedFbx(count) {
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const text = (value) => Buffer.from(value, "latin1");
  const array = Buffer.concat([text("d"), words(count, 1, 2), text("\x78\x9c")]);
  const start = Buffer.concat([text("Kaydara FBX Binary  \0\x1a\0"), words(7400)]);
  const parent = Buffer.concat([words(104, 1, 6), text("\x01PS"), words(1), text("n")]);
  const child = Buffer.concat([words(91, 2, 30), text("\x01C"), array, array]);
  return Buffer.concat([start, parent, child, Buffer.alloc(13 + 13 + 176)]);
}

describe("FBX", () => {
  test("it comes in metres, with its texture, morph target and clip", async () => {
    const { max, json, animations } = await exported({ "a.fbx": triangleFbx(), "wood.png": PNG });
    expectClose(max, [1, 1, 0]);
    expect(json.nodes.map(({ name }) => name)).toEqual(expect.arrayContaining(["My Tri", "Eye"]));
    expect(json.images).toHaveLength(1);
    expect(animations.map(({ name }) => name)).toEqual(["Slide"]);
    expectClose(
      animations[0].tracks.flatMap(({ values }) => [...values]),
      [0, 0, 0, 3, 0, 0, 0, 1],
    );
    expect(globalThis.window).toBeUndefined();
  });

  test("its own unit and up axis count", async () => {
    const { min, max } = await exported({ "a.fbx": triangleFbx({ unit: 2.54, up: 2 }) });
    expectClose([...min, ...max], [0, 0, -2.54, 2.54, 0, 0]);
  });

  test("the one top node of a Z-up file keeps its own transform", async () => {
    const { min, max } = await exported({ "a.fbx": triangleFbx({ up: 2, grouped: true }) });
    expectClose([...min, ...max], [-1, 5, -1, 0, 5, 0]);
  });
});

describe("import settings", () => {
  test("they scale a model and stand it up", async () => {
    const { min, max } = await exported({ "a.stl": TRIANGLE_STL }, { scale: 2, upAxis: "z" });
    expectClose([...min, ...max], [0, 0, -2, 5, 6, 0]);
  });

  test("skins and clips follow", async () => {
    expectClose((await exported({ "a.glb": toGlb(skinnedTriangle()) }, { scale: 3 })).max, [3, 6, 0]);
    const { animations } = await exported({ "a.fbx": triangleFbx() }, { scale: 2 });
    expectClose([...animations[0].tracks[0].values], [0, 0, 0, 6, 0, 0]);
  });
});

test.each([
  ["a.obj", "is empty", ""],
  ["a.obj", "is a PNG image, not an OBJ model", PNG],
  ["a.obj", "is not an OBJ model: it has no vertices", "Dear reader\n"],
  ["a.obj", "is truncated: it ends before its first face", SQUARE_OBJ.split("usemtl")[0]],
  ["a.obj", "is truncated: in line 12", SQUARE_OBJ.slice(0, -9)],
  ["a.obj", "is truncated: it ends in the middle of a face", SQUARE_OBJ.slice(0, -3)],
  ["a.obj", 'is damaged: in line 4, "v 2 x 0" can\'t be read', SQUARE_OBJ.replace("v 2 0", "v 2 x")],
  ["a.obj", "is damaged: in line 12", SQUARE_OBJ.replace("4/4", "9/4")],
  ["a.stl", "is truncated", binaryStl(9).slice(0, 300)],
  ["a.stl", "is truncated", TRIANGLE_STL.slice(0, -14)],
  ["a.stl", "is damaged: the facet in line 3", TRIANGLE_STL.replace("2.5", "")],
  ["a.stl", "is a GLB model, not an STL model", toGlb(skinnedTriangle())],
  ["a.stl", "is a Git LFS pointer", "version https://git-lfs.github.com/spec/v1\n"],
  ["a.fbx", "is truncated", triangleFbx().slice(0, -30)],
  ["a.fbx", "is truncated", "Kaydara FBX Binary  \0\x1a\0\x01\x1d\0\0\x70\x70\0\0 and then too little"],
  ["a.fbx", "is damaged: it would unpack to 1,600 MB, and the limit is 1,000 MB", packedFbx(100_000_000)],
  ["a.fbx", "is FBX 6.1", triangleFbx({ version: 6100 })],
  ["a.fbx", "is a ZIP archive, not an FBX model", "PK\x03\x04"],
])("%s %s", async (path, cause, content) => {
  await expect(read(path, content)).rejects.toThrow(`${path} ${cause}`);
});
