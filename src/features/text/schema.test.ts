import { Triangle, Vector3 } from "three";
import { expect, test } from "vitest";
import { openEditor } from "../../../test/support/editor-driver.ts";
import { exportFrom } from "../../../test/support/exports.ts";
import { BOW_OTF, ICONS_TTF, MONO_WOFF2 } from "../../../test/support/fonts.ts";
import { expectValidGlb, glbJson, loadWithThree, measure } from "../../../test/support/gltf-checks.ts";
import { startWorld } from "../../../test/support/worlds.ts";
import { geometryBounds } from "../../scene/index.ts";
import { defineComponent } from "../../simulation/index.ts";
import { checkWholeProject } from "../problems/commands.ts";

const files = { "mono.woff2": MONO_WOFF2, "bow.otf": BOW_OTF, "icons.TTF": ICONS_TTF };
const MONO = { path: "mono.woff2" };
const FLAT = { space: "2d" };
const label = (values, component = "Text") => ({ id: "label", components: { [component]: values } });

async function open(values, settings) {
  const driver = await openEditor({ nodes: [label(values, settings ? "Text2D" : "Text")], files, settings });
  await driver.editor.project.work.settled();
  return Object.assign(driver, { part: driver.tab.scene.requireNode("label").parts[0] });
}

const boundsOf = async (values) =>
  geometryBounds((await open({ font: MONO, size: 1, ...values })).part.geometry);

function areaOf({ index, attributes: { position } }) {
  let area = 0;
  for (let at = 0; at < index.count; at += 3)
    area += new Triangle().setFromAttributeAndIndices(position, ...index.array.slice(at, at + 3)).getArea();
  return area;
}

test("a letter has the area of its curve, as a mesh and as a picture", async () => {
  // The integral of x dy along the curve is 0.6 × 0.8 × 0.6. Straight pieces cut a little off it.
  const values = { text: "D", font: { path: "bow.otf" }, size: 100 };
  const mesh = areaOf((await open(values)).part.geometry);
  expect(mesh / 2880).toBeGreaterThan(0.96);
  expect(mesh / 2880).toBeLessThan(1);
  const { pixels } = (await open(values, FLAT)).part.picture.bitmap;
  const ink = pixels.reduce((sum, value, at) => sum + (at % 4 === 3 ? value / 255 : 0), 0);
  expect(ink / 4 / mesh).toBeCloseTo(1, 2);
});

test("lines wrap at spaces and inside long words, and are aligned and anchored", async () => {
  // Each letter of this font is 0.6 em wide.
  const rowsOf = async (text, width) =>
    Math.round((await boundsOf({ text, width, lineHeight: 1 })).getSize(new Vector3()).y);
  expect([
    await rowsOf("HH HH HH", 0),
    await rowsOf("HH HH HH", 3.01),
    await rowsOf("HH HH HH", 2.9),
  ]).toEqual([1, 2, 3]);
  expect([await rowsOf("HHHHHHH", 1.81), await rowsOf("H\r\n\nH", 0), await rowsOf("HH", 0.01)]).toEqual([
    3, 3, 2,
  ]);
  const [left, right] = [
    await boundsOf({ text: "HHH", align: "left", anchor: "top" }),
    await boundsOf({ text: "HHH", align: "right", anchor: "bottom" }),
  ];
  expect([left.min.x - right.min.x, right.min.y - left.min.y]).toEqual([
    expect.closeTo(1.8),
    expect.closeTo(1.2),
  ]);
  expect([left.min.x > 0, left.max.y < 0]).toEqual([true, true]);
});

test.each([undefined, FLAT])(
  "with no font it shows, is picked between its letters, and is exported: %j",
  async (settings) => {
    const driver = await open({ text: "I     I", color: "#ff0000" }, settings);
    if (!settings) driver.lookAt([0, 0, 5]);
    expect(driver.editor.picker.pick("select", driver.api.view.toScreen([0, 0, 0])).node.id).toBe("label");
    const { bytes, warnings } = await exportFrom(driver, "three");
    await expectValidGlb(bytes);
    expect(warnings).toContainEqual(expect.stringContaining("glTF has no text"));
    const { materials, images = [] } = glbJson(bytes);
    expect([materials[0].pbrMetallicRoughness.baseColorFactor, images.length]).toEqual([
      [1, 0, 0, 1],
      settings ? 1 : 0,
    ]);
    if (!settings)
      expect(measure((await loadWithThree(bytes)).scene).triangles).toBe(
        driver.part.geometry.index.count / 3,
      );
  },
);

test("a script changes the text", async () => {
  const ready = (self) => self.set("components.Text.text", "HHHH");
  const world = await startWorld({
    files,
    nodes: [{ id: "label", components: { Text: { text: "H", font: MONO, size: 1 }, Rename: {} } }],
    scripts: [defineComponent({ name: "Rename", ready })],
  });
  const { geometry } = world.step().simulation.scene.requireNode("label").parts[0];
  expect(geometryBounds(geometry).getSize(new Vector3()).x).toBeGreaterThan(2);
});

test("Problems names the letters that a font lacks, and a missing font gives way to the default", async () => {
  const messagesOf = async ({ editor }) => (await checkWholeProject(editor)).map(({ message }) => message);
  const fresh = await openEditor({
    nodes: [],
    files: {
      ...files,
      "a.scene.json": JSON.stringify({
        plinth: 1,
        nodes: [label({ text: "D 猫", font: { path: "bow.otf" } })],
      }),
    },
  });
  expect(await messagesOf(fresh)).toEqual(["The font Bow has no 猫. Choose a font that has."]);
  const lost = await open({ font: { path: "gone.ttf" } });
  expect([lost.part.geometry.index.count > 0, await messagesOf(lost)]).toEqual([
    true,
    [expect.stringContaining("gone.ttf is missing")],
  ]);
});

test("TTF, OTF and WOFF2 import, and each broken file is refused with its cause", async () => {
  const text = (words) => new TextEncoder().encode(words);
  const broken = {
    "empty.ttf": [new Uint8Array(), "is empty"],
    "page.otf": [text("<!doctype html>"), "is not a TTF, OTF or WOFF2 font"],
    "lfs.ttf": [text("version https://git-lfs.github.com/spec/v1"), "is a Git LFS pointer"],
    "short.ttf": [ICONS_TTF.slice(0, 9000), "is cut short"],
    "short.woff2": [MONO_WOFF2.slice(0, 9000), "is cut short"],
    "noise.woff2": [MONO_WOFF2.slice().fill(7, 200), "is a damaged font"],
    "many.ttf": [text("ttcf"), "is a collection of fonts"],
  };
  const all = [...Object.entries(files), ...Object.entries(broken).map(([path, [bytes]]) => [path, bytes])];
  const driver = await openEditor();
  const imported = await driver.run("asset.import", { files: all.map(([path, bytes]) => ({ path, bytes })) });
  expect(imported.map(({ path }) => path).sort()).toEqual([
    "assets/bow.otf",
    "assets/icons.TTF",
    "assets/mono.woff2",
  ]);
  for (const [path, [, cause]] of Object.entries(broken))
    expect(driver.messages.join("\n")).toContain(`${path} ${cause}`);
});
