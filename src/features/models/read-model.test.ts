import { Matrix4 } from "three";
import { describe, expect, test } from "vitest";
import { expectClose } from "../../../test/support/editor-driver.ts";
import {
  floats,
  model,
  PNG,
  skinnedTriangle,
  toGlb,
  toGltf,
  triangle,
} from "../../../test/support/models.ts";
import { isId } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import { MemoryFileSystem } from "../../project/index.ts";
import { composeLocal } from "../../scene/index.ts";
import { readModel } from "./read-model.ts";

const readFile = (path, content, others = {}) =>
  readModel(path, new MemoryFileSystem({ [path]: content, ...others }));
const read = (source) => readFile("m.glb", toGlb(source));
const firstPart = (template) => [...template.nodes.values()].flatMap((node) => node.parts)[0];
const attribute = (template, name) => [...firstPart(template).geometry.getAttribute(name).array];

describe("nodes", () => {
  test("ids come from name paths, and are numbered where names repeat", async () => {
    const nodes = [
      { name: "Chest", children: [1, 2, 3, 4] },
      { name: "Lid" },
      { name: "Lid" },
      { name: "a/b.c 宝" },
      {},
    ];
    const template = await read(triangle({ nodes }));
    expect([...template.nodes.keys()]).toEqual([
      "Chest",
      "Chest-Lid",
      "Chest-Lid_2",
      "Chest-a_b_c_宝",
      "Chest-node",
    ]);
    expect(template.nodes.get("Chest-a_b_c_宝").record).toMatchObject({ name: "a/b.c 宝", parent: "Chest" });
  });

  test("a chain of 10,000 gets short, distinct ids", async () => {
    const nodes = Array.from({ length: 10_000 }, (_, index) => ({
      name: "Bone",
      children: index < 9999 ? [index + 1] : [],
    }));
    const ids = [...(await read(triangle({ nodes }))).nodes.keys()];
    expect(ids).toHaveLength(10_000);
    expect(ids.filter((id) => !isId(id) || id.length > 110)).toEqual([]);
  });

  test("tiny and mirrored transforms stay exact", async () => {
    const nodes = [{ name: "N", translation: [1.25e-7, Math.fround(0.1), 0], scale: [1, -2.54e-5, 1] }];
    const { record } = (await read(triangle({ nodes }))).nodes.get("N");
    expect(record).toMatchObject({ position: [1.25e-7, 0.1, 0], scale: [1, -2.54e-5, 1] });
  });

  test.each([
    ["mirrors", [-2, 1, 1]],
    ["flattens", [1, 0, 1]],
  ])("a matrix that %s is kept", async (_name, scale) => {
    const matrix = composeLocal({ position: [1, 2, 3], rotation: [20, 130, -40], scale }).toArray();
    const { record } = (await read(triangle({ nodes: [{ name: "N", matrix }] }))).nodes.get("N");
    expectClose(composeLocal(record).toArray(), matrix);
  });

  test("lights and cameras become components", async () => {
    const lights = [
      { type: "spot", color: [1, 0.2158605, 0], intensity: 7, spot: { outerConeAngle: Math.PI / 6 } },
    ];
    const template = await read(
      triangle({
        extensionsUsed: ["KHR_lights_punctual"],
        extensions: { KHR_lights_punctual: { lights } },
        cameras: [{ type: "orthographic", orthographic: { xmag: 4, ymag: 3, znear: 0.5, zfar: 9 } }],
        nodes: [{ name: "N", camera: 0, extensions: { KHR_lights_punctual: { light: 0 } } }],
      }),
    );
    expect(template.nodes.get("N").record.components).toEqual({
      SpotLight: { color: "#ff8000", intensity: 7, range: 0, innerAngle: 0, outerAngle: 30 },
      Camera: { projection: "orthographic", height: 6, near: 0.5, far: 9 },
    });
  });
});

