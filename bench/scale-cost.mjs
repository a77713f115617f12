import { copyFileSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { boxScene, orbitEye } from "./boxes.mjs";
import { editor, plainInstanced, plainThree } from "./contestants.mjs";
import { actionsOn, costsOf, median, open, scripted, withholdRedraws } from "./measure.mjs";
import { mixedLevel } from "./mixed-level.mjs";
import { milliseconds, printRow, verdict } from "./tables.mjs";

const MOST_GROWTH = 12;
const MOST_DEARER_EDIT = 2;
const MOST_OF_SERIALISING = 0.1;
const ROUNDS = 3;

export function boxLevel(folder, count) {
  const project = mkdtempSync(join(folder, ".boxes-"));
  const { text, boxes, width } = boxScene(count);
  copyFileSync(join(folder, "plinth.json"), join(project, "plinth.json"));
  writeFileSync(join(project, "main.scene.json"), text);
  return { title: `${count.toLocaleString("en")} boxes`, project, boxes, width };
}

const run = (page, ...command) =>
  page.evaluate(async (given) => {
    await window.plinth.run(...given);
    await window.actions.idle();
  }, command);

async function cpuOf(probe, work) {
  const before = await probe.cpu();
  await work();
  return (await probe.cpu()) - before;
}

/** The CPU time of the longest task on the page's main thread, from a trace. */
async function longestTask(browser, { page }, work) {
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  await work();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const { frames } = traceEvents.find(({ name }) => name === "TracingStartedInBrowser").args.data;
  const isMain = ({ pid, args }) => pid === frames[0].processId && args.name === "CrRendererMain";
  const main = traceEvents.find(isMain);
  const tasks = traceEvents.filter(
    ({ name, pid, tid }) => name === "RunTask" && pid === main.pid && tid === main.tid,
  );
  return tasks.reduce((most, { tdur = 0 }) => Math.max(most, tdur / 1000), 0);
}

async function openingOf(browser, contestant, url) {
  const costs = [];
  let probe;
  for (let round = 0; round < ROUNDS; round++) {
    await probe?.close();
    probe = await open(browser, contestant, url);
    costs.push(await probe.cpu());
  }
  return { probe, figures: { open: median(costs), memory: await probe.memory() } };
}

async function savingOf(browser, probe, { boxes }) {
  const [costs, blocks] = [[], []];
  const edit = (value) => run(probe.page, "node.set", { ids: [boxes[0].id], path: "name", value });
  for (let round = 0; round < ROUNDS; round++) {
    await edit(`Timed ${round}`);
    costs.push(await cpuOf(probe, () => run(probe.page, "scene.save")));
    await edit(`Traced ${round}`);
    blocks.push(await longestTask(browser, probe, () => run(probe.page, "scene.save")));
  }
  return { save: median(costs), block: Math.max(...blocks) };
}

/** By real keys in the Hierarchy. Each is followed by what takes it back, which is not counted. */
async function hierarchyOf(probe, { boxes }) {
  const { page } = probe;
  const press = async (key) => {
    await page.keyboard.press(key);
    await page.evaluate(() => window.actions.idle());
  };
  const panel = page.getByRole("region", { name: "Hierarchy", exact: true });
  const costs = { search: [], selectAll: [] };
  for (let round = 0; round < ROUNDS; round++) {
    await panel.locator("input").first().click();
    const keys = [..."Box 12"];
    costs.search.push(
      (await cpuOf(probe, async () => {
        for (const key of keys) await press(key);
      })) / keys.length,
    );
    await press("Escape");
    await run(page, "selection.set", { ids: [boxes[round].id] });
    await panel.getByRole("tree").focus();
    costs.selectAll.push(await cpuOf(probe, () => press("Control+a")));
    await run(page, "selection.clear");
  }
  return { search: median(costs.search), selectAll: median(costs.selectAll) };
}

function editsOn(level) {
  const { move, add, undo } = actionsOn(level);
  const idAt = (step) => level.boxes[(step * 7919) % level.boxes.length].id;
  const rename = scripted("run", (step) => [
    "node.set",
    { ids: [idAt(step)], path: "name", value: `Name ${step}` },
  ]);
  const reparent = scripted("reparent", (step) => [idAt(step), idAt(step + 211)]);
  return { move, add, undo, rename, reparent };
}

/** All the levels are open at once for their edits, so that they can take turns. */
async function measureLevels(browser, levels) {
  const servers = await Promise.all(levels.map(({ project }) => editor.serve(project)));
  const [probes, results] = [[], []];
  try {
    for (const [index, level] of levels.entries()) {
      const { probe, figures } = await openingOf(browser, editor, servers[index].url);
      probes.push(probe);
      // The first check of every node goes on in the background, and must not be counted as something else.
      await run(probe.page, "problems.list");
      const [orbit] = await costsOf([probe], actionsOn(level).orbit);
      results.push({
        ...figures,
        orbit,
        ...(await savingOf(browser, probe, level)),
        ...(await hierarchyOf(probe, level)),
      });
      await probe.page.evaluate(withholdRedraws);
    }
    for (const name of Object.keys(editsOn(levels[0]))) {
      const action = (page) => editsOn(levels[probes.findIndex((probe) => probe.page === page)])[name](page);
      for (const [index, cost] of (await costsOf(probes, action)).entries()) results[index][name] = cost;
    }
    return results;
  } finally {
    await Promise.all([...probes.map((probe) => probe.close()), ...servers.map((server) => server.stop())]);
  }
}

async function measurePlain(browser, contestant, level, more = async () => ({})) {
  const server = await contestant.serve(level.project, orbitEye(level.width, 0));
  const { probe, figures } = await openingOf(browser, contestant, server.url);
  try {
    return { ...figures, ...(await more(probe)) };
  } finally {
    await Promise.all([probe.close(), server.stop()]);
  }
}

async function serialisingOf(probe) {
  const costs = [];
  for (let round = 0; round < ROUNDS; round++)
    costs.push(await cpuOf(probe, () => probe.page.evaluate(() => window.actions.serialise().length)));
  return { serialise: median(costs) };
}

const GROWING = { open: "Load the page and open", save: "Save", memory: "Memory" };
const EDITS = { move: "Move", add: "Add", undo: "Undo", rename: "Rename", reparent: "Reparent" };
const OTHERS = {
  block: "The longest task of a save",
  orbit: "Orbit frame",
  search: "A key of a search",
  selectAll: "Select all",
};
const shown = (name, figure) =>
  name === "memory" ? `${(figure / 1e6).toFixed(1)} MB` : milliseconds(figure);

function printLevels(levels, results) {
  const [small, large, huge] = results;
  const verdicts = [];
  const row = (name, title, ratio, most) => {
    if (most) verdicts.push(ratio <= most);
    const judged = most ? [`${ratio.toFixed(1)}×`, `${most}×: ${verdict(ratio <= most)}`] : ["", ""];
    printRow(title, ...results.map((result) => shown(name, result[name])), ...judged);
  };
  console.log();
  printRow("Scale", ...levels.map(({ title }) => title), "Ratio", "Target");
  console.log(`|${"---|".repeat(levels.length + 3)}`);
  for (const [name, title] of Object.entries(GROWING))
    row(name, title, huge[name] / large[name], MOST_GROWTH);
  for (const [name, title] of Object.entries(EDITS))
    row(name, `${title}, without the redraw`, huge[name] / small[name], MOST_DEARER_EDIT);
  for (const [name, title] of Object.entries(OTHERS)) row(name, title);
  return verdicts.every(Boolean);
}

/** Gives false if a target is missed. */
export async function printScaleCost(browser, folder) {
  const levels = [
    ...[1000, 100_000, 1_000_000].map((count) => boxLevel(folder, count)),
    await mixedLevel(folder),
  ];
  const { serialise } = await measurePlain(browser, plainThree, levels[1], serialisingOf);
  const bare = [];
  for (const level of levels.slice(1, 3)) {
    const orbitOf = async (probe) => ({ orbit: (await costsOf([probe], actionsOn(level).orbit))[0] });
    bare.push(await measurePlain(browser, plainInstanced, level, orbitOf));
  }
  const results = await measureLevels(browser, levels);
  const isMet = printLevels(levels, results);
  const share = results[1].block / serialise;
  console.log(
    `\nPlain three.js serialises 100,000 boxes in ${milliseconds(serialise)}. The longest task of a save is ${share.toFixed(3)} of that. Target ${MOST_OF_SERIALISING}: ${verdict(share <= MOST_OF_SERIALISING)}.\n`,
  );
  printRow("A bare instanced page", ...levels.slice(1, 3).flatMap(({ title }) => [title, "Plinth takes"]));
  console.log("|---|---|---|---|---|");
  for (const [name, title] of Object.entries({
    open: GROWING.open,
    memory: GROWING.memory,
    orbit: OTHERS.orbit,
  }))
    printRow(
      title,
      ...bare.flatMap((plain, index) => [
        shown(name, plain[name]),
        `${(results[index + 1][name] / plain[name]).toFixed(1)}×`,
      ]),
    );
  return isMet && share <= MOST_OF_SERIALISING;
}
