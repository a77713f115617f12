import { orbitEye } from "./boxes.mjs";
import { openProbedPage } from "./probe.mjs";

const OPENINGS = 3;
const WARM_UP = 5;
const REPEATS = 20;

function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

async function open(browser, contestant, url) {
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

/** The mean CPU time of a step, so that garbage collection counts wherever it falls. */
async function costOf(probe, runSteps) {
  await runSteps(0, WARM_UP);
  const before = await probe.cpu();
  await runSteps(WARM_UP, WARM_UP + REPEATS);
  return ((await probe.cpu()) - before) / REPEATS;
}

/** Calls an action once for each step, each time waiting until its redraw and panels are done. */
function scripted(probe, action, argumentsFor) {
  const runInPage = async ([name, calls]) => {
    for (const call of calls) {
      await window.actions[name](...call);
      await window.actions.idle();
    }
  };
  return costOf(probe, (from, to) => {
    const calls = Array.from({ length: to - from }, (_, index) => argumentsFor(from + index));
    return probe.page.evaluate(runInPage, [action, calls]);
  });
}

/** The same for steps made of real pointer events. */
function pointed(probe, step) {
  return costOf(probe, async (from, to) => {
    for (let index = from; index < to; index++) {
      await step(index);
      await probe.page.evaluate(() => window.actions.idle());
    }
  });
}

async function countFrame(page, eye) {
  return page.evaluate(async (from) => {
    Object.assign(window.drawn, { calls: 0, triangles: 0 });
    window.actions.lookAt(from);
    await window.actions.idle();
    return { ...window.drawn };
  }, eye);
}

async function measureActions(probe, { boxes, width }) {
  const { page } = probe;
  const boxAt = (step) => boxes[(step * 7919) % boxes.length];
  const newBox = (step) => ({
    position: [step, 5, 0],
    components: { Shape: { size: [1, 1, 1], material: { res: "material0" } } },
  });
  const costs = {};
  costs.orbit = await scripted(probe, "lookAt", (step) => [orbitEye(width, step)]);
  const frame = await countFrame(page, orbitEye(width, WARM_UP + REPEATS - 0.9));
  costs.select = await scripted(probe, "select", (step) => [boxAt(step).id]);
  costs.move = await scripted(probe, "move", (step) => [boxAt(WARM_UP + REPEATS - 1).id, [step, 1, 0]]);
  costs.add = await scripted(probe, "add", (step) => [newBox(step)]);
  costs.undo = await scripted(probe, "undo", () => []);

  const centres = Array.from({ length: WARM_UP + REPEATS }, (_, step) => boxAt(step + 100).centre);
  const targets = await page.evaluate(
    (points) => points.map((point) => window.actions.toScreen(point)),
    centres,
  );
  costs.click = await pointed(probe, (step) => page.mouse.click(targets[step].x, targets[step].y));

  const tenth = boxes.slice(0, boxes.length / 10).map(({ id }) => id);
  const grip = await page.evaluate((ids) => window.actions.holdForDrag(ids), tenth);
  await page.mouse.move(grip.x, grip.y);
  await page.mouse.down();
  costs.drag = await pointed(probe, (step) => page.mouse.move(grip.x + 2 * (step + 1), grip.y));
  await page.mouse.up();
  return { costs, frame };
}

/** Everything that is measured of one contestant on one scene. */
export async function measure(browser, contestant, folder, scene) {
  const server = await contestant.serve(folder, orbitEye(scene.width, 0));
  try {
    const openings = [];
    let probe;
    for (let round = 0; round < OPENINGS; round++) {
      await probe?.close();
      probe = await open(browser, contestant, server.url);
      openings.push(await probe.cpu());
    }
    const memory = await probe.memory();
    const { costs, frame } = await measureActions(probe, scene);
    const workers = await probe.workers();
    await probe.close();
    return { costs: { open: median(openings), ...costs }, memory, frame, workers };
  } finally {
    await server.stop();
  }
}
