import { copyFileSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { DIST, ROOT } from "../scripts/processes.mjs";
import { sceneText } from "./boxes.mjs";
import { editor, plainThree } from "./contestants.mjs";
import { costsOf, median, open, pointed, withholdRedraws } from "./measure.mjs";
import { milliseconds, printRow, verdict } from "./tables.mjs";

/** How many times more a stamp or a stroke may cost in the large level than in the small one. */
const MOST_DEARER = 1.5;
const CHEAPER_THAN_NORMALS = 20;
const MOST_FRAMES = 3;
const [INSTANCES, LEAST_DRAWN] = [500_000, 100_000];
const MODELS = ["pine", "oak", "boulder", "tuft"].flatMap((name) => [name, name]);
const HARD = [0, 1].map((time) => ({ time, value: 1 }));

/** Makes and saves a project by commands, with no browser. */
export async function projectWith(folder, build) {
  const project = mkdtempSync(join(folder, ".outdoors-"));
  copyFileSync(join(folder, "plinth.json"), join(project, "plinth.json"));
  writeFileSync(join(project, "main.scene.json"), sceneText([]));
  MODELS.forEach((name, index) => {
    copyFileSync(join(ROOT, `templates/sample/assets/${name}.glb`), join(project, `kind-${index}.glb`));
  });
  const { openProject } = await import(pathToFileURL(join(DIST, "index.js")));
  const { run } = await openProject(project);
  await build(run);
  await run("scene.save");
  return project;
}

/** Rough all over, so that no tile is left out for being flat. */
async function roughTerrain(run, size) {
  await run("terrain.create", { size });
  const centres = size > 512 ? [-768, -256, 256, 768] : [0];
  for (const point of centres.flatMap((x) => centres.map((z) => [x, 0, z])))
    await run("terrain.stroke", {
      tool: "noise",
      points: [point],
      brush: { radius: 400, falloff: HARD },
      options: { size: 40 },
    });
}

export async function forest(run, isGrown) {
  await roughTerrain(run, 2048);
  const density = (INSTANCES / MODELS.length / 2048 ** 2) * 100.5;
  for (const index of MODELS.keys())
    await run("foliage.addKind", {
      path: `kind-${index}.glb`,
      settings: { density, spacing: 0, cullDistance: 1500 },
    });
  if (isGrown) await run("foliage.stroke", { tool: "fill", points: [[0, 0, 0]] });
  // The strokes plant a ninth entry, so that they have as much to do in both levels.
  await run("foliage.addKind", { path: "kind-0.glb", settings: { density: 20, spacing: 0 } });
}

async function withPages(browser, projects, work) {
  const servers = await Promise.all(projects.map(editor.serve));
  const probes = [];
  try {
    for (const { url } of servers) probes.push(await open(browser, editor, url));
    for (const { page } of probes) await runAll(page, [["problems.list"]]);
    return await work(probes);
  } finally {
    await Promise.all([...probes.map((probe) => probe.close()), ...servers.map((server) => server.stop())]);
  }
}

function runAll(page, commands) {
  return page.evaluate(async (list) => {
    for (const command of list) {
      const result = await window.plinth.run(...command);
      if (result?.changed === false) throw new Error(result.reason);
      await window.actions.idle();
    }
  }, commands);
}

const commanded = (commandAt) => (page) => (steps) => runAll(page, steps.map(commandAt));

/** Holds a stroke open, and moves to and fro by a little more than the brush's spacing. */
async function stampingByPointer(page) {
  await runAll(page, [["mode.terrain"]]);
  const ends = await page.evaluate(() => {
    window.plinth.view.lookAt([0, 60, 30], [0, 0, 0]);
    return [-1.05, 1.05].map((x) => window.plinth.view.toScreen([x, 0, 0]));
  });
  await page.mouse.move(ends[1].x, ends[1].y);
  await page.mouse.down();
  return pointed(page, (step) => page.mouse.move(ends[step % 2].x, ends[step % 2].y));
}

async function normalsCost(browser, folder) {
  const server = await plainThree.serve(folder, [], "plain-plane.mjs");
  const probe = await open(browser, plainThree, server.url);
  const costs = [];
  for (let round = 0; round < 3; round++) {
    const before = await probe.cpu();
    await probe.page.evaluate(() => window.actions.recomputeNormals());
    costs.push((await probe.cpu()) - before);
  }
  await Promise.all([probe.close(), server.stop()]);
  return median(costs);
}

function printPair(title, [large, small], most) {
  const isMet = large / small <= most;
  printRow(
    title,
    milliseconds(large),
    milliseconds(small),
    `${(large / small).toFixed(2)}×`,
    most < Infinity ? `${most}×: ${verdict(isMet)}` : "",
  );
  return isMet;
}

async function printTerrainCost(browser, folder) {
  const projects = [];
  for (const size of [2048, 256]) projects.push(await projectWith(folder, (run) => roughTerrain(run, size)));
  const { drawn, bare } = await withPages(browser, projects, async (probes) => {
    const drawn = await costsOf(probes, stampingByPointer);
    for (const { page } of probes) await page.mouse.up().then(() => page.evaluate(withholdRedraws));
    const stamp = () => ["terrain.stroke", { tool: "sculpt", points: [[0, 0, 0]] }];
    return { drawn, bare: await costsOf(probes, commanded(stamp)) };
  });
  const normals = await normalsCost(browser, projects[0]);
  console.log("\n| A sculpt stamp | 2049² samples | 257² samples | Ratio | Target |\n|---|---|---|---|---|");
  const areAlike = [
    printPair("In a stroke, with its redraw", drawn, MOST_DEARER),
    printPair("As an undo step of its own, without the redraw", bare, MOST_DEARER),
  ];
  const ratio = normals / Math.max(drawn[0], bare[0]);
  const isCheap = ratio > CHEAPER_THAN_NORMALS;
  const target = `${CHEAPER_THAN_NORMALS}×: ${verdict(isCheap)}`;
  printRow(
    "The plane's normals in plain three.js",
    milliseconds(normals),
    "",
    `${ratio.toFixed(0)}× the dearer stamp`,
    target,
  );
  return isCheap && areAlike.every(Boolean);
}

/** A degree and 5 m a frame, so that cells keep coming into sight. It notes the fewest instances that a frame drew. */
function orbiting(page) {
  return (steps) =>
    page.evaluate(async (list) => {
      for (const step of list) {
        const angle = (step * Math.PI) / 180;
        window.drawn.instances = [];
        window.actions.lookAt([300 * Math.sin(angle), 90, 300 * Math.cos(angle)]);
        await window.actions.idle();
        // A kind's pieces and shadows repeat its count, and the terrain has few copies.
        const counts = [...new Set(window.drawn.instances)].filter((count) => count > 1000);
        window.fewest = Math.min(
          window.fewest ?? Infinity,
          counts.reduce((sum, count) => sum + count, 0),
        );
      }
    }, steps);
}

async function onlyTheNinthTicked(page) {
  const ids = await page.evaluate(() => [
    JSON.parse(window.plinth.sceneText()).nodes.find(({ name }) => name === "Foliage").id,
  ]);
  const untick = (index) => [
    "node.set",
    { ids, path: `components.Foliage.kinds.${index + 1}.enabled`, value: false },
  ];
  await runAll(page, [["mode.foliage"], ...[...MODELS.keys()].map(untick)]);
}

async function printFoliageCost(browser, folder) {
  const projects = [];
  for (const build of [(run) => forest(run, true), (run) => forest(run, false), () => undefined])
    projects.push(await projectWith(folder, build));
  return withPages(browser, projects, async ([grown, bare, empty]) => {
    const frames = await costsOf([grown, empty], orbiting);
    const { total, fewest } = await grown.page.evaluate(async () => ({
      total: (await window.plinth.run("foliage.count")).reduce((sum, { count }) => sum + count, 0),
      fewest: window.fewest,
    }));
    for (const { page } of [grown, bare])
      await onlyTheNinthTicked(page).then(() => page.evaluate(withholdRedraws));
    const stroke = (step) => [
      "foliage.stroke",
      { tool: "paint", points: [0, 40].map((x) => [x, 0, step * 20 - 500]) },
    ];
    const strokes = await costsOf([grown, bare], commanded(stroke));
    const isEnough = total >= INSTANCES && fewest >= LEAST_DRAWN;
    console.log(
      `\n| Foliage | ${total.toLocaleString("en")} instances | None | Ratio | Target |\n|---|---|---|---|---|`,
    );
    const met = [
      printPair("Orbit frame, against an empty scene", frames, MOST_FRAMES),
      printPair("A stroke of 40 m, without the redraw", strokes, MOST_DEARER),
    ];
    printRow(
      "The fewest drawn in a frame",
      fewest.toLocaleString("en"),
      "",
      "",
      `${LEAST_DRAWN.toLocaleString("en")}: ${verdict(isEnough)}`,
    );
    return isEnough && met.every(Boolean);
  });
}

/** Prints what sculpting and foliage cost, and gives whether the targets are met. */
export async function printOutdoorsCost(browser, folder) {
  const isTerrainCheap = await printTerrainCost(browser, folder);
  return (await printFoliageCost(browser, folder)) && isTerrainCheap;
}