describe("geometry", () => {
  test("nodes with one mesh share its geometry and material", async () => {
    const template = await read(triangle({ nodes: [{ mesh: 0, children: [1] }, { mesh: 0 }] }));
    const [[first], [second]] = [...template.nodes.values()].map((node) => node.parts);
    expect(first.geometry).toBe(second.geometry);
    expect(first.material).toBe(second.material);
  });

  test.each([
    ["strip", 5, floats(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0)],
    ["fan", 6, floats(0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0)],
  ])("a %s with no normals becomes flat triangles that all face forward", async (_name, mode, corners) => {
    const meshes = [{ primitives: [{ attributes: { POSITION: 0 }, mode }] }];
    const template = await read(model({ accessors: [["VEC3", corners]], meshes, nodes: [{ mesh: 0 }] }));
    expectClose(attribute(template, "normal"), Array(6).fill([0, 0, 1]).flat());
  });

  test("quantised positions become floats", async () => {
    const accessors = [["VEC3", Int16Array.of(0, 0, 0, 32767, 0, 0, 0, -32767, 0), { normalized: true }]];
    const meshes = [{ primitives: [{ attributes: { POSITION: 0 } }] }];
    const template = await read(model({ accessors, meshes, nodes: [{ mesh: 0 }] }));
    expect(attribute(template, "position")).toEqual([0, 0, 0, 1, 0, 0, 0, -1, 0]);
  });

  test("GPU instances become parts with matrices", async () => {
    const extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } } };
    const source = triangle({
      extensionsUsed: Object.keys(extensions),
      nodes: [{ name: "N", mesh: 0, extensions }],
    });
    const { parts } = (await read(source)).nodes.get("N");
    expect(parts).toHaveLength(3);
    expect(parts[1].matrix).toEqual(new Matrix4().makeTranslation(1, 0, 0));
  });

  test("a skinned mesh rests where its joints hold it, wherever its own node is", async () => {
    expectClose(attribute(await read(skinnedTriangle()), "position"), [-5, 0, 0, -4, 0, 0, -5, 2, 0]);
  });

  test("a morphed mesh rests at its weights", async () => {
    const meshes = [
      { primitives: [{ attributes: { POSITION: 0 }, targets: [{ POSITION: 0 }] }], weights: [0.5] },
    ];
    expect(attribute(await read(triangle({ meshes })), "position")).toEqual([0, 0, 0, 1.5, 0, 0, 0, 1.5, 0]);
  });
});

describe("side files", () => {
  test.each([
    ["my%20%E2%9D%A4.bin", "kit/my ❤.bin"],
    ["my ❤.bin", "kit/my ❤.bin"],
    ["100%.bin", "kit/100%.bin"],
    ["..\\data\\a.bin", "data/a.bin"],
  ])("%s is found", async (uri, path) => {
    const source = triangle({ size: 3 });
    const template = await readFile("kit/m.gltf", toGltf(source, uri), { [path]: source.binary });
    expect(attribute(template, "position")[3]).toBe(3);
  });

  test("an image goes by its content, and one that is no image is reported", async () => {
    const withImage = (bytes) => readFile("m.gltf", toGltf(triangle({ image: "a.jpg" })), { "a.jpg": bytes });
    const textureOf = (template) => firstPart(template).material.source.getBaseColorTexture();
    expect(textureOf(await withImage(PNG)).getMimeType()).toBe("image/png");
    const broken = await withImage("<html>");
    expect(textureOf(broken)).toBeNull();
    expect(broken.losses).toEqual([expect.stringContaining('"a.jpg" is not PNG')]);
  });
});

describe("a bad file is refused with its name and the cause", () => {
  const glb = toGlb(triangle());
  const changed = (change) => {
    const source = triangle();
    change(source.json);
    return toGlb(source);
  };
  test.each([
    ["is empty", new Uint8Array()],
    ["is truncated", glb.slice(0, -10)],
    ["is truncated", glb.slice(0, 9)],
    ["Git LFS pointer", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 4\n"],
    ["is not a glTF model", PNG],
    ["is not a glTF model", '{"name": "package"}'],
    ['invalid symbol "NaN"', '{"asset": NaN}'],
    ["is glTF 1.0", '{"asset": {"version": "1.0"}}'],
    ["a.bin is missing", toGltf(triangle(), "a.bin")],
    ["short.bin has 2 bytes", toGltf(triangle(), "short.bin")],
    ["outside the project", toGltf(triangle(), "../../a.bin")],
    ["outside the project", toGltf(triangle(), "%2E%2E/%2E%2E/a.bin")],
    ["not a relative path", toGltf(triangle(), "https://models.invalid/a.bin")],
    ["not a relative path", toGltf(triangle(), "C:\\models\\a.bin")],
    ["not valid base64", toGltf(triangle(), "data:;base64,@@@")],
    ["needs the extension ACME_magic", toGlb(triangle({ extensionsRequired: ["ACME_magic"] }))],
    ["meshes[7]", toGlb(triangle({ nodes: [{ mesh: 7 }] }))],
    ["its own ancestor", toGlb(triangle({ nodes: [{ children: [1] }, { children: [0] }] }))],
    ["past the end", changed((json) => Object.assign(json.accessors[0], { count: 300 }))],
    ["not three numbers", toGlb(triangle({ size: Number.NaN }))],
  ])("%s", async (cause, content) => {
    const error = await readFile("kit/m.glb", content, { "kit/short.bin": "ab" }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UserError);
    expect(error.message).toMatch(/^kit\/m\.glb/);
    expect(error.message).toContain(cause);
  });
});
