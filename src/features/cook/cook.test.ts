import { describe, expect, it } from "vitest";
import { SOUNDS } from "../../../test/support/media.ts";
import { PNG, toGlb, toGltf, triangle } from "../../../test/support/models.ts";
import { SQUARE_OBJ, squareMtl } from "../../../test/support/text-models.ts";
import { headlessPlugins } from "../../apps/headless-plugins.ts";
import { componentTypes, defineComponent, field } from "../../document/index.ts";
import { Registry } from "../../plugin/index.ts";
import { analysers, MemoryFileSystem, Project } from "../../project/index.ts";
import { cook } from "./cook.ts";

const MAIN = "main.scene.json";
const scene = (nodes, resources = [], more = {}) =>
  JSON.stringify({ plinth: 1, ...more, nodes, resources }, null, 1);
const place = (id, path, more = {}) => ({ id, instance: { path }, ...more });
const wearing = (id, material) => ({ id, components: { Shape: { material } } });
const painted = (path) => ({ type: "Material", baseMap: { texture: { path } } });
const manifest = (more = {}) => JSON.stringify({ plinth: 1, name: "Game", entry: MAIN, ...more });
const MODEL = toGlb(triangle());

function project(files, { activate = () => undefined, code = [] } = {}) {
  const disk = new MemoryFileSystem({ "plinth.json": manifest(), ...files });
  const run = async (options = {}) => {
    const registry = new Registry([...headlessPlugins, { id: "test", activate }]);
    const cooked = await cook(await Project.open(registry, disk), { code, toolchain: "1", ...options });
    const paths = (test = () => true) =>
      cooked.included
        .filter(test)
        .map(({ path }) => path)
        .sort();
    const text = (path) => new TextDecoder().decode(cooked.packages.get(cooked.assets[path].file));
    return { ...cooked, paths: paths(), fresh: paths(({ reused }) => !reused), text };
  };
  return { disk, run };
}

const DEEP = {
  [MAIN]: scene([place("room", "room.scene.json", { name: "Room" })]),
  "room.scene.json": scene([place("table", "table.scene.json"), place("vase", "kit/vase.gltf")]),
  "table.scene.json": scene([wearing("top", { path: "oak.material.json" })]),
  "oak.material.json": JSON.stringify({ plinth: 1, ...painted("oak.png") }),
  "oak.png": PNG,
  "kit/vase.gltf": toGltf(triangle({ image: "glaze.png" }), "vase.bin"),
  "kit/vase.bin": triangle().binary,
  "kit/glaze.png": PNG,
};

