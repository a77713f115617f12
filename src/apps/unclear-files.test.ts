import { describe, expect, it } from "vitest";
import { MAIN_SCENE, openEditor } from "../../test/support/editor-driver.ts";
import { SQUARE_OBJ } from "../../test/support/text-models.ts";
import { ENCODINGS } from "../../test/support/untidy.ts";
import { findLossInRewriting } from "../document/index.ts";
import { checkWholeProject } from "../features/problems/whole-project.ts";
import { TextFile } from "../features/text-editor/text-file.ts";
import { MemoryFileSystem, readManifest } from "../project/index.ts";

const CONFLICT = "<<<<<<< HEAD\n=======\n>>>>>>> theirs\n";
const POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n";
/** Its members start on line 2. */
const file = (...members) => `{"plinth": 1,\n${members.join(",\n")}}`;
const list = (name, ...items) => file(`"${name}": [${items.join(",\n")}]`);
const NEWER = '{\n"plinth": 2}';
const NODE = '{"id": "a", "type": "float", "at": [0, 0]}';

describe("check names the file, the line and the cause", () => {
  it.each([
    ["a.scene.json", NEWER, 2, /format 2, which is newer/],
    ["a.scene.json", file('"nodes": 3'), 2, /"nodes" must be a list/],
    ["a.scene.json", file('"id": 3'), 2, /id must be text/],
    ["a.scene.json", list("nodes", '{"id": "a"}', '{"id": "b", "scale": [1e13, 1, 1]}'), 3, /scale must be/],
    ["a.scene.json", file('"nodes": []', '"nodes": []'), 3, /"nodes" twice, here and on line 2/],
    ["a.scene.json", list("nodes", '{"id": "a", "name": "1", "n\\u0061me": "2"}'), 2, /"name" twice/],
    ["a.material.json", NEWER, 2, /format 2, which is newer/],
    ["a.material.json", file('"type": 3'), 2, /type must be a name/],
    [
      "a.material.json",
      file('"color": "#fff"', '"roughness": 7'),
      3,
      /roughness must be a number from 0 to 1/,
    ],
    ["a.material.json", file('"roughness": "high"'), 2, /roughness must be a number/],
    ["a.material.json", file('"color": "#fff"', '"color": "#000"'), 3, /"color" twice/],
    [
      "a.material.json",
      list("resources", ...Array(2).fill('{"id": "a", "type": "Material"}')),
      3,
      /the id "a"/,
    ],
    ["a.material.json", `{\n${CONFLICT}}`, 2, /git conflict markers/],
    ["a.particle-effect.json", file('"loop": true', '"duration": 1e6'), 3, /duration must be a number/],
    ["a.shader.json", list("nodes", NODE, NODE), 3, /"a" is used twice/],
    ["a.shader.json", list("nodes", NODE, '{"id": "b"}'), 3, /"type" must be a name .* and is missing/],
    ["a.obj.meta.json", NEWER, 2, /format 2, which is newer/],
    ["a.obj.meta.json", file('"id": 3'), 2, /"id" must be text/],
    ["a.obj.meta.json", file('"import": {\n"scale": "big"}'), 3, /import.scale must be a number/],
    ["a.obj.meta.json", `{\n${CONFLICT}}`, 2, /git conflict markers/],
    ["a.ui.html", `<p>\n${CONFLICT}`, 2, /git conflict markers/],
    ["b.css", `p {}\n${CONFLICT}`, 2, /git conflict markers/],
    ["b.gltf", `{\n${CONFLICT}}`, 2, /git conflict markers/],
    ["b.obj", `v 0 0 0\n${CONFLICT}`, 2, /git conflict markers/],
    ...["scene.json", "material.json", "ui.html", "glb", "gltf", "obj", "stl", "fbx", "png", "wav"].map(
      (kind) => [`b.${kind}`, POINTER, undefined, /Git LFS pointer/],
    ),
  ])("in %s: %j", async (path, text, line, message) => {
    const others = { "a.obj": SQUARE_OBJ, "c.ui.html": '<link rel="stylesheet" href="b.css">', "b.css": "" };
    const nodes = ["a", "c"].map((id) => ({
      id,
      components: { Interface: { document: { path: `${id}.ui.html` } } },
    }));
    const { editor } = await openEditor({ nodes, files: { ...others, [path]: text } });
    const problems = (await checkWholeProject(editor)).filter((problem) => problem.path === path);
    expect(problems.map((problem) => [problem.line, problem.message])).toContainEqual([
      line,
      expect.stringMatching(message),
    ]);
  });
});

it.each([
  [NEWER, /^plinth.json:2: it has format 2/],
  [file('"name": "A"', '"entry": 3'), /^plinth.json:3: "entry" must be text/],
  [file('"scenes": 3'), /^plinth.json:2: "scenes" is ignored/],
  [file('"name": "A"', '"name": "B"'), /^plinth.json:3: .*"name" twice/],
  [`{\n${CONFLICT}}`, /^plinth.json:2: git conflict markers/],
])("names the line of plinth.json for %j", async (text, message) => {
  const reading = readManifest(new MemoryFileSystem({ "plinth.json": text }));
  expect(
    await reading.then(
      ({ warnings }) => warnings[0],
      (error) => error.message,
    ),
  ).toMatch(message);
});

