import { join } from "node:path";
import { buildSync } from "esbuild";
import { Color, MathUtils } from "three";
import { expect, test } from "vitest";
import { ROOT } from "../scripts/processes.mjs";
import { NODE_KINDS } from "../src/features/shaders/node-kinds.ts";
import { armModel } from "./support/animation.ts";
import { openInBrowser, openPage } from "./support/browser.ts";
import { writeFiles } from "./support/cli.ts";
import { hueOf, shaded, shaderFile, wearing } from "./support/shaders.ts";
import { png } from "./support/sprites.ts";
import { brightness, viewOf } from "./support/view.ts";

const near = (numbers) => numbers.map((value) => expect.closeTo(value, 2));
const unlit = (color, more = "") => `surface(color: ${color}, lighting: "unlit"${more})`;

async function openStockThree() {
  const { page, errors } = await openPage("about:blank");
  const { outputFiles } = buildSync({
    entryPoints: [join(ROOT, "test/support/shader-page.ts")],
    bundle: true,
    write: false,
    format: "esm",
  });
  await page.addScriptTag({ content: outputFiles[0].text, type: "module" });
  await page.waitForFunction(() => window.draw);
  return {
    errors,
    draw: (text, options) => page.evaluate((given) => window.draw(...given), [text, options]),
  };
}

test("every kind of node compiles in both stages and for every width, and computes what three.js does", async () => {
  const { draw, errors } = await openStockThree();
  const kinds = [...NODE_KINDS.values()].filter(
    ({ family, name }) => !["Function", "Output"].includes(family) && name !== "textureParam",
  );
  const sumOf = (chosen, constant) => {
    const lines = chosen.map(({ name, inputs }, at) => {
      const generic = Object.keys(inputs).find((input) => inputs[input].type === "any");
      return `s${at + 1} = s${at} + length(${name}(${generic ? `${generic}: ${constant}` : ""}))`;
    });
    return `s0 = 0\n${lines.join("\n")}\nsum = s${chosen.length}\n`;
  };
  const generic = kinds.filter(({ inputs }) => Object.values(inputs).some(({ type }) => type === "any"));
  const [[, , , drawn]] = await draw(`${sumOf(kinds, "0.5")}surface(color: sum, normal: sum)`, {
    mesh: "plain",
  });
  await draw(
    sumOf(
      kinds.filter(({ perPixel }) => !perPixel),
      "[1, 2, 3]",
    ) + unlit(1, ", offset: sum"),
    { mesh: "skinned" },
  );
  for (const constant of ["[1, 2]", "[1, 2, 3, 4]"]) await draw(sumOf(generic, constant) + unlit("sum"));
  expect([drawn, errors]).toEqual([1, []]);

  const shifted = new Color("#c04080").offsetHSL(0.3, 0, 0).toArray();
  for (const [color, expected] of [
    ["hueShift(#c04080, 0.3)", shifted],
    [
      "vec3(smoothstep(2, 6, 3), remap(3, 2, 6, 10, 20), mod(-1, 3))",
      [MathUtils.smoothstep(3, 2, 6), MathUtils.mapLinear(3, 2, 6, 10, 20), MathUtils.euclideanModulo(-1, 3)],
    ],
    [
      "vec3(circle([3, 4], [0, 0], 1), box([4, 5], [0, 0], [2, 2]), segment([1, 3], [0, 0], [5, 0], 1))",
      [4, 5, 2],
    ],
    ["bump(position.x, -1)", [Math.SQRT1_2, 0, Math.SQRT1_2]],
  ])
    expect((await draw(unlit(color)))[0]).toEqual(near([...expected, 1]));

  const places = Array.from({ length: 200 }, (_, at) => [
    (at % 20) * 0.37 - 3.7,
    Math.floor(at / 20) * 0.7 - 3.5,
  ]);
  const pixels = await draw(unlit("vec3(noise(), fractalNoise(), random())"), { places });
  for (const channel of [0, 1, 2]) {
    const values = pixels.map((pixel) => pixel[channel]).sort((a, b) => a - b);
    expect([values[10] < 0.35, Math.abs(values[100] - 0.5) < 0.1, values[190] > 0.65]).toEqual([
      true,
      true,
      true,
    ]);
  }
});

test("positions, normals and offsets follow a bone and an instance, in the picture and in the shadow", async () => {
  const { draw, errors } = await openStockThree();
  const places = [
    [-2, 0],
    [-2, 3],
  ];
  for (const mesh of ["skinned", "instanced"]) {
    const text = unlit("vec3(normal.x, -position.x, position.y)", ", offset: [0, 3, 0]");
    // A pixel is a quarter of a metre, and is shaded at its middle.
    expect(await draw(text, { mesh, places })).toEqual([[0, 0, 0, 0], near([Math.SQRT1_2, 1.875, 3.125, 1])]);
    expect((await draw(text, { mesh, places, shadow: true })).map((pixel) => pixel[3])).toEqual([0, 1]);
  }
  expect(errors).toEqual([]);
});

