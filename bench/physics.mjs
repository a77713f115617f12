// What the running world adds to Rapier. Both step the same boxes by turns, so a busy machine slows them alike.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import RAPIER from "@dimforge/rapier3d-compat";
import { build } from "esbuild";
import { Euler, MathUtils, Quaternion } from "three";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const BOXES = 1000;
const STATIC_BOXES = 100_000;
export const STEPS = 240;
const ROUNDS = 4;
const MOST_RATIO = 1.3;

const FLOOR = { id: "floor", position: [0, -1, 0], components: { Shape: { size: [200, 1, 200] } } };
/** Ten layers of tilted boxes, which tumble into a heap and are still moving at the end. */
const boxes = Array.from({ length: BOXES }, (_, n) => ({
  id: `box${n}`,
  position: [(n % 10) * 1.9, 1 + Math.floor(n / 100) * 1.9, (Math.floor(n / 10) % 10) * 1.9],
  rotation: [(n * 7) % 20, (n * 13) % 90, (n * 3) % 20],
  components: { Shape: {}, RigidBody: {} },
}));

export const FALLING_NODES = [FLOOR, ...boxes];

async function loadHarness(folder) {
  const outfile = join(folder, "worlds.mjs");
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"), "junction");
  const entryPoints = [join(ROOT, "test/support/worlds.ts")];
  await build({
    entryPoints,
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    // Node can import no font, so the default one is bundled.
    alias: { "@fontsource-variable/inter": join(ROOT, "node_modules/@fontsource-variable/inter") },
    loader: { ".woff2": "dataurl" },
    logLevel: "error",
  });
  return import(pathToFileURL(outfile));
}

function bareWorld() {
  const { ColliderDesc, RigidBodyDesc, World } = RAPIER;
  const world = new World({ x: 0, y: -9.81, z: 0 });
  world.createCollider(ColliderDesc.cuboid(100, 0.5, 100).setTranslation(0, -0.5, 0).setFriction(0.6));
  for (const { position, rotation } of boxes) {
    const turn = new Quaternion().setFromEuler(new Euler(...rotation.map(MathUtils.degToRad), "YXZ"));
    const body = world.createRigidBody(
      RigidBodyDesc.dynamic()
        .setTranslation(...position)
        .setRotation(turn),
    );
    world.createCollider(
      ColliderDesc.cuboid(0.5, 0.5, 0.5).setTranslation(0, 0.5, 0).setFriction(0.6).setDensity(100),
      body,
    );
  }
  return world;
}

function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The mean CPU time of a step of bare Rapier, in milliseconds. */
export async function bareStepCost() {
  await RAPIER.init();
  const costs = [0, 1].map(() => {
    const [world, before] = [bareWorld(), process.cpuUsage()];
    for (let step = 0; step < STEPS; step++) world.step();
    world.free();
    return process.cpuUsage(before).user / 1000 / STEPS;
  });
  return Math.min(...costs);
}

async function race(startWorld, scripts) {
  const { simulation } = await startWorld({ nodes: FALLING_NODES, scripts });
  const bare = bareWorld();
  const sums = { ours: 0, bare: 0, moved: 0, awake: 0 };
  for (let step = 0; step < STEPS; step++) {
    sums.bare += timed(() => bare.step());
    sums.ours += timed(() => {
      simulation.advanceOneStep();
      sums.moved += simulation.takeFrame().moved.length;
    });
    bare.forEachActiveRigidBody(() => sums.awake++);
  }
  simulation.dispose();
  bare.free();
  return { ...sums, ratio: sums.ours / sums.bare };
}

async function printRace(title, startWorld, scripts) {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push(await race(startWorld, scripts));
  // The first round warms the compilers up.
  const { ours, bare, moved, awake, ratio } = rounds.slice(1).sort((a, b) => a.ratio - b.ratio)[1];
  const cost = (sum, count) => `${(sum / STEPS).toFixed(2)} ms, ${Math.round(count / STEPS)} awake`;
  const met = ratio <= MOST_RATIO;
  console.log(
    `| ${title} | ${cost(ours, moved)} | ${cost(bare, awake)} | ${ratio.toFixed(2)}× | ${MOST_RATIO}×: ${met ? "met" : "MISSED"} |`,
  );
  return met;
}

async function printLargeLevel(startWorld) {
  const nodes = Array.from({ length: STATIC_BOXES }, (_, n) => ({
    id: `tile${n}`,
    position: [(n % 316) * 2, 0, Math.floor(n / 316) * 2],
    components: { Shape: {} },
  }));
  const secondsToStart = async (kind) => {
    const start = performance.now();
    const { simulation } = (await startWorld({ nodes, options: { kind } })).step();
    const seconds = (performance.now() - start) / 1000;
    simulation.dispose();
    return seconds.toFixed(1);
  };
  const [without, withPhysics] = [await secondsToStart("edit"), await secondsToStart("simulate")];
  console.log(
    `\nReading 100,000 static boxes and taking one step: ${withPhysics} s, or ${without} s with no physics.`,
  );
}

/** `folder` is for scratch files. Gives false if a target is missed. */
export async function printPhysicsCost(folder) {
  const { startWorld } = await loadHarness(folder);
  await RAPIER.init();
  const listener = { name: "Listener", title: "Listener", fields: {}, fieldNames: [], collisionEnter() {} };
  console.log("\n| 1,000 boxes, in Node | Plinth | Bare Rapier | Ratio | Target |\n|---|---|---|---|---|");
  const results = [
    await printRace("A step and its frame", startWorld, []),
    await printRace("The same, with contacts reported", startWorld, [listener]),
  ];
  await printLargeLevel(startWorld);
  return results.every(Boolean);
}
