// What a simulation costs the page's main thread, and whether it leaves anything behind.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { boxScene, sceneText } from "./boxes.mjs";
import { editor } from "./contestants.mjs";
import { median, open } from "./measure.mjs";
import { bareStepCost, FALLING_NODES, STEPS } from "./physics.mjs";

const ROUNDS = 5;
const WARM_UPS = 30;
const STARTS = 100;
/** Less than a world's copy of even one node in ten would take. Compiled code comes and goes by this much. */
const MOST_BYTES_A_START = 10_000;

const printRow = (cells, met) => {
  console.log(`| ${cells.join(" | ")} | ${met ? "met" : "MISSED"} |`);
  return met;
};
const milliseconds = (cost) => `${cost.toFixed(1)} ms`;

function run(page, ...commands) {
  return page.evaluate(async (all) => {
    for (const command of all) {
      await window.plinth.run(...command);
      await window.plinth.idle();
    }
  }, commands);
}

async function costOf(probe, work) {
  const before = await probe.cpu();
  await work();
  return (await probe.cpu()) - before;
}

/** A frame in which all the boxes move, less one in which only the camera does. */
async function printFrameCost(probe) {
  const { page } = probe;
  const steps = Array.from({ length: STEPS }, () => ["simulate.step"]);
  const orbit = () =>
    page.evaluate(async (frames) => {
      for (let frame = 0; frame < frames; frame++) {
        window.plinth.view.lookAt([40 + frame / 100, 30, 40], [9, 5, 9]);
        await window.plinth.idle();
      }
    }, STEPS);
  const added = [];
  for (let round = 0; round < 3; round++) {
    await run(page, ["simulate.start"], ["simulate.pause"]);
    const still = await costOf(probe, orbit);
    added.push(((await costOf(probe, () => run(page, ...steps))) - still) / STEPS);
    await run(page, ["simulate.stop"]);
  }
  const [ours, bare] = [median(added), await bareStepCost()];
  return printRow(
    ["Added to a frame by 1,000 moving boxes", milliseconds(ours), `${milliseconds(bare)} for a Rapier step`],
    ours < bare,
  );
}

/** The scene has an unsaved edit, so a recovery copy is written too. */
async function printStartCost(probe, title, path) {
  const { page } = probe;
  const [openings, starts] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    openings.push(await costOf(probe, () => run(page, ["scene.open", { path }])));
    await run(page, ["node.add", {}], ["problems.list"]);
    starts.push(await costOf(probe, () => run(page, ["simulate.start"])));
    await run(page, ["simulate.stop"], ["edit.undo"], ["scene.close"]);
  }
  const [opening, starting] = [median(openings), median(starts)];
  return printRow(
    [`Start with ${title}`, milliseconds(starting), `${milliseconds(opening)} to open it`],
    starting < opening,
  );
}

/** From here on, `gpuObjects` is how many more have been made than deleted. */
function countGpuObjects() {
  const { prototype } = WebGL2RenderingContext;
  window.gpuObjects = 0;
  for (const kind of ["Buffer", "Texture", "Framebuffer", "Renderbuffer", "Program", "VertexArray"]) {
    for (const [verb, change] of Object.entries({ create: 1, delete: -1 })) {
      const original = prototype[verb + kind];
      prototype[verb + kind] = function (...given) {
        window.gpuObjects += change;
        return original.apply(this, given);
      };
    }
  }
}

async function holdings(probe) {
  const bytes = await probe.memory();
  const { nodes, jsEventListeners } = await probe.session.send("Memory.getDOMCounters");
  const gpuObjects = await probe.page.evaluate(() => window.gpuObjects);
  return { bytes, counts: { workers: probe.page.workers().length, nodes, jsEventListeners, gpuObjects } };
}

async function printLeaks(probe) {
  async function cycle(times) {
    for (let start = 0; start < times; start++) await run(probe.page, ["simulate.start"], ["simulate.stop"]);
    // A Worker takes a moment to go.
    await probe.page.waitForTimeout(3000);
    return holdings(probe);
  }
  await probe.page.evaluate(countGpuObjects);
  const [before, after] = [await cycle(WARM_UPS), await cycle(STARTS)];
  const gained = Object.entries(after.counts).filter(([name, count]) => count > before.counts[name]);
  const growth = after.bytes - before.bytes;
  const described = gained.map(([name, count]) => `${count - before.counts[name]} more ${name}`).join(", ");
  return printRow(
    [
      `${STARTS} starts and stops`,
      `${(growth / 1e6).toFixed(2)} MB more, and ${described || "no more Workers, elements, listeners or GPU objects"}`,
      `${(before.bytes / 1e6).toFixed(1)} MB before`,
    ],
    gained.length === 0 && growth < STARTS * MOST_BYTES_A_START,
  );
}

/** Gives whether the targets are met. */
export async function printSimulateCost(browser, folder) {
  writeFileSync(join(folder, "main.scene.json"), sceneText(FALLING_NODES));
  writeFileSync(join(folder, "falling.scene.json"), sceneText(FALLING_NODES));
  writeFileSync(join(folder, "large.scene.json"), boxScene(100_000).text);
  const server = await editor.serve(folder);
  const probe = await open(browser, editor, server.url);
  // Profiling would keep each Worker's samples.
  await probe.session.send("Target.setAutoAttach", { autoAttach: false, waitForDebuggerOnStart: false });
  try {
    console.log("\n| Simulate, on the main thread | Plinth | Baseline | Target |\n|---|---|---|---|");
    return [
      await printFrameCost(probe),
      await printLeaks(probe),
      await printStartCost(probe, "1,000 bodies", "falling.scene.json"),
      await printStartCost(probe, "100,000 boxes", "large.scene.json"),
    ].every(Boolean);
  } finally {
    await Promise.all([probe.close(), server.stop()]);
  }
}