test("a skinned model's mesh takes a shader, and is drawn and picked as it is posed", async () => {
  const { page, errors } = await openInBrowser({
    pixels: true,
    nodes: [{ id: "arm", instance: { path: "arm.glb" } }],
    resources: [shaded("green", "green.shader.json")],
    files: { "arm.glb": armModel(), "green.shader.json": shaderFile(unlit("[0, 1, 0]")) },
  });
  const view = viewOf(page);
  const run = (id, args) =>
    page.evaluate(([command, given]) => window.plinth.run(command, given), [id, args]);
  const selected = async () => (await page.evaluate(() => window.plinth.selection))[0];
  const isGreen = async (point) =>
    (await view.pixels(point)).every(([red, green, blue]) => green > Math.max(red, blue) + 40);
  await view.lookAt([0, 1, 6], [0, 1, 0]);
  await view.click([0.1, 1.5, 0]);
  await view.click([0, 1, 0]);
  await run("node.set", { ids: [await selected()], path: "rotation", value: [0, 0, -90] });
  await page.getByRole("treeitem", { name: "Skin", exact: true }).click();
  const ids = [await selected()];
  await run("component.add", { ids, type: "MaterialOverride" });
  await run("node.set", { ids, path: "components.MaterialOverride.material", value: { res: "green" } });
  await run("selection.set", { ids: [] });
  expect([await isGreen([0.7, 1, 0]), await isGreen([0, 1.7, 0])]).toEqual([true, false]);
  await view.click([0.7, 1, 0]);
  expect(await selected()).toMatch(/^arm/);
  await run("node.set", { ids, path: "components.MaterialOverride.material", value: null });
  await run("selection.set", { ids: [] });
  expect(await isGreen([0.7, 1, 0])).toBe(false);
  expect(errors).toEqual([]);
});

test("localPosition is the mesh's own on a shape that would be drawn merged", async () => {
  const { page, errors } = await openInBrowser({
    pixels: true,
    nodes: [wearing("steps", "halves", [10, 0, 0], { kind: "stairs", size: [2, 2, 2] })],
    resources: [shaded("halves", "halves.shader.json")],
    files: { "halves.shader.json": shaderFile(unlit("mix(#ff0000, #00ff00, step(0, localPosition.x))")) },
  });
  const view = viewOf(page);
  await view.lookAt([10, 1, 6], [10, 1, 0]);
  const hues = [];
  for (const x of [9.5, 10.5]) hues.push(hueOf((await view.pixels([x, 0.6, 1]))[0]));
  expect([hues, errors]).toEqual([["r", "g"], []]);
});

test("in the scene, holes and offsets cast their shadows, textures and paint are read, and shapes can be picked", async () => {
  const roof = (id, material, x) => wearing(id, material, [x, 2, 0], { size: [2, 0.1, 2] });
  const { page, folder, errors } = await openInBrowser({
    pixels: true,
    viewport: { width: 1100, height: 700 },
    nodes: [
      { id: "sun", rotation: [-90, 0, 0], position: [0, 9, 0], components: { DirectionalLight: {} } },
      { id: "floor", locked: true, components: { Shape: { size: [14, 0.1, 8] } } },
      roof("left", "cut", -4),
      roof("middle", "cut", -1),
      roof("right", "slid", 2),
      wearing("sign", "sign", [-1, 3, 0], { size: [2, 2, 0.1] }),
      wearing("painted", "mask", [3, 3, 0], { size: [2, 2, 0.1] }),
    ],
    resources: [
      shaded("cut", "cut.shader.json"),
      shaded("slid", "slid.shader.json"),
      shaded("mask", "mask.shader.json"),
      shaded("sign", "sign.shader.json", { skin: { path: "tile.png" } }),
    ],
    files: {
      "cut.shader.json": shaderFile('surface(alpha: step(localPosition.x, 0), blend: "cutout")'),
      "slid.shader.json": shaderFile("surface(offset: [2.5, 0, 0])"),
      "sign.shader.json": shaderFile(`skin = textureParam()\n${unlit("sample(skin)")}`),
      "mask.shader.json": shaderFile(unlit("mix(#0000ff, #00ff00, vertexColor.g)")),
      "tile.png": png(["rg", "by"], 16),
    },
  });
  const view = viewOf(page);
  const hue = async (place) => hueOf((await view.pixels(place))[0]);
  await view.lookAt([0, 4, 11], [0, 1.5, 0]);
  const light = async (x) => brightness((await view.pixels([x, 0.1, 0.5]))[0]);
  const open = await light(0.6);
  const shadowed = [];
  for (const x of [-4.5, -3.5, -1.5, -0.5, 2.4, 4.5]) shadowed.push((await light(x)) < open * 0.85);
  expect(shadowed).toEqual([true, false, true, false, false, true]);
  expect([await hue([-1.5, 4.5, 0.05]), await hue([-0.5, 4.5, 0.05]), await hue([-1.5, 3.5, 0.05])]).toEqual([
    "r",
    "g",
    "b",
  ]);

  expect(await hue([3, 4, 0.05])).toBe("g");
  const stroke = {
    tool: "fill",
    points: [[3, 4, 2]],
    direction: [0, 0, -1],
    options: { layer: "vertices", color: "#ff0000" },
  };
  await page.evaluate((args) => window.plinth.run("paint.stroke", args), stroke);
  expect(await hue([3, 4, 0.05])).toBe("b");

  const selection = () => page.evaluate(() => window.plinth.selection.toSorted());
  const [from, to] = [await view.at([-5.6, 2.6, 0]), await view.at([0.5, 1.5, 0])];
  await view.drag(from, [to.x - from.x, to.y - from.y]);
  expect(await selection()).toEqual(["left", "middle"]);
  await view.click([2.3, 3.5, 0.05]);
  expect(await selection()).toEqual(["painted"]);

  writeFiles(folder, { "sign.shader.json": shaderFile("surface(color: uv)") });
  await page.getByText('At the node "surface"').first().waitFor();
  expect(await hue([-0.5, 4.5, 0.05])).toBe("g");
  expect(errors.filter((error) => !error.includes("At the node"))).toEqual([]);
});
