// Small files that ask for far more than a limit allows, given to a process that has little memory.
import { truncateSync } from "node:fs";
import { join } from "node:path";
import { constants, deflateRawSync, deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { MOST_FILE_BYTES, MOST_SCENE_NODES, MOST_TEXT_BYTES } from "../src/document/index.ts";
import { MAIN_SCENE, plinth, temporaryFolder, temporaryProject } from "./support/cli.ts";
import { placing, sceneText } from "./support/prefabs.ts";
import { rawPng, sprite } from "./support/sprites.ts";

const MOST_MEGABYTES = 450;
// The heap's cap leaves buffers out, so the process also tells the most memory that it ever held.
const TELL_PEAK = 'process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS >> 10));';

function capped(...args) {
  const reporter = join(temporaryFolder({ "peak.cjs": TELL_PEAK }), "peak.cjs");
  const NODE_OPTIONS = `--max-old-space-size=160 --require ${JSON.stringify(reporter)}`;
  const result = plinth(args, { env: { ...process.env, NODE_OPTIONS } });
  expect(result.stderr).not.toMatch(/^\s+at /m);
  expect(Number(/peak (\d+)/.exec(result.stderr)?.[1]), result.stderr).toBeLessThan(MOST_MEGABYTES);
  return result;
}

const several = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const prefabs = (name, count, nodesOf) =>
  Object.fromEntries(
    several(count, (index) => [`prefabs/${name}${index}.scene.json`, sceneText(undefined, nodesOf(index))]),
  );

/** Twelve files, of which each places the next ten times. */
const BOMB = prefabs("bomb", 12, (level) =>
  level === 11 ? [{ id: "leaf" }] : several(10, (index) => placing(`n${index}`, `bomb${level + 1}`)),
);

/** A gigabyte of zeros, as a deflate stream that is not finished. */
const ZEROS = Buffer.concat(
  Array(1024).fill(deflateRawSync(Buffer.alloc(2 ** 20), { finishFlush: constants.Z_FULL_FLUSH })),
);

function blockClaiming(length) {
  const header = Buffer.from("PLBK\0\x01\x04\0\0\0\0\0", "latin1");
  header.writeUInt32LE(length, 8);
  return Buffer.concat([header, ZEROS]);
}

const BLOCKS = { ["a".repeat(32)]: blockClaiming(2 ** 32 - 1), ["b".repeat(32)]: blockClaiming(1024) };
const terrain = (id, Terrain) => ({ id, components: { Terrain } });

test("check names each file that is past a limit", () => {
  const folder = temporaryProject({
    nodes: [
      placing("bomb", "bomb0"),
      terrain("vast", { cells: [1e6, 1e6], size: [1e9, 1e9] }),
      ...Object.keys(BLOCKS).map((hash) => terrain(hash, { heights: { 0: { 0: `block:${hash}` } } })),
      { id: "smooth", components: { Shape: { kind: "sphere", sides: 1e6, steps: 1e9 } } },
      sprite("stuffed", "stuffed.png"),
      { id: "storm", components: { Particles: { effect: { res: "storm" } } } },
    ],
    resources: [
      {
        id: "storm",
        type: "ParticleEffect",
        duration: 600,
        tracks: [{ clips: [{ length: 600, rate: 1e6 }] }],
      },
    ],
    files: {
      ...BOMB,
      ...Object.fromEntries(
        Object.entries(BLOCKS).map(([hash, bytes]) => [`scene-data/${hash}.block`, bytes]),
      ),
      "huge.png": rawPng({ width: 60_000, height: 60_000, rows: [] }),
      "stuffed.png": rawPng({
        width: 1,
        height: 1,
        rows: [],
        chunks: { IDAT: Buffer.concat([deflateSync("").subarray(0, 2), ZEROS]) },
      }),
      "zeros.gltf": JSON.stringify({
        asset: { version: "2.0" },
        accessors: [{ count: 2e8, type: "VEC3", componentType: 5126 }],
      }),
      "lists.scene.json": `{"plinth":1,\n"notes":${"[".repeat(5e6)}${"]".repeat(5e6)}}`,
      "objects.material.json": `// Deep\n{"plinth":1,"notes":${'{"a":'.repeat(1e5)}1${"}".repeat(1e5)}}`,
      "long.scene.json": "",
      "long.glb": "",
    },
  });
  // Sparse, so they take no room on disk.
  truncateSync(join(folder, "long.scene.json"), MOST_TEXT_BYTES + 1);
  truncateSync(join(folder, "long.glb"), MOST_FILE_BYTES + 1);
  const { status, stdout } = capped("check", folder);
  expect(status).toBe(1);
  for (const message of [
    /prefabs\/bomb0.scene.json is not placed.* at most 4,000,000 nodes/,
    /Terrain.cells must be two whole numbers from 1 to 4096/,
    /Terrain.size must be two numbers from 1 to 65536/,
    /a{32}.block is damaged/,
    /b{32}.block is damaged/,
    /Shape.sides must be a whole number from 3 to 128/,
    /Shape.steps must be a whole number from 1 to 256/,
    /storm.*1,000,000/,
    /huge.png is 60000 × 60000 pixels/,
    /stuffed.png is damaged .*unpacks to more/,
    /zeros.gltf .* 2,400 MB, and the limit is 1,000 MB/,
    /lists.scene.json:2: .* nest more than 500 deep/,
    /objects.material.json:2: .* nest more than 500 deep/,
    /long.scene.json is 501 MB, and the limit for such a file is 500 MB/,
    /long.glb is 2,001 MB/,
  ])
    expect(stdout).toMatch(message);
});

test("a scene of too many nodes is refused before it is parsed", () => {
  const text = `{"plinth":1,"nodes":[${'{"id":"a"},'.repeat(MOST_SCENE_NODES)}{"id":"b"}]}`;
  const folder = temporaryProject({ files: { [MAIN_SCENE]: text } });
  const { status, stderr } = capped("export", join(folder, MAIN_SCENE), "-o", join(folder, "out.glb"));
  expect([status, stderr]).toEqual([
    1,
    expect.stringContaining("has 4,000,001 nodes, and the limit is 4,000,000"),
  ]);
});

test("export, simulate and a build say that instances would place too much", () => {
  const folder = temporaryProject({ nodes: [placing("bomb", "bomb0")], files: BOMB });
  const scene = join(folder, MAIN_SCENE);
  for (const args of [
    ["export", scene, "-o", join(folder, "out.glb")],
    ["simulate", scene, "--steps", "1"],
    ["cook", folder, "-o", temporaryFolder()],
  ])
    expect(capped(...args).stderr, args[0]).toContain("can place at most 4,000,000 nodes");
});
