import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { launchChromium } from "../test/support/chromium.mjs";
import { printAssetsCost } from "./assets-cost.mjs";
import { printBlockoutCost } from "./blockout-cost.mjs";
import { boxScene } from "./boxes.mjs";
import { printCharactersCost } from "./characters-cost.mjs";
import { editor, plainThree } from "./contestants.mjs";
import { printKitCost } from "./kit-cost.mjs";
import { measure } from "./measure.mjs";
import { printNavmeshCost } from "./navmesh-cost.mjs";
import { printOutdoorsCost } from "./outdoors-cost.mjs";
import { printParticlesCost } from "./particles-cost.mjs";
import { printPhysicsCost } from "./physics.mjs";
import { printProfilerCost } from "./profiler-cost.mjs";
import { printScaleCost } from "./scale-cost.mjs";
import { printSimulateCost } from "./simulate-cost.mjs";
import { printStartCost } from "./start-cost.mjs";

const { values: flags, positionals } = parseArgs({
  options: {
    profiler: { type: "boolean" },
    kit: { type: "boolean" },
    assets: { type: "boolean" },
    simulate: { type: "boolean" },
    physics: { type: "boolean" },
    navmesh: { type: "boolean" },
    blockout: { type: "boolean" },
    outdoors: { type: "boolean" },
    characters: { type: "boolean" },
    particles: { type: "boolean" },
    scale: { type: "boolean" },
    start: { type: "boolean" },
  },
  allowPositionals: true,
});
const SIZES = positionals.length > 0 ? positionals.map(Number) : [1000, 100_000];
const JUDGED_SIZE = 100_000;

/** `cheaper` is how many times less CPU than plain three.js the editor must take at the judged size. */
const ACTIONS = {
  open: { title: "Load the page and open", cheaper: 1 },
  orbit: { title: "Orbit frame", cheaper: 30 },
  select: { title: "Select", cheaper: 20 },
  move: { title: "Move", cheaper: 20 },
  add: { title: "Add", cheaper: 20 },
  undo: { title: "Undo", cheaper: 20 },
  click: { title: "Click", cheaper: 20 },
  drag: { title: "Drag a tenth of the boxes", cheaper: 10 },
};
const MOST_MEMORY = 0.6;

const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;
const workerText = ({ count, milliseconds, bytes }) =>
  `${count}: ${milliseconds.toFixed(0)} ms, ${megabytes(bytes)}`;

function rowsFor(ours, plain) {
  const timed = Object.entries(ACTIONS).map(([name, { title, cheaper }]) => {
    const ratio = plain.costs[name] / ours.costs[name];
    const values = [ours, plain].map(({ costs }) => `${costs[name].toFixed(1)} ms`);
    return {
      title,
      values,
      ratio: ratio >= 1 ? `${ratio.toFixed(1)}× cheaper` : `${(1 / ratio).toFixed(1)}× dearer`,
      target: `${cheaper}×`,
      met: ratio >= cheaper,
    };
  });
  const share = ours.memory / plain.memory;
  const both = (read) => [ours, plain].map(read);
  return [
    ...timed,
    {
      title: "Memory",
      values: both(({ memory }) => megabytes(memory)),
      ratio: `${share.toFixed(2)} of it`,
      target: `${MOST_MEMORY}`,
      met: share <= MOST_MEMORY,
    },
    { title: "Draw calls in a frame", values: both(({ frame }) => frame.calls) },
    {
      title: "Triangles in a frame",
      values: both(({ frame }) => frame.triangles),
      target: "no fewer",
      met: ours.frame.triangles >= plain.frame.triangles,
    },
    { title: "Workers", values: both(({ workers }) => workerText(workers)) },
  ];
}

function print(size, rows) {
  const judged = size === JUDGED_SIZE;
  console.log(
    `\n| ${size.toLocaleString("en")} boxes | Plinth | Plain three.js | Ratio |${judged ? " Target |" : ""}`,
  );
  console.log(`|---|---|---|---|${judged ? "---|" : ""}`);
  for (const { title, values, ratio = "", target, met } of rows) {
    const verdict = target === undefined ? "" : `${target}: ${met ? "met" : "MISSED"}`;
    console.log(`| ${[title, ...values, ratio, ...(judged ? [verdict] : [])].join(" | ")} |`);
  }
  if (judged && rows.some(({ met }) => met === false)) process.exitCode = 1;
}

const browser = await launchChromium();
const folder = mkdtempSync(join(tmpdir(), "plinth-bench-"));
try {
  console.log(`Main-thread CPU on ${cpus().length} × ${cpus()[0]?.model}, Chromium ${browser.version()}`);
  writeFileSync(
    join(folder, "plinth.json"),
    JSON.stringify({ plinth: 1, name: "Bench", entry: "main.scene.json" }),
  );
  for (const size of Object.keys(flags).every((flag) => flag === "profiler") ? SIZES : []) {
    const scene = boxScene(size);
    writeFileSync(join(folder, "main.scene.json"), scene.text);
    if (!flags.profiler)
      print(size, rowsFor(...(await measure(browser, [editor, plainThree], folder, scene))));
    if (size === SIZES.at(-1)) await printProfilerCost(browser, folder, scene);
  }
  const runsAll = Object.keys(flags).length === 0 && positionals.length === 0;
  if ((runsAll || flags.scale) && !(await printScaleCost(browser, folder))) process.exitCode = 1;
  if ((runsAll || flags.blockout) && !(await printBlockoutCost(browser, folder))) process.exitCode = 1;
  if ((runsAll || flags.outdoors) && !(await printOutdoorsCost(browser, folder))) process.exitCode = 1;
  if ((runsAll || flags.particles) && !(await printParticlesCost(browser, folder))) process.exitCode = 1;
  if ((runsAll || flags.characters) && !(await printCharactersCost(browser, folder))) process.exitCode = 1;
  if ((runsAll || flags.kit) && !(await printKitCost(browser, folder))) process.exitCode = 1;
  if ((runsAll || flags.physics) && !(await printPhysicsCost(folder))) process.exitCode = 1;
  if ((runsAll || flags.simulate) && !(await printSimulateCost(browser, folder))) process.exitCode = 1;
  if (runsAll || flags.start) await printStartCost(browser, folder);
  if (runsAll || flags.navmesh) await printNavmeshCost(folder);
  if (runsAll || flags.assets) await printAssetsCost(browser);
} finally {
  await browser.close();
  rmSync(folder, { recursive: true, force: true });
}
