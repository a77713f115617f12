import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { filesIn, MAIN_SCENE, plinth, temporaryFolder, temporaryProject } from "./support/cli.ts";
import { expectValidGlb, glbJson } from "./support/gltf-checks.ts";
import { PNG, toGlb, toGltf, triangle } from "./support/models.ts";

const read = (...parts) => readFileSync(join(...parts), "utf8");

function expectFailure(result, status, ...causes) {
  expect(result).toMatchObject({ status });
  for (const cause of causes) expect(result.stderr).toContain(cause);
  expect(result.stderr).not.toMatch(/^\s+at /m);
}

describe("usage", () => {
  test("help and the version go to standard output", () => {
    const { version } = JSON.parse(read(import.meta.dirname, "../package.json"));
    expect(plinth(["--version"])).toEqual({ status: 0, stdout: `${version}\n`, stderr: "" });
    expect(plinth(["--help"])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/new.*import.*export.*run/s),
    });
  });

  test.each([
    ["--fast", "unknown option"],
    ["--port 70000", "0 to 65535"],
    ["exprot a.scene.json", "unknown command 'exprot'"],
    ["new", "missing required argument"],
    ["new a --template castle", "blank, sample"],
    ["new a b", "too many arguments"],
    ["build .", 'Run "plinth build --help"'],
    ["plugin new .", 'Run "plinth plugin new --help"'],
    ["import .", "missing required argument"],
    ["export a.scene.json", "--output"],
    ["export a.scene.json -o b.scene.json", "must end in .glb"],
    ["export a.scene.json -o b.glb --preset unity", "The presets are three, godot, bevy, blender"],
  ])("'plinth %s' is wrong usage", (words, cause) => {
    const result = plinth(words.split(" "), { cwd: temporaryFolder() });
    expectFailure(result, 2, cause);
    expect(result.stdout).toBe("");
  });

  test("a folder that is no project is a problem", () => {
    const cwd = temporaryFolder({ "broken/plinth.json": '{\n"plinth": 1,\n"name" "x"}' });
    expectFailure(plinth([".", "--no-open"], { cwd }), 1, "has no plinth.json");
    expectFailure(plinth(["gone", "--no-open"], { cwd }), 1, "gone does not exist");
    expectFailure(plinth(["broken", "--no-open"], { cwd }), 1, "plinth.json:3");
  });
});

describe("new", () => {
  test.each(["blank", "sample"])("the %s template is in the writer's form, and exports", async (template) => {
    const cwd = temporaryFolder({
      "text.js": "export default (plinth) => process.stdout.write(plinth.sceneText());",
    });
    expect(plinth(["new", "My Game", "--template", template], { cwd }).status).toBe(0);
    const { name, entry } = JSON.parse(read(cwd, "My Game/plinth.json"));
    expect([name, read(cwd, "My Game/.gitignore")]).toEqual(["My Game", ".plinth/\n/build/\n"]);
    expect(plinth(["run", "My Game", "text.js"], { cwd })).toEqual({
      status: 0,
      stdout: read(cwd, "My Game", entry),
      stderr: "",
    });
    expect(plinth(["export", join("My Game", entry), "-o", "level.glb"], { cwd }).status).toBe(0);
    await expectValidGlb(readFileSync(join(cwd, "level.glb")));
  });

  test("it leaves a folder that has files alone", () => {
    const folder = temporaryFolder({ "notes.txt": "mine" });
    expectFailure(plinth(["new", folder]), 1, "is not empty");
    expectFailure(plinth(["new", join(folder, "notes.txt")]), 1, "is a file");
    expect(filesIn(folder)).toEqual(["notes.txt"]);
  });
});

describe("import", () => {
  const kit = () =>
    temporaryFolder({
      "kit/gltf/wall.gltf": toGltf(triangle({ image: "../textures/stone.png" }), "wall.bin"),
      "kit/gltf/wall.bin": triangle().binary,
      "kit/textures/stone.png": PNG,
      "kit/readme.txt": "Hello",
    });

  test("one file brings what it refers to, even from above its folder", () => {
    const folder = temporaryProject();
    const { status, stdout } = plinth(["import", folder, "wall.gltf", "--json"], {
      cwd: join(kit(), "kit/gltf"),
    });
    expect([status, JSON.parse(stdout)]).toEqual([
      0,
      [{ source: "wall.gltf", path: "assets/gltf/wall.gltf" }],
    ]);
    expect(filesIn(join(folder, "assets"))).toEqual([
      "gltf/wall.bin",
      "gltf/wall.gltf",
      "textures/stone.png",
    ]);
  });

  test("a folder keeps its structure, and importing it or its copy again adds nothing", () => {
    const [folder, cwd] = [temporaryProject(), kit()];
    for (const source of ["kit", "kit/", join(folder, "assets")]) {
      expect(plinth(["import", folder, source], { cwd })).toMatchObject({
        status: 0,
        stdout: "assets/kit/gltf/wall.gltf\n",
      });
    }
    expect(filesIn(join(folder, "assets"))).toHaveLength(3);
  });

  test("each bad file is named, and the rest go on", () => {
    const good = toGlb(triangle());
    const cwd = temporaryFolder({ "good.glb": good, "cut.glb": good.slice(0, 99), "a.blend": "BLENDER" });
    const result = plinth(
      ["import", temporaryProject(), "cut.glb", "gone.glb", "a.blend", "good.glb", "--json"],
      { cwd },
    );
    expectFailure(result, 1, "cut.glb is truncated", "gone.glb: it does not exist", "Skipped a.blend");
    expect(JSON.parse(result.stdout)).toEqual([{ source: "good.glb", path: "assets/good.glb" }]);
  });

  test.skipIf(process.platform === "win32")("a model can't pull in a private file", () => {
    const uris = ["../private/key", "../.private/a.bin", "link.bin"];
    const cwd = temporaryFolder({
      ...Object.fromEntries(uris.map((uri, index) => [`kit/${index}.gltf`, toGltf(triangle(), uri)])),
      "private/key": triangle().binary,
      ".private/a.bin": triangle().binary,
    });
    symlinkSync("../private/key", join(cwd, "kit/link.bin"));
    const folder = temporaryProject();
    expectFailure(
      plinth(["import", folder, "kit"], { cwd }),
      1,
      "0.gltf refers",
      "1.gltf refers",
      "link.bin is a link",
    );
    expect(existsSync(join(folder, "assets"))).toBe(false);
  });
});

