import { describe, expect, it } from "vitest";
import {
  box,
  expectUndoRedoAndReopenToAgree,
  MAIN_SCENE,
  openEditor,
} from "../../../test/support/editor-driver.ts";
import { expectValidGlb, glbJson, loadWithThree } from "../../../test/support/gltf-checks.ts";
import { hdr } from "../../../test/support/panorama.ts";
import { png } from "../../../test/support/sprites.ts";

const files = { "wide.png": png(["rgbr", "rgbr"]), "tile.png": png(["rg", "b."]), "bad.png": "no image" };
const slot = (more) => ({ texture: { path: "tile.png" }, ...more });
const painted = (id, more) => ({
  id,
  components: { Shape: { size: [4, 2, 1], material: { res: "m" } } },
  ...more,
});

async function exported(values, { nodes = [painted("a")], more } = {}) {
  const resources = [{ id: "m", type: "Material", ...values }];
  const driver = await openEditor({ nodes, resources, files: { ...files, ...more } });
  const { warnings } = await driver.run("scene.export", { path: "out.glb" });
  const { bytes } = await driver.disk.read("out.glb");
  await expectValidGlb(bytes);
  const json = glbJson(bytes);
  return { bytes, json, warnings, material: json.materials[0] };
}

describe("material.apply", () => {
  const resourcesOf = (driver) => JSON.parse(driver.text()).resources;

  it("tiles a texture with square pixels, shares the material, and leaves no unused one behind", async () => {
    const driver = await openEditor({ nodes: [box("a"), box("b")], files });
    const before = driver.text();
    for (const id of ["a", "b"]) await driver.run("material.apply", { ids: [id], path: "wide.png" });
    const texture = { asset: expect.stringMatching(/^ast_/), path: "wide.png" };
    expect(resourcesOf(driver)).toMatchObject([{ baseMap: { texture, repeat: [0.5, 1] } }]);
    await driver.run("material.apply", { ids: ["a", "b"], path: "tile.png" });
    expect(resourcesOf(driver).map(({ id }) => id)).toEqual([expect.stringMatching(/^tile-/)]);
    expect(driver.history).toHaveLength(3);
    expectUndoRedoAndReopenToAgree(driver, before);
  });

  it("keeps a replaced material that another scene holds", async () => {
    const borrower = { id: "b", components: { Shape: { material: { res: `${MAIN_SCENE}#m` } } } };
    const driver = await openEditor({
      nodes: [painted("a")],
      resources: [{ id: "m", type: "Material" }],
      files: { ...files, "other.scene.json": JSON.stringify({ plinth: 1, nodes: [borrower] }) },
    });
    await driver.run("material.apply", { ids: ["a"], path: "tile.png" });
    expect(resourcesOf(driver).map(({ id }) => id)).toEqual(["m", expect.stringMatching(/^tile-/)]);
  });

  it.each([
    ["a", "bad.png", "bad.png"],
    ["a", "plinth.json", "neither a material file nor"],
    ["empty", "tile.png", "has no slot for a material"],
  ])("refuses to give %s %s", async (id, path, message) => {
    const driver = await openEditor({ nodes: [box("a"), { id: "empty" }], files });
    await expect(driver.run("material.apply", { ids: [id], path })).rejects.toThrow(message);
    expect([driver.history, resourcesOf(driver)]).toEqual([[], undefined]);
  });
});

describe("export", () => {
  it("gives a material with none of the texture fields nothing of theirs", async () => {
    const { material, json } = await exported({ color: "#ff0000", opacity: 0.5 });
    const pbrMetallicRoughness = { baseColorFactor: [1, 0, 0, 0.5], roughnessFactor: 0.8, metallicFactor: 0 };
    expect(material).toEqual({ name: "m", alphaMode: "BLEND", pbrMetallicRoughness });
    expect(json.extensionsUsed).toBeUndefined();
  });

  it("carries every slot with its own tiling, and stores an image once", async () => {
    const { material, json, warnings } = await exported({
      baseMap: slot({ repeat: [2, 3], offset: [0.5, 0], angle: 90 }),
      normalMap: slot(),
      surfaceMap: slot(),
      emissiveMap: slot(),
      occlusionMap: slot({ repeat: [4, 4] }),
      bumpiness: 2,
      emissive: "#ffffff",
      glow: 3,
      alpha: "cutout",
      cutoff: 0.25,
      doubleSided: true,
    });
    const transformed = (KHR_texture_transform) => ({ index: 0, extensions: { KHR_texture_transform } });
    expect(material).toMatchObject({
      alphaMode: "MASK",
      alphaCutoff: 0.25,
      doubleSided: true,
      pbrMetallicRoughness: {
        baseColorTexture: transformed({ scale: [2, 3], offset: [0.5, 0], rotation: Math.PI / 2 }),
        metallicRoughnessTexture: { index: 0 },
      },
      normalTexture: { index: 0, scale: 2 },
      emissiveTexture: { index: 0 },
      occlusionTexture: transformed({ scale: [4, 4] }),
      extensions: { KHR_materials_emissive_strength: { emissiveStrength: 3 } },
    });
    expect([json.images.length, warnings]).toEqual([1, []]);
  });

  it("carries a texture's settings, and lists what it can't", async () => {
    const settings = { filter: "nearest", mips: false, wrap: "mirror", colorSpace: "linear" };
    const more = { "tile.png.meta.json": JSON.stringify({ id: "ast_tile", import: settings }) };
    const { json, warnings } = await exported({ baseMap: slot({ tiling: "triplanar" }) }, { more });
    expect(json.samplers).toEqual([{ magFilter: 9728, minFilter: 9728, wrapS: 33648, wrapT: 33648 }]);
    expect(warnings).toEqual([expect.stringContaining("set to linear")]);
  });

  it("tiles a scaled shape by the world's metres, as the view does", async () => {
    const nodes = [painted("a"), painted("b", { scale: [3, 1, 1] })];
    const { scene } = await loadWithThree((await exported({ baseMap: slot() }, { nodes })).bytes);
    expect(scene.children.map(({ geometry }) => Math.max(...geometry.attributes.uv.array))).toEqual([4, 12]);
  });

  it("stays valid without a missing texture, and names it", async () => {
    const { material, warnings } = await exported({ baseMap: { texture: { path: "gone.png" } } });
    expect(material.pbrMetallicRoughness.baseColorTexture).toBeUndefined();
    expect(warnings).toEqual([expect.stringContaining("gone.png is missing")]);
  });
});

it("keeps one environment, and an export says that glTF has none", async () => {
  const driver = await openEditor({ files: { ...files, "sky.hdr": hdr(() => [1, 1, 1]) } });
  const id = await driver.run("environment.edit");
  expect(await driver.run("environment.edit", { hdr: "sky.hdr" })).toBe(id);
  await expect(driver.run("environment.edit", { hdr: "tile.png" })).rejects.toThrow("tile.png");
  expect(driver.node(id).components.Environment.hdr.path).toBe("sky.hdr");
  expect(driver.history).toEqual(["Add Environment", "Set HDR"]);
  const { warnings } = await driver.run("scene.export", { path: "out.glb" });
  expect(warnings).toEqual([expect.stringContaining("glTF has no sky")]);
});
