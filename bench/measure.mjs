import { orbitEye } from "./boxes.mjs";
import { openProbedPage } from "./probe.mjs";

const OPENINGS = 5;
const ROUNDS = 5;
const STEPS_PER_ROUND = 8;
/** One more round goes first, and is not counted. */
export const STEPS = (ROUNDS + 1) * STEPS_PER_ROUND;

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export async function open(browser, contestant, url) {
  const probe = await openProbedPage(browser, contestant.viewport);
  probe.page.on("pageerror", (error) => {
    throw error;
  });
  await probe.page.goto(url);
  await probe.page.waitForFunction(contestant.ready, undefined, { polling: 100 });
  await probe.page.evaluate(contestant.install);
  await probe.page.evaluate(() => window.actions.idle());
  return probe;
}

/** Runs in the page. From here on the view's frames never come, while the browser still paints the panels. */
export function withholdRedraws() {
  const nextFrame = window.requestAnimationFrame.bind(window);
  window.requestAnimationFrame = () => 0;
  window.actions.idle = () => new Promise(nextFrame);
}

// An action gets a page ready, and gives a function that runs some of its steps. Each step waits until its
// redraw and its panels are done.

export function scripted(name, argumentsFor) {
  const runInPage = async ([action, calls]) => {
    for (const call of calls) {
      await window.actions[action](...call);
      await window.actions.idle();
    }
  };
  return (page) => (steps) => page.evaluate(runInPage, [name, steps.map(argumentsFor)]);
}

/** For steps that are made of real pointer events. */
export function pointed(page, step) {
  return async (steps) => {
    for (const index of steps) {
      await step(index);
      await page.evaluate(() => window.actions.idle());
    }
  };
}

export function actionsOn({ boxes, width }) {
  // Far apart, so that each selection makes the Hierarchy unfold another group and jump to it.
  const boxAt = (step) => boxes[(step * 7919) % boxes.length];
  const shape = { size: [1, 1, 1], material: { res: "material0" } };
  return {
    orbit: scripted("lookAt", (step) => [orbitEye(width, step)]),
    select: scripted("select", (step) => [boxAt(step).id]),
    move: scripted("move", (step) => [boxAt(STEPS - 1).id, [step / 10, 1, 0]]),
    add: scripted("add", (step) => [{ position: [step, 5, 0], components: { Shape: shape } }]),
    undo: scripted("undo", () => []),
    async click(page) {
      const centres = Array.from({ length: STEPS }, (_, step) => boxAt(step + 100).centre);
      const targets = await page.evaluate(
        (points) => points.map((point) => window.actions.toScreen(point)),
        centres,
      );
      return pointed(page, (step) => page.mouse.click(targets[step].x, targets[step].y));
    },
    async drag(page) {
      const tenth = boxes.slice(0, boxes.length / 10).map(({ id }) => id);
      const grip = await page.evaluate((ids) => window.actions.holdForDrag(ids), tenth);
      await page.mouse.move(grip.x, grip.y);
      await page.mouse.down();
      return pointed(page, (step) => page.mouse.move(grip.x + 4 + step, grip.y));
    },
  };
}

/** The mean CPU time of a step in each page, garbage collection included. They take turns, as a machine's speed drifts. */
export async function costsOf(probes, action) {
  const runners = [];
  for (const { page } of probes) runners.push(await action(page));
  const totals = probes.map(() => 0);
  for (let round = 0; round <= ROUNDS; round++) {
    const steps = Array.from({ length: STEPS_PER_ROUND }, (_, step) => round * STEPS_PER_ROUND + step);
    for (const [index, probe] of probes.entries()) {
      const before = await probe.cpu();
      await runners[index](steps);
      if (round > 0) totals[index] += (await probe.cpu()) - before;
    }
  }
  return totals.map((total) => total / (ROUNDS * STEPS_PER_ROUND));
}

/** The second of two frames, so that it shows what an orbit draws and not a shadow map that is then kept. */
function countFrame(page, eye) {
  return page.evaluate(async (from) => {
    for (const nudge of [0, 0.01]) {
      Object.assign(window.drawn, { calls: 0, triangles: 0 });
      window.actions.lookAt(from.map((metres) => metres + nudge));
      await window.actions.idle();
    }
    return { ...window.drawn };
  }, eye);
}

/** Measures the contestants side by side on one scene, and gives a result for each. */
export async function measure(browser, contestants, folder, scene, actions = actionsOn(scene)) {
  const eye = orbitEye(scene.width, 0);
  const servers = await Promise.all(contestants.map((contestant) => contestant.serve(folder, eye)));
  const probes = [];
  try {
    const openings = contestants.map(() => []);
    for (let round = 0; round < OPENINGS; round++) {
      for (const [index, contestant] of contestants.entries()) {
        await probes[index]?.close();
        probes[index] = await open(browser, contestant, servers[index].url);
        openings[index].push(await probes[index].cpu());
      }
    }
    const results = [];
    for (const [index, probe] of probes.entries()) {
      const memory = await probe.memory();
      results.push({
        costs: { open: median(openings[index]) },
        memory,
        frame: await countFrame(probe.page, eye),
      });
    }
    for (const [name, action] of Object.entries(actions)) {
      for (const [index, cost] of (await costsOf(probes, action)).entries())
        results[index].costs[name] = cost;
    }
    for (const [index, probe] of probes.entries()) results[index].workers = await probe.workers();
    return results;
  } finally {
    await Promise.all([...probes.map((probe) => probe.close()), ...servers.map((server) => server.stop())]);
  }
}

/** Only the cost and the counts of an orbit frame, for each contestant. */
export async function measureOrbit(browser, contestants, folder, { width }) {
  const eye = orbitEye(width, 0);
  const servers = await Promise.all(contestants.map((contestant) => contestant.serve(folder, eye)));
  const probes = [];
  try {
    const frames = [];
    for (const [index, contestant] of contestants.entries()) {
      probes.push(await open(browser, contestant, servers[index].url));
      frames.push(await countFrame(probes[index].page, eye));
    }
    const costs = await costsOf(
      probes,
      scripted("lookAt", (step) => [orbitEye(width, step)]),
    );
    return costs.map((cost, index) => ({ cost, frame: frames[index] }));
  } finally {
    await Promise.all([...probes.map((probe) => probe.close()), ...servers.map((server) => server.stop())]);
  }
}
