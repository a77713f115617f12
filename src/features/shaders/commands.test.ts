import { Color } from "three";
import { describe, expect, it } from "vitest";
import { openEditor } from "../../../test/support/editor-driver.ts";
import { exportFrom } from "../../../test/support/exports.ts";
import { PNG } from "../../../test/support/models.ts";
import { functionFile, shaded, shaderFile, wearing } from "../../../test/support/shaders.ts";
import { cook } from "../cook/commands.ts";
import { checkWholeProject } from "../problems/commands.ts";
import { PRESET_TEXTS } from "./presets.ts";
import { SHADER } from "./schema.ts";

const PATH = "a.shader.json";
const calls = (name, more = "") => `call(file("${name}.shader-function.json")${more})`;
const functions = (texts) =>
  Object.fromEntries(
    Object.entries(texts).map(([name, text]) => [`${name}.shader-function.json`, functionFile(text)]),
  );

async function open(text, files = {}, parameters = {}) {
  const driver = await openEditor({
    nodes: [wearing("crate", "paint")],
    resources: [shaded("paint", PATH, parameters)],
    files: { [PATH]: shaderFile(text), ...files },
  });
  const { project } = driver.editor;
  const read = async (path) => new TextDecoder().decode((await driver.disk.read(path)).bytes);
  return Object.assign(driver, { project, read, load: () => project.assets.load(SHADER, PATH) });
}

const compiled = async (text, files) => (await open(text, files)).load();

describe("files", () => {
  it("start from each preset with no problem, and have a line for each node and link", async () => {
    const driver = await open("surface()");
    for (const type of Object.keys(PRESET_TEXTS)) {
      const path = await driver.run("asset.create", { type, path: type });
      expect(path).toMatch(type === "ShaderFunction" ? /\.shader-function\.json$/ : /\.shader\.json$/);
    }
    expect(await checkWholeProject(driver.editor)).toEqual([]);
    const path = "WaterShader.shader.json";
    const before = (await driver.read(path)).split("\n");
    const text = await driver.run("shader.read", { path });
    await driver.run("shader.write", { path, text });
    const settled = (await driver.read(path)).split("\n");
    expect(settled).toEqual(before);
    await driver.run("shader.write", { path, text: text.replace("* 2.7", "* 3") });
    expect((await driver.read(path)).split("\n").filter((line) => !settled.includes(line))).toHaveLength(1);
  });

  it("are left alone by text that can't be read, and take text that only fails to compile", async () => {
    const driver = await open("surface()");
    const before = await driver.read(PATH);
    await expect(driver.run("shader.write", { path: PATH, text: "surface(" })).rejects.toThrow("Line 1");
    expect(await driver.read(PATH)).toBe(before);
    const problems = await driver.run("shader.write", { path: PATH, text: "\nsurface(roughness: uv)" });
    expect(problems).toEqual([
      { node: "surface", line: 2, message: expect.stringContaining("Roughness takes a float") },
    ]);
    const { line, message } = (await checkWholeProject(driver.editor)).find(({ path }) => path === PATH);
    expect(message).toContain('At the node "surface"');
    expect((await driver.read(PATH)).split("\n")[line - 1]).toContain('"id":"surface"');
  });

  it("follow a function and a texture that are moved", async () => {
    const files = { ...functions({ f: "result = output(0.5)" }), "a.png": PNG };
    const driver = await open(`surface(color: sample(file("a.png")), roughness: ${calls("f")})`, files);
    await driver.run("asset.move", { from: ["f.shader-function.json", "a.png"], to: "art" });
    expect((await driver.load()).textures[0].file.path).toBe("art/a.png");
    expect(await checkWholeProject(driver.editor)).toEqual([]);
  });
});

