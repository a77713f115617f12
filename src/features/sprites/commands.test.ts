import { WebIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import { expect, it } from "vitest";
import { openEditor } from "../../../test/support/editor-driver.ts";
import { expectValidGlb, loadWithThree, measure } from "../../../test/support/gltf-checks.ts";
import { FLAT, png, sprite } from "../../../test/support/sprites.ts";
import { exportScene } from "../export/commands.ts";

const ATLAS = png(["rg", "by"], 8);

async function exported(nodes) {
  const driver = await openEditor({ nodes, settings: FLAT, files: { "atlas.png": ATLAS } });
  const result = await exportScene(driver.editor, driver.tab);
  await expectValidGlb(result.bytes);
  const root = (await new WebIO().registerExtensions(ALL_EXTENSIONS).readBinary(result.bytes)).getRoot();
  return { ...result, root, named: (name) => root.listNodes().find((node) => node.getName() === name) };
}

/** The texture coordinates of a quad's top left corner. */
function topLeftOf(node) {
  const [primitive] = node.getMesh().listPrimitives();
  const corners = [0, 1, 2, 3].map((index) => primitive.getAttribute("POSITION").getElement(index, []));
  return primitive.getAttribute("TEXCOORD_0").getElement(
    corners.findIndex(([x, y]) => x < 0 && y > 0),
    [],
  );
}

it("exports sprites as unlit quads that share their image", async () => {
  const { bytes, root, named, complete } = await exported([
    sprite("red", "atlas.png", [0, 0], { region: [0, 0, 8, 8] }),
    sprite("yellow", "atlas.png", [100, 50], { region: [8, 8, 8, 8] }),
    sprite("flipped", "atlas.png", [0, 0], {
      region: [0, 0, 8, 8],
      flipX: true,
      opacity: 0.5,
      filter: "linear",
    }),
  ]);
  expect(complete).toBe(true);
  expect(measure((await loadWithThree(bytes)).scene)).toEqual({
    triangles: 6,
    min: [-4, -4, 0],
    max: [104, 54, 0],
  });
  expect(["red", "yellow", "flipped"].map((name) => topLeftOf(named(name)))).toEqual([
    [0, 0],
    [0.5, 0.5],
    [0.5, 0],
  ]);
  expect(root.listTextures().map((texture) => [...texture.getImage()])).toEqual([[...ATLAS]]);
  const looks = root
    .listMaterials()
    .map((material) => [material.getAlpha(), material.getBaseColorTextureInfo().getMagFilter()]);
  expect(looks).toEqual([
    [1, 9728],
    [0.5, 9729],
  ]);
  expect(root.listMaterials().every((material) => material.getExtension("KHR_materials_unlit"))).toBe(true);
  expect(root.getDefaultScene().getExtras()).toEqual(FLAT);
});

it("carries a 2D camera, and lists all that it can't carry", async () => {
  const { root, named, warnings, complete } = await exported([
    { id: "eye", components: { Camera2D: { size: [320, 180], zoom: 2 } } },
    { id: "lamp", components: { PointLight2D: { energy: 2 } } },
    sprite("lost", "gone.png"),
    sprite("outside", "atlas.png", [0, 0], { region: [99, 0, 0, 0] }),
  ]);
  expect(root.listCameras().map((camera) => [camera.getXMag(), camera.getYMag()])).toEqual([[80, 45]]);
  expect(named("lamp").getExtras().components.PointLight2D.energy).toBe(2);
  expect([complete, root.listMeshes()]).toEqual([false, []]);
  expect(warnings).toEqual(
    ["no pixels", "no 2D lights", "gone.png is missing", "no draw order", "lies outside atlas.png"].map(
      (text) => expect.stringContaining(text),
    ),
  );
});
