import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { DIST } from "../scripts/processes.mjs";
import { editor, plainThree } from "./contestants.mjs";
import { median, open } from "./measure.mjs";
import { printRow, verdict } from "./tables.mjs";
import { walkerModel } from "./walker.mjs";

const [COUNT, MOST_RATIO, ROUNDS, FRAMES] = [100, 1.2, 7, 30];

async function writeProject(folder, model) {
  const project = mkdtempSync(join(folder, ".characters-"));
  const nodes = Array.from({ length: COUNT }, (_, at) => ({
    id: `c${at}`,
    position: [(at % 10) * 2 - 9, 0, Math.floor(at / 10) * 2 - 9],
    instance: { path: "character.glb" },
    components: { Animator: { autoplay: "Walking_A", speed: 0.8 + at / 250 } },
  }));
  copyFileSync(join(folder, "plinth.json"), join(project, "plinth.json"));
  writeFileSync(join(project, "character.glb"), model);
  writeFileSync(join(project, "main.scene.json"), JSON.stringify({ plinth: 1, nodes }));
  const site = mkdtempSync(join(folder, ".site-"));
  execFileSync(process.execPath, [join(DIST, "cli.js"), "cook", project, "-o", join(site, "level")], {
    stdio: "pipe",
  });
  for (const name of ["character.glb", "main.scene.json"])
    copyFileSync(join(project, name), join(site, name));
  const entryPoints = [fileURLToPath(new URL("crowd-page.mjs", import.meta.url))];
  await build({ entryPoints, outdir: site, bundle: true, splitting: true, format: "esm", logLevel: "error" });
  return { project, site };
}

async function serve(site) {
  const server = createServer((request, response) => {
    const file = join(site, new URL(request.url, "http://localhost").pathname);
    const isPage = file.endsWith("/") || !existsSync(file);
    response.setHeader(
      "content-type",
      isPage ? "text/html" : file.endsWith(".js") ? "text/javascript" : "application/octet-stream",
    );
    response.end(
      isPage
        ? '<body style="margin:0"><script type="module" src="crowd-page.js"></script>'
        : readFileSync(file),
    );
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { url: `http://127.0.0.1:${server.address().port}/`, stop: () => server.close() };
}

/** Runs in the page. The editor goes on by itself, so its frames are counted. */
async function drawFrames(count) {
  const { plinth, actions, drawn } = window;
  await plinth?.run("simulate.pause", { paused: false });
  const first = plinth?.stats().frames;
  Object.assign(drawn, { calls: 0, triangles: 0 });
  for (let frame = 0; frame < count; frame++) await actions.idle();
  await plinth?.run("simulate.pause", { paused: true });
  const frames = plinth ? plinth.stats().frames - first : count;
  return { frames, calls: drawn.calls / frames, triangles: drawn.triangles / frames };
}

/** The pages take turns. The first round is not counted. */
async function measureAll(probes) {
  const rounds = probes.map(() => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [index, probe] of probes.entries()) {
      const before = await probe.cpu();
      const drawn = await probe.page.evaluate(drawFrames, FRAMES);
      if (round > 0) rounds[index].push({ ...drawn, cost: ((await probe.cpu()) - before) / drawn.frames });
    }
  }
  return rounds.map((all) =>
    Object.fromEntries(
      ["cost", "calls", "triangles"].map((name) => [name, median(all.map((one) => one[name]))]),
    ),
  );
}

async function printCrowd(browser, folder, title, model) {
  const { project, site } = await writeProject(folder, model);
  const servers = [await serve(site), await editor.serve(project)];
  const probes = [];
  try {
    for (const search of ["?plinth", ""])
      probes.push(await open(browser, plainThree, servers[0].url + search));
    probes.push(await open(browser, editor, servers[1].url));
    await probes[2].page.evaluate(async () => {
      window.actions.lookAt([0, 14, 22]);
      await window.plinth.run("simulate.start");
    });
    const [game, plain, simulated] = await measureAll(probes);
    console.log(`\n| ${COUNT} ${title} | Plinth | Plain three.js | Ratio | Target |\n|---|---|---|---|---|`);
    for (const [name, { cost }] of [
      ["A game's frame", game],
      ["A frame of Simulate", simulated],
    ]) {
      const ratio = cost / plain.cost;
      printRow(
        name,
        `${cost.toFixed(1)} ms`,
        `${plain.cost.toFixed(1)} ms`,
        ratio.toFixed(2),
        `${MOST_RATIO}: ${verdict(ratio <= MOST_RATIO)}`,
      );
    }
    const isWhole = game.triangles >= plain.triangles;
    printRow("Draw calls in a game's frame", Math.round(game.calls), Math.round(plain.calls), "", "");
    printRow(
      "Triangles in it",
      Math.round(game.triangles),
      Math.round(plain.triangles),
      "",
      `no fewer: ${verdict(isWhole)}`,
    );
    return isWhole && Math.max(game.cost, simulated.cost) / plain.cost <= MOST_RATIO;
  } finally {
    await Promise.all([...probes.map((probe) => probe.close()), ...servers.map((server) => server.stop())]);
  }
}

/** Prints what a frame of animated characters costs, and gives whether the target is met. */
export async function printCharactersCost(browser, folder) {
  const knight = join(process.env.PLINTH_CORPUS ?? "", "characters/knight/Knight.glb");
  const met = [await printCrowd(browser, folder, "characters of one mesh", await walkerModel())];
  if (existsSync(knight)) met.push(await printCrowd(browser, folder, "Knights", readFileSync(knight)));
  return met.every(Boolean);
}