describe("the walk", () => {
  it("reaches every depth and nothing else, and says why", async () => {
    const seen = [];
    const { run } = project({ ...DEEP, "spare.glb": MODEL, "spare.scene.json": "not even JSON" });
    const { paths, included, packages } = await run({ onProgress: (...step) => seen.push(step) });
    expect(paths).toEqual(Object.keys(DEEP).sort());
    expect(included.find(({ path }) => path === "oak.png")).toMatchObject({
      size: PNG.length,
      why: [
        { path: "plinth.json", via: '"entry"' },
        { path: MAIN, via: 'node "Room"' },
        { path: "room.scene.json", via: 'node "table"' },
        { path: "table.scene.json", via: 'node "top"' },
        { path: "oak.material.json", via: "the Material" },
      ],
    });
    // The two images have the same bytes.
    expect(packages.size).toBe(paths.length - 1);
    expect([seen[0], seen.at(-1)]).toEqual([
      [0, 1, MAIN],
      [7, 8, "oak.png"],
    ]);
  });

  it("starts from the listed scenes, files and folders too", async () => {
    const files = {
      [MAIN]: scene([]),
      "two.scene.json": scene([]),
      "text/a.txt": "A",
      "text/b/c.txt": "C",
      "texts.txt": "",
    };
    const { run } = project({
      ...files,
      "plinth.json": manifest({ scenes: ["two.scene.json"], include: ["text/"] }),
    });
    expect((await run()).paths).toEqual([MAIN, "text/a.txt", "text/b/c.txt", "two.scene.json"]);
  });

  it("follows overrides, hidden nodes, data that nothing declares, and a text that is a path", async () => {
    const { run } = project({
      [MAIN]: scene(
        [
          place("room", "room.scene.json", {
            overrides: { top: { components: { Shape: { material: { res: "oak" } } } } },
          }),
          place("ghost", "ghost.glb", { hidden: true }),
          {
            id: "own",
            components: {
              Own: {
                loot: [{ path: "gem.glb" }],
                to: "two.scene.json",
                route: { path: "north" },
                note: "notes.txt",
              },
            },
          },
        ],
        [{ id: "oak", ...painted("oak.png") }],
      ),
      "room.scene.json": scene([wearing("top")]),
      "two.scene.json": scene([{ id: "back", components: { Own: { to: MAIN } } }]),
      "notes.txt": "",
      "oak.png": PNG,
      "ghost.glb": MODEL,
      "gem.glb": MODEL,
    });
    const { paths, assets } = await run();
    expect(paths).toEqual(["gem.glb", "ghost.glb", MAIN, "oak.png", "room.scene.json", "two.scene.json"]);
    expect(assets[MAIN].needs).not.toContain("two.scene.json");
  });

  it("ships the scripts that are used, and what their code names", async () => {
    const script = (component, code) => ({ name: `scripts/${component}.ts`, component, code });
    const { run } = project(
      {
        [MAIN]: scene(
          [{ id: "gun", components: { Gun: {} } }],
          [
            { id: "hot", type: "Material" },
            { id: "cold", type: "Material" },
          ],
        ),
        "bang.wav": SOUNDS["a.wav"],
        "shell.glb": MODEL,
        "spare.glb": MODEL,
      },
      {
        code: [
          script(
            "Gun",
            `a.playSound('bang.wav');a.spawn({components:{Bullet:{}}});a.set(b,{res:"hot"});c("gone.scene.json")`,
          ),
          script("Bullet", "a.spawn(`shell.glb`)"),
          script("Spare", 'a.spawn("spare.glb")'),
        ],
      },
    );
    const { paths, text, warnings } = await run();
    expect(paths).toEqual(["bang.wav", MAIN, "scripts/Bullet.ts", "scripts/Gun.ts", "shell.glb"]);
    expect(JSON.parse(text(MAIN)).resources).toEqual([{ id: "hot", type: "Material" }]);
    expect(warnings).toEqual([
      "scripts/Gun.ts: its code names gone.scene.json, which is not in the project.",
    ]);
  });
});

describe("analysers", () => {
  const Spawner = defineComponent({
    name: "Spawner",
    fields: { kind: field.string({ default: "rat" }), size: field.string({ default: "small" }) },
  });
  const activate = (context) => {
    context.add(componentTypes, Spawner);
    context.add(
      analysers,
      { id: "spawners", type: "Spawner", inValues: ({ kind, size }) => [`${size}-${kind}.scene.json`, null] },
      { id: "lists", suffixes: [".list"], inFile: async ({ text }) => text.split(" ") },
      { id: "rats", type: "Rat", inValues: () => ["a.list"] },
    );
  };
  const files = {
    [MAIN]: scene([
      place("nest", "nest.scene.json", { overrides: { hole: { components: { Spawner: { size: "big" } } } } }),
    ]),
    "nest.scene.json": scene([{ id: "hole", components: { Spawner: { kind: "bat" } } }]),
    "small-bat.scene.json": scene([{ id: "more", components: { Spawner: {} } }]),
    "big-bat.scene.json": scene([]),
    "small-rat.scene.json": scene([{ id: "rat", components: { Rat: {} } }]),
    "a.list": "b.list",
    "b.list": "a.list cheese.glb",
    "cheese.glb": MODEL,
  };

  it("are asked about what other analysers found, and about an override with the values that it inherits", async () => {
    const { run, disk } = project({ ...files, "big-rat.scene.json": scene([]) }, { activate });
    expect((await run()).paths).toEqual(Object.keys(files).sort());
    disk.put("nest.scene.json", scene([{ id: "hole", components: { Spawner: {} } }]));
    expect((await run()).paths).toContain("big-rat.scene.json");
  });

  it("fail the build if they name what is missing, or throw", async () => {
    const { run, disk } = project(files, { activate });
    disk.delete("cheese.glb");
    await expect(run()).rejects.toThrow(
      /^b.list: the analyser "lists" needs cheese.glb, which is missing.\n.*node "rat", the analyser "rats"/,
    );
    const throwing = (context) =>
      context.add(analysers, { id: "bad", suffixes: [".json"], inFile: () => JSON.parse("{") });
    await expect(project({ [MAIN]: scene([]) }, { activate: throwing }).run()).rejects.toThrow(
      'the analyser "bad" failed',
    );
  });
});

