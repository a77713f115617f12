// What a bake costs, and what an edit costs once there is a navmesh to go stale. It runs the built library in Node.
import { copyFileSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { DIST, ROOT } from "../scripts/processes.mjs";
import { boxScene, sceneText } from "./boxes.mjs";

const EDITS = 200;

async function secondsOf(work) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

async function open(folder, text) {
  const { openProject } = await import(pathToFileURL(join(DIST, "index.js")));
  mkdirSync(folder);
  writeFileSync(join(folder, "plinth.json"), JSON.stringify({ plinth: 1, entry: "main.scene.json" }));
  writeFileSync(join(folder, "main.scene.json"), text);
  copyFileSync(join(ROOT, "templates/sample/assets/barrel.glb"), join(folder, "trunk.glb"));
  return openProject(folder);
}

/** Rolling ground, with a trunk for every 100 square metres. */
async function forest(folder, size) {
  const api = await open(folder, sceneText([]));
  await api.run("terrain.create", { size });
  const brush = { radius: 256, strength: 0.2 };
  await api.run("terrain.stroke", { tool: "noise", points: [[0, 0, 0]], brush, options: { size: 60 } });
  await api.run("foliage.addKind", { path: "trunk.glb", settings: { density: 1, collider: "cylinder" } });
  await api.run("foliage.stroke", { tool: "fill", points: [[0.5, 200, 0.5]], brush: { radius: 256 } });
  return api;
}

async function savedBytes(api, folder) {
  await api.run("scene.save");
  const data = join(folder, "scene-data");
  return readdirSync(data).reduce((sum, name) => sum + statSync(join(data, name)).size, 0);
}

async function printBake(folder, size) {
  const api = await forest(folder, size);
  const before = await savedBytes(api, folder);
  let report;
  const seconds = await secondsOf(async () => {
    report = await api.run("navmesh.bake");
  });
  const megabytes = ((await savedBytes(api, folder)) - before) / 1e6;
  const cells = [
    `${size} m`,
    report.tiles,
    report.polygons,
    `${seconds.toFixed(1)} s`,
    `${megabytes.toFixed(1)} MB`,
  ];
  console.log(`| ${cells.join(" | ")} |`);
}

/** In milliseconds: a move of one box, and Problems brought up to date after it. */
async function editCost(api, id) {
  const edit = async (step) => {
    await api.run("node.set", { ids: [id], path: "position.y", value: step / 100 });
    await api.run("problems.list");
  };
  for (let step = 0; step < EDITS; step++) await edit(step);
  const seconds = await secondsOf(async () => {
    for (let step = 0; step < EDITS; step++) await edit(step);
  });
  return ((seconds * 1000) / EDITS).toFixed(2);
}

async function printStaleness(folder) {
  const { text } = boxScene(100_000);
  const api = await open(folder, text);
  const { id } = JSON.parse(text).nodes.find(({ components }) => components?.Shape);
  await api.run("node.add", { position: [0, -1, 0], components: { Shape: { size: [2000, 1, 2000] } } });
  await api.run("node.add", { components: { NavBounds: {} } });
  const without = await editCost(api, id);
  const bake = await secondsOf(() => api.run("navmesh.bake"));
  console.log(`\nAmong 100,000 boxes, a bake of bounds of 20 m takes ${bake.toFixed(1)} s.`);
  console.log(`A move and its checks take ${without} ms before it, and ${await editCost(api, id)} ms after.`);
}

export async function printNavmeshCost(folder) {
  console.log("\n| A wooded terrain | Tiles | Polygons | Bake | Side files |\n|---|---|---|---|---|");
  for (const size of [128, 512, 2048]) await printBake(join(folder, `forest-${size}`), size);
  await printStaleness(join(folder, "boxes"));
}