describe("the compiler", () => {
  it("keeps every number, name and place out of the program", async () => {
    const first = await compiled("size = floatParam(2)\nsurface(color: #ff0000 * noise(scale: size))");
    const other = await compiled(
      "discard = floatParam(7, min: 1, max: 9)\n// */ #error\ngl_FragColor = noise(scale: discard)\nsurface(color: #00ff00 * gl_FragColor, roughness: 0.1)",
    );
    expect(other.program).toEqual(first.program);
    expect(other.values).not.toEqual(first.values);
    expect(other.parameters).toMatchObject([{ name: "discard", field: { default: 7, min: 1, max: 9 } }]);
  });

  it("gives colours as three does, in linear light", async () => {
    const { values, parameters } = await compiled(
      "a = floatParam()\n__proto__ = colorParam(#c04080)\nsurface()",
    );
    const { slot } = parameters[1];
    expect(values.slice(slot, slot + 3)).toEqual(
      new Color("#c04080").toArray().map((one) => expect.closeTo(one, 5)),
    );
  });

  it.each([
    ["surface(color: time)", { usesTime: true, hasMovingShadow: false, usesSceneDepth: false }],
    ["idle = sin(time)\nsurface(alpha: depthGap)", { usesTime: false, usesSceneDepth: false }],
    ["surface(offset: time)", { usesTime: true, hasMovingShadow: true }],
    ['surface(alpha: checker(scroll()), blend: "cutout")', { hasMovingShadow: true }],
    [
      'surface(alpha: sceneDepth, blend: "add", sides: "both", lighting: "unlit")',
      { usesSceneDepth: true, isLit: false, isTwoSided: true },
    ],
    ["broken = uv + position\nsurface()", { isLit: true }],
  ])("tells the draw path what %j needs", async (text, traits) => {
    expect((await compiled(text)).program).toMatchObject(traits);
  });

  const many = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

  it.each([
    ["a = 1", "It has no Surface node"],
    ["surface()\nsurface()", "only one Surface"],
    ["surface(offset: bump())", "can't use Bump, which works only on pixels"],
    ["surface(color: uv.z)", "A vec2 has no channel z"],
    ['surface(color: swizzle(uv, "x; discard"))', "Channels must be"],
    ["surface(color: textureParam())", "Read it with Sample Texture"],
    ['surface(blend: "soft")', 'Blend must be one of "opaque"'],
    ["path = colorParam()\nsurface()", "kept for references"],
    ["surface(color: input())", "Input belongs in a function"],
    [
      `a0 = 1\n${many(9, (at) => `a${at + 1} = a${at} + sample(file("${at}.png"))`)}\nsurface(color: a9)`,
      "at most 8 textures",
    ],
    [`a0 = 1\n${many(600, (at) => `a${at + 1} = a${at} + 1`)}\nsurface(color: a600)`, "at most 512 numbers"],
  ])("names the fault in shader %#", async (text, message) => {
    await expect(compiled(text)).rejects.toThrow(message);
  });
});

describe("functions", () => {
  it("compile to what their nodes would in place, with defaults and only the outputs that are used", async () => {
    const files = functions({
      inner: "x = input()\nresult = output(sin(x))",
      outer: `place = input(uv, type: "vec2")\nsize = input(3)\nmask = output(${calls("inner", ", x: checker(place, size)")})\nspare = output(time)`,
    });
    const called = await compiled(`surface(color: ${calls("outer")}.mask)`, files);
    expect(called).toEqual(await compiled("surface(color: sin(checker(uv, 3)))"));
  });

  it.each([
    [{ f: `result = output(${calls("f")})` }, "f.shader-function.json would call itself"],
    [{ f: `result = output(${calls("g")})`, g: `result = output(${calls("f")})` }, "would call itself"],
    [{ f: "bad = uv + position\nresult = output(bad)" }, 'In f.shader-function.json, at "bad"'],
    [{}, "The function f.shader-function.json is missing"],
  ])("are refused when they can't run %#", async (texts, message) => {
    await expect(compiled(`surface(color: ${calls("f")})`, functions(texts))).rejects.toThrow(message);
  });

  it.each([
    [14, "at most 2000 nodes"],
    [200, "more than 16 deep"],
  ])("can't grow without end: %i that each call the next four times", async (count, message) => {
    const texts = Array.from({ length: count }, (_, at) => [
      `f${at}`,
      `result = output(${Array(4)
        .fill(calls(`f${at + 1}`))
        .join(" + ")})`,
    ]);
    const files = functions({ ...Object.fromEntries(texts), [`f${count}`]: "result = output(time)" });
    await expect(compiled(`surface(color: ${calls("f0")})`, files)).rejects.toThrow(message);
  });
});

describe("shipping", () => {
  const run = ({ project }) => cook(project, { code: [], toolchain: "1" });

  it("cooks a shader again when only its function changes, and brings its textures and a material's", async () => {
    const files = {
      ...functions({ f: 'result = output(sample(file("a.png")))' }),
      "a.png": PNG,
      "b.png": PNG,
    };
    const driver = await open(`skin = textureParam()\nsurface(color: ${calls("f")} * sample(skin))`, files, {
      skin: { path: "b.png" },
    });
    const first = await run(driver);
    expect(Object.keys(first.assets).sort()).toEqual(["a.png", PATH, "b.png", "scenes/main.scene.json"]);
    await driver.run("shader.write", { path: "f.shader-function.json", text: "result = output(1)" });
    const second = await run(driver);
    expect(second.assets[PATH].file).not.toBe(first.assets[PATH].file);
    expect(second.assets["a.png"]).toBeUndefined();
  });

  it("fails a build whose shader has an error", async () => {
    await expect(run(await open("surface(metalness: uv)"))).rejects.toThrow('At the node "surface"');
  });

  it("exports the nearest plain material, and says so", async () => {
    const text = `tint = colorParam(#ff0000)
      surface(color: tint * noise() * sample(file("a.png")), alpha: 0.5, blend: "blend", sides: "both", lighting: "unlit")`;
    const { json, warnings } = await exportFrom(await open(text, { "a.png": PNG }, { tint: "#00ff00" }));
    expect(json.materials).toMatchObject([
      {
        alphaMode: "BLEND",
        doubleSided: true,
        pbrMetallicRoughness: { baseColorFactor: [0, 1, 0, 0.5], baseColorTexture: { index: 0 } },
        extensions: { KHR_materials_unlit: {} },
      },
    ]);
    expect(warnings).toEqual([expect.stringContaining("glTF can't carry the shader a.shader.json")]);
  });
});