describe("packages", () => {
  it("hold no editor data, and name files by where they are now", async () => {
    const { run } = project({
      [MAIN]: scene(
        [
          {
            id: "a",
            locked: true,
            conflicts: [{ deletedBy: "ours" }],
            instance: { asset: "ast_1", path: "old.glb" },
            overrides: { Tri: { locked: true, hidden: true } },
          },
          wearing("b", { res: "used" }),
        ],
        [
          { id: "used", type: "Material" },
          { id: "unused", ...painted("missing.png") },
        ],
        { id: "scn_1", bookmarks: [1] },
      ),
      "new.glb": MODEL,
      "new.glb.meta.json": JSON.stringify({
        id: "ast_1",
        hash: "x",
        import: { scale: 2 },
        nodes: ["Tri . a b Tri"],
      }),
    });
    const { text, assets, warnings } = await run();
    expect(JSON.parse(text(MAIN))).toEqual({
      plinth: 1,
      space: "3d",
      nodes: [
        { id: "a", order: "a0", instance: { path: "new.glb" }, overrides: { Tri: { hidden: true } } },
        { order: "a1", ...wearing("b", { res: "used" }) },
      ],
      resources: [{ id: "used", type: "Material" }],
    });
    expect(assets["new.glb"].sidecar).toEqual({ import: { scale: 2 } });
    expect(warnings).toEqual([`${MAIN}: node "a" has a merge conflict, and is built as it stands.`]);
  });

  it("keep the inner ids of a model whose nodes were renamed", async () => {
    const { run } = project({
      [MAIN]: scene([place("a", "a.glb")]),
      "a.glb": MODEL,
      "a.glb.meta.json": JSON.stringify({ nodes: ["Earlier . a b Tri"] }),
    });
    expect((await run()).assets["a.glb"].sidecar.nodes).toEqual([expect.stringMatching(/^Earlier /)]);
  });

  it("turn an OBJ with its side files into one GLB", async () => {
    const { run } = project({
      [MAIN]: scene([place("a", "square.obj")]),
      "square.obj": SQUARE_OBJ,
      "square.mtl": squareMtl("red.png"),
      "red.png": PNG,
    });
    const { paths, text } = await run();
    expect(paths).toEqual([MAIN, "square.obj"]);
    expect(text("square.obj")).toMatch(/^glTF.*image\/png/s);
  });

  it("are the same however the files are laid out", async () => {
    const nodes = [
      { id: "a", order: "a0", position: [0, 0, 0] },
      { id: "b", order: "a1", name: "B" },
    ];
    const tidy = await project({ [MAIN]: scene(nodes) }).run();
    const untidy = `\uFEFF// Mine\r\n{"nodes": [{"name": "B", "order": "a1", "id": "b"}, {"order": "a0", "id": "a"},], "plinth": 1}`;
    expect((await project({ [MAIN]: untidy }).run()).assets).toEqual(tidy.assets);
  });
});