it("keeps all that it could not use through an edit and a save", async () => {
  const overrides = { lid: { position: [0, 1, 0], components: { Gone: { a: 1 } } } };
  const heights = { 0: { 0: `block:${"a".repeat(32)}`, 1: `block:${"b".repeat(32)}` } };
  const nodes = [
    { id: "a", instance: { path: "missing.scene.json" }, overrides },
    { id: "b", instance: { asset: "ast_gone", path: "pointer.glb" }, overrides },
    { id: "c", instance: { path: "conflicted.scene.json" }, overrides },
    { id: "d", parent: "a/lid", tag: { mine: [1] }, components: { OfAPlugin: { speed: 2 } } },
    { id: "e", components: { Shape: { sides: 1e6, kind: "blob", glow: true, material: { res: "gone" } } } },
    { id: "f", components: { Terrain: { cells: [256, 256], heights } } },
    { id: "g", components: { EditableMesh: { vertices: [[0, 0]], faces: [[0, 5, 9]] } } },
    { id: "h", components: { Sprite: { texture: { path: "missing.png" }, opacity: "half" } } },
  ].map((node) => ({ ...node, order: node.id }));
  const resources = [
    { id: "r", type: "OfAPlugin", depth: 3 },
    { id: "s", type: "Material", roughness: 9, later: true },
  ];
  const damaged = `scene-data/${"b".repeat(32)}.block`;
  const files = { "pointer.glb": POINTER, "conflicted.scene.json": CONFLICT, [damaged]: "rubbish" };
  const driver = await openEditor({ nodes, resources, settings: { weather: "rain", space: "4d" }, files });
  await driver.api.idle();
  await driver.run("node.set", { ids: nodes.map(({ id }) => id), path: "name", value: "Edited" });
  await driver.run("node.set", { ids: ["e"], path: "components.Shape.collide", value: false });
  await driver.run("scene.save");

  const expected = structuredClone(nodes).map((node) => ({ ...node, name: "Edited" }));
  expected[4].components.Shape.collide = false;
  const saved = JSON.parse(driver.disk.text(MAIN_SCENE));
  expect(saved).toEqual({
    plinth: 1,
    id: "scn_test",
    weather: "rain",
    space: "4d",
    nodes: expected,
    resources,
  });
  expect(Object.keys(files).map((path) => driver.disk.text(path))).toEqual(Object.values(files));
});

it("uses the later value of a repeated key, and saves both", async () => {
  const text = list(
    "nodes",
    '{"id": "a", "name (repeat 1)": 0, "name": "Old", "name": "New", "far": [1e999]}',
  );
  const driver = await openEditor({ files: { [MAIN_SCENE]: text } });
  expect([driver.node("a").name, driver.messages]).toEqual([
    "New",
    [expect.stringMatching(/json:2: .*"name" twice/)],
  ]);
  expect(findLossInRewriting(text, "a")).toMatch(/"name" twice/);
  await driver.run("node.add", {});
  await driver.run("scene.save");
  expect(driver.disk.text(MAIN_SCENE)).toContain(
    '{"id":"a","name":"New","order":"a0","far":[1e999],"name (repeat 1)":0,"name (repeat 2)":"Old"}',
  );
});

it("opens a scene by either spelling of its accent, in one tab, and saves to the file that is there", async () => {
  const [stored, typed] = ["NFD", "NFC"].map((form) => "Été 2/café.scene.json".normalize(form));
  const driver = await openEditor({ files: { [stored]: file('"nodes": []') } });
  await driver.run("scene.open", { path: typed });
  await driver.run("node.add", { id: "added" });
  await driver.run("scene.open", { path: stored });
  await driver.run("scene.save");
  expect([driver.disk.text(stored), driver.disk.text(typed)]).toEqual([
    expect.stringContaining("added"),
    undefined,
  ]);
});

it("keeps a reference that spells an accent the other way when its file is moved", async () => {
  const [stored, typed] = ["NFD", "NFC"].map((form) => "café.scene.json".normalize(form));
  const placing = list("nodes", JSON.stringify({ id: "a", instance: { path: typed } }));
  const driver = await openEditor({ files: { [stored]: file('"nodes": []'), "user.scene.json": placing } });
  await driver.run("asset.move", { from: stored, to: "bar.scene.json" });
  expect(driver.disk.text("user.scene.json")).toBe(placing.replace(typed, "bar.scene.json"));
});

it.each(Object.entries(ENCODINGS))("the text editor writes %s back as it was", async (_, encode) => {
  const disk = new MemoryFileSystem({ "a.ts": encode("é\r\n") });
  const opened = await TextFile.read(disk, "a.ts");
  await opened.write(disk, `${opened.text}😀\n`);
  expect([opened.text, Buffer.from((await disk.read("a.ts")).bytes)]).toEqual(["é\n", encode("é\r\n😀\r\n")]);
});