describe("export", () => {
  const nodes = [{ id: "box", name: "Box", components: { Shape: {} } }];

  test("it finds the project above the scene, and writes what the command writes", () => {
    const script = 'export default (plinth) => plinth.run("scene.export", { path: "script.glb" });';
    const folder = temporaryProject({ nodes, files: { "export.js": script } });
    const result = plinth(["export", "main.scene.json", "-o", "../out/a.glb", "--preset", "three"], {
      cwd: join(folder, "scenes"),
    });
    expect(result).toEqual({ status: 0, stdout: "../out/a.glb\n", stderr: "" });
    plinth(["run", folder, "export.js"]);
    expect(readFileSync(join(folder, "out/a.glb"))).toEqual(readFileSync(join(folder, "script.glb")));
  });

  test("a missing asset is a problem, but the rest is written", async () => {
    const cwd = temporaryProject({
      nodes: [...nodes, { id: "wall", instance: { path: "assets/gone.glb" } }],
    });
    expectFailure(plinth(["export", MAIN_SCENE, "-o", "a.glb"], { cwd }), 1, "assets/gone.glb is missing");
    const bytes = readFileSync(join(cwd, "a.glb"));
    await expectValidGlb(bytes);
    expect(glbJson(bytes).nodes.map(({ name }) => name)).toEqual(["Box", "wall"]);
  });

  test("a scene that can't be read leaves the last export alone", () => {
    const cwd = temporaryProject({
      files: { [MAIN_SCENE]: '{"plinth": 1,\n"nodes": [', "a.glb": "earlier" },
    });
    expectFailure(plinth(["export", MAIN_SCENE, "-o", "a.glb"], { cwd }), 1, `${MAIN_SCENE}:2`);
    expectFailure(plinth(["export", "gone.scene.json", "-o", "a.glb"], { cwd }), 1, "does not exist");
    expect(read(cwd, "a.glb")).toBe("earlier");
  });
});

describe("run", () => {
  const run = (files) => {
    const cwd = temporaryProject({ files });
    return { cwd, ...plinth(["run", ".", Object.keys(files)[0]], { cwd }) };
  };

  test("a TypeScript script imports the package and its own files, and can import, place and save", () => {
    const { cwd, ...result } = run({
      "tools/build.ts": `
        import { readFileSync } from "node:fs";
        import { field, type ScriptingApi } from "plinth-editor";
        import { AT } from "./places.ts";
        export default async (plinth: ScriptingApi): Promise<void> => {
          const bytes = readFileSync(new URL("wall.glb", import.meta.url));
          const [{ path }] = await plinth.run("asset.import", { files: [{ path: "wall.glb", bytes }] });
          const id = await plinth.run("asset.place", { path, at: AT });
          await plinth.run("scene.save");
          console.log(plinth.worldMatrix(id + "/Tri")[13], field.number().kind, "view" in plinth);
          setInterval(() => {}, 1000);
        };`,
      "tools/places.ts": "export const AT: number[] = [0, 7, 0];",
      "tools/wall.glb": toGlb(triangle()),
    });
    expect(result).toEqual({ status: 0, stdout: "7 number false\n", stderr: "" });
    expect(JSON.parse(read(cwd, MAIN_SCENE)).nodes[0].instance.path).toBe("assets/wall.glb");
  });

  test("only scene.save saves", () => {
    const { cwd, status, stderr } = run({ "a.js": 'export default (plinth) => plinth.run("node.add", {});' });
    expect([status, JSON.parse(read(cwd, MAIN_SCENE)).nodes]).toEqual([0, []]);
    expect(stderr).toContain("not saved");
  });

  test.each([
    ["throws", 'export default () => {\n\n  throw new Error("No floor");\n};', "a.ts:3: No floor"],
    ["throws at the top", '\nthrow new Error("Early");', "a.ts:2: Early"],
    ["throws text", 'export default () => { throw "Plain"; };', "a.ts: Plain"],
    [
      "has a failing command",
      'export default async (p) => {\n  await p.run("scene.open", { path: "x" });\n};',
      "a.ts:2: x does not exist",
    ],
    ["forgets to await", 'export default (p) => {\n  p.run("fly");\n};', 'a.ts:2: There is no command "fly"'],
    ["does not parse", "\nexport default (;", "a.ts:2:"],
    ["imports what is not there", 'import "./gone.ts";', "a.ts:1: Could not resolve"],
    ["has no default export", "export const a = 1;", "must export a function"],
    ["waits for ever", "export default () => new Promise(() => {});", "can never happen"],
  ])("a script that %s fails readably", (_name, script, message) => {
    expectFailure(run({ "a.ts": script }), 1, message);
  });
});

test("export refuses to replace a model that the scene places", () => {
  const folder = temporaryProject({ template: "sample" });
  const crate = join(folder, "assets/crate.glb");
  const before = readFileSync(crate);
  const result = plinth(["export", join(folder, "scenes/courtyard.scene.json"), "-o", crate]);
  expectFailure(result, 1, "a model that scenes place");
  expect(readFileSync(crate).equals(before)).toBe(true);
});