describe("a second build", () => {
  it("cooks only what changed, and gives what a first one would", async () => {
    const { run, disk } = project({ ...DEEP });
    const first = await run();
    const second = await run();
    expect([second.fresh, second.assets, second.packages]).toEqual([[], first.assets, first.packages]);
    disk.put("oak.material.json", JSON.stringify({ plinth: 1 }));
    disk.put("kit/vase.bin", triangle({ size: 2 }).binary);
    const third = await run();
    expect(third.fresh).toEqual(["kit/vase.bin", "kit/vase.gltf", "oak.material.json"]);
    expect(third.paths).not.toContain("oak.png");
    const anew = await run({ toolchain: "2" });
    expect([anew.fresh, anew.assets]).toEqual([third.paths, third.assets]);
  });

  it("sees that an id now leads elsewhere, and that a reference has broken", async () => {
    const sidecar = JSON.stringify({ id: "ast_1" });
    const { run, disk } = project({
      [MAIN]: scene([{ id: "a", instance: { asset: "ast_1" } }]),
      "a.glb": MODEL,
      "a.glb.meta.json": sidecar,
    });
    await run();
    for (const suffix of ["", ".meta.json"]) await disk.move(`a.glb${suffix}`, `b.glb${suffix}`);
    expect((await run()).text(MAIN)).toContain('"b.glb"');
    disk.delete("b.glb");
    await expect(run()).rejects.toThrow('needs the asset "ast_1"');
  });

  it("passes over a damaged cache", async () => {
    const { run, disk } = project(DEEP);
    const { assets, packages } = await run();
    const stored = (await disk.list())
      .map(({ path }) => path)
      .filter((path) => path.startsWith(".plinth/cooked/"));
    for (const path of stored.filter((one) => one.endsWith(".bin"))) disk.put(path, "{}");
    expect(await run()).toMatchObject({
      assets,
      packages,
      fresh: [MAIN, "oak.material.json", "room.scene.json", "table.scene.json"],
    });
    const index = ".plinth/cooked/index.json";
    disk.put(index, disk.text(index).replaceAll('"edges"', '"other"'));
    expect(await run()).toMatchObject({ assets, packages });
  });
});

describe("a broken project", () => {
  it("is refused with the line and the chain that led there", async () => {
    const { run, disk } = project(DEEP);
    disk.delete("oak.material.json");
    await expect(run()).rejects.toThrow(
      'table.scene.json: node "top" (line 4) needs oak.material.json, which is missing.\n' +
        `  reached by plinth.json ("entry") → ${MAIN} (node "Room") → room.scene.json (node "table") → table.scene.json`,
    );
  });

  it.each([
    [
      "a side file that is gone",
      { "kit/vase.bin": undefined },
      /vase.bin is missing.*reached by.*node "vase"/s,
    ],
    ["a damaged image", { "oak.png": PNG.slice(0, 40) }, /oak.png.*reached by.*oak.material.json/s],
    ["a scene that is no JSON", { "table.scene.json": "{" }, /table.scene.json:1.*reached by/s],
    [
      "a missing inline resource",
      { [MAIN]: scene([wearing("a", { res: "red" })]) },
      'needs the resource "red"',
    ],
    [
      "a missing node",
      { [MAIN]: scene([{ id: "a", components: { Joint: { other: { node: "b" } } } }]) },
      'the node "b"',
    ],
    ["a path out of the project", { [MAIN]: scene([place("a", "../a.glb")]) }, "needs ../a.glb"],
    [
      "a file that can't be placed",
      { [MAIN]: scene([place("a", "oak.png")]) },
      "oak.png is not a kind of file that can be placed",
    ],
    [
      "a prefab that holds itself",
      { "table.scene.json": scene([place("a", "room.scene.json")]) },
      /room.scene.json → table.scene.json → room.scene.json/,
    ],
    [
      "a missing root",
      { "plinth.json": manifest({ include: ["music"] }) },
      '"include" lists music, which is missing',
    ],
    ["no entry", { "plinth.json": manifest({ entry: undefined }) }, 'names no "entry"'],
  ])("is refused for %s", async (_, changes, message) => {
    const { run, disk } = project(DEEP);
    for (const [path, content] of Object.entries(changes))
      content === undefined ? disk.delete(path) : disk.put(path, content);
    await expect(run()).rejects.toThrow(message);
  });

  it("has all of its faults listed at once", async () => {
    const { run } = project({ [MAIN]: scene([place("a", "a.glb"), place("b", "b.glb")]) });
    await expect(run()).rejects.toThrow(/a\.glb.*b\.glb/s);
  });
});
