import { orbitEye } from "./boxes.mjs";
import { editor } from "./contestants.mjs";
import { median, open } from "./measure.mjs";

const ROUNDS = 5;
const FRAMES_PER_ROUND = 60;

const STATES = {
  closed: { title: "Closed", commands: [["panel.hide", { id: "profiler" }]] },
  open: {
    title: "Open",
    commands: [
      ["profiler.overdraw", { on: false }],
      ["panel.show", { id: "profiler" }],
    ],
  },
  heat: { title: "Open, with the heat map", commands: [["profiler.overdraw", { on: true }]] },
};

async function orbit(eyes) {
  for (const eye of eyes) {
    window.actions.lookAt(eye);
    await window.actions.idle();
  }
}

async function frameCost({ page, cpu }, { commands }, eyes) {
  for (const command of commands) await page.evaluate((given) => window.plinth.run(...given), command);
  await page
    .locator(".profiler")
    .waitFor({ state: commands[0][0] === "panel.hide" ? "detached" : "visible" });
  await page.evaluate(orbit, eyes.slice(0, 10));
  const before = await cpu();
  await page.evaluate(orbit, eyes);
  return ((await cpu()) - before) / eyes.length;
}

/** Prints what an orbit frame costs in each state. They take turns in one page, as a machine's speed drifts. */
export async function printProfilerCost(browser, folder, scene) {
  const eyes = Array.from({ length: FRAMES_PER_ROUND }, (_, step) => orbitEye(scene.width, step));
  const server = await editor.serve(folder);
  const rounds = [];
  try {
    const probe = await open(browser, editor, server.url);
    // The first scan for problems would otherwise fall into some rounds and not others.
    await probe.page.evaluate(() => window.plinth.run("problems.list"));
    for (let round = 0; round <= ROUNDS; round++) {
      const costs = {};
      for (const [name, state] of Object.entries(STATES)) costs[name] = await frameCost(probe, state, eyes);
      if (round > 0) rounds.push(costs);
    }
    await probe.close();
  } finally {
    await server.stop();
  }
  console.log(
    `\n| The Profiler, ${scene.boxes.length.toLocaleString("en")} boxes | Orbit frame | Of closed | Range |`,
  );
  console.log("|---|---|---|---|");
  for (const [name, { title }] of Object.entries(STATES)) {
    const ratios = rounds.map((costs) => costs[name] / costs.closed);
    const [ratio, least, most] = [median(ratios), Math.min(...ratios), Math.max(...ratios)].map((one) =>
      one.toFixed(2),
    );
    const compared = name === "closed" ? " | " : `${ratio}× | ${least} to ${most}`;
    console.log(`| ${title} | ${median(rounds.map((costs) => costs[name])).toFixed(1)} ms | ${compared} |`);
  }
}
