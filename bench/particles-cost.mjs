import { copyFileSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { editor, plainThree } from "./contestants.mjs";
import { FOUNTAIN } from "./fountain.mjs";
import { median, open } from "./measure.mjs";
import { printRow, verdict } from "./tables.mjs";

/** Of what they add to a plain loop's frame. */
const MOST_SHARE = 1 / 5;
const [ROUNDS, FRAMES] = [9, 30];

function writeProject(folder) {
  const { count, lifetime, speed, spread, gravity, drag, size } = FOUNTAIN;
  const track = {
    clips: [{ start: 0, length: lifetime, rate: count / lifetime }],
    lifetime: [lifetime, lifetime],
    speed,
    size: [size, size],
    emitter: { type: "point", spread },
    gravity: [0, gravity, 0],
    drag,
  };
  const resources = [
    { id: "fountain", type: "ParticleEffect", duration: lifetime, prewarm: true, tracks: [track] },
  ];
  const nodes = [
    { id: "with", components: { Particles: { effect: { res: "fountain" } } } },
    { id: "without" },
  ];
  const project = mkdtempSync(join(folder, ".particles-"));
  copyFileSync(join(folder, "plinth.json"), join(project, "plinth.json"));
  writeFileSync(join(project, "main.scene.json"), JSON.stringify({ plinth: 1, nodes, resources }));
  return project;
}

/** Runs in the page. The camera moves, so that a frame with no particles is drawn too. */
async function drawFrames(count) {
  let fewest = Infinity;
  for (let frame = 0; frame < count; frame++) {
    window.drawn.instances = [];
    window.actions.lookAt([8 * Math.sin(frame / 50), 4, 8 * Math.cos(frame / 50)]);
    await window.actions.idle();
    fewest = Math.min(fewest, Math.max(0, ...window.drawn.instances));
  }
  return fewest;
}

/** Runs in the page. In the editor, an effect plays while it is selected. */
async function showParticles(isShown) {
  const { actions } = window;
  await (actions.showParticles
    ? actions.showParticles(isShown)
    : actions.select(isShown ? "with" : "without"));
  await actions.idle();
}

async function frameCost(probe, isShown) {
  await probe.page.evaluate(showParticles, isShown);
  await probe.page.evaluate(drawFrames, 3);
  const before = await probe.cpu();
  const drawn = await probe.page.evaluate(drawFrames, FRAMES);
  return { cost: ((await probe.cpu()) - before) / FRAMES, drawn };
}

/** The pages take turns, with the particles and without. The first round is not counted. */
async function measureBoth(probes) {
  const rounds = probes.map(() => []);
  for (let round = 0; round <= ROUNDS; round++)
    for (const [index, probe] of probes.entries()) {
      const [shown, bare] = [await frameCost(probe, true), await frameCost(probe, false)];
      if (round > 0) rounds[index].push({ ...shown, bare: bare.cost, added: shown.cost - bare.cost });
    }
  return rounds.map((all) => ({
    ...Object.fromEntries(
      ["cost", "bare", "added"].map((name) => [name, median(all.map((one) => one[name]))]),
    ),
    drawn: Math.min(...all.map(({ drawn }) => drawn)),
  }));
}

/** Prints what 100,000 particles add to a frame, and gives whether the target is met. */
export async function printParticlesCost(browser, folder) {
  const project = writeProject(folder);
  const servers = [await editor.serve(project), await plainThree.serve(project, [], "plain-particles.mjs")];
  const probes = [];
  try {
    for (const [index, contestant] of [editor, plainThree].entries())
      probes.push(await open(browser, contestant, servers[index].url));
    const [ours, plain] = await measureBoth(probes);
    const both = (name) => [ours, plain].map((one) => `${one[name].toFixed(2)} ms`);
    const share = ours.added / plain.added;
    // A birth that falls on the very instant may be on either side of it.
    const isEnough = ours.drawn >= FOUNTAIN.count - 1;
    console.log("\n| 100,000 particles | Plinth | Plain three.js | Ratio | Target |\n|---|---|---|---|---|");
    printRow("A frame with them", ...both("cost"), "", "");
    printRow("A frame without", ...both("bare"), "", "");
    printRow(
      "What they add",
      ...both("added"),
      `${share.toFixed(2)} of it`,
      `${MOST_SHARE}: ${verdict(share <= MOST_SHARE)}`,
    );
    printRow(
      "The fewest drawn in a frame",
      ...[ours, plain].map(({ drawn }) => drawn.toLocaleString("en")),
      "",
      `all: ${verdict(isEnough)}`,
    );
    return isEnough && share <= MOST_SHARE;
  } finally {
    await Promise.all([...probes.map((probe) => probe.close()), ...servers.map((server) => server.stop())]);
  }
}
