import { copyFileSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { blockoutScene } from "./blockout.mjs";
import { sceneText } from "./boxes.mjs";
import { editor, plainThree } from "./contestants.mjs";
import { actionsOn, costsOf, measure, open, pointed, withholdRedraws } from "./measure.mjs";
import { milliseconds, printRow, verdict } from "./tables.mjs";

const MESHES = 10_000;
/** How many times less CPU than plain three.js an orbit frame must take. */
const CHEAPER = 3;
/** How many times more a drag may cost among the other meshes than alone. */
const MOST_DEARER = 1.5;

async function printFrameCost(browser, folder, scene) {
  writeFileSync(join(folder, "main.scene.json"), scene.text);
  const { orbit, drag } = actionsOn(scene);
  const both = await measure(browser, [editor, plainThree], folder, scene, { orbit, drag });
  const [ours, plain] = both;
  const timed = (name) => {
    const ratio = plain.costs[name] / ours.costs[name];
    const compared = ratio >= 1 ? `${ratio.toFixed(1)}× cheaper` : `${(1 / ratio).toFixed(1)}× dearer`;
    return [...both.map(({ costs }) => milliseconds(costs[name])), compared];
  };
  const isCheap = plain.costs.orbit / ours.costs.orbit >= CHEAPER;
  const isWhole = ours.frame.triangles >= plain.frame.triangles;
  const megabytes = both.map(({ memory }) => `${(memory / 1e6).toFixed(1)} MB`);
  console.log(
    `\n| ${MESHES.toLocaleString("en")} distinct meshes | Plinth | Plain three.js | Ratio | Target |`,
  );
  console.log("|---|---|---|---|---|");
  printRow("Load the page and open", ...timed("open"), "");
  printRow("Orbit frame", ...timed("orbit"), `${CHEAPER}×: ${verdict(isCheap)}`);
  printRow("Drag a tenth of the meshes", ...timed("drag"), "");
  printRow("Memory", ...megabytes, `${(ours.memory / plain.memory).toFixed(2)} of it`, "");
  printRow("Draw calls in a frame", ...both.map(({ frame }) => frame.calls), "", "");
  printRow(
    "Triangles in a frame",
    ...both.map(({ frame }) => frame.triangles),
    "",
    `no fewer: ${verdict(isWhole)}`,
  );
  return isCheap && isWhole;
}

/** The commands that put the gizmo on each thing that is dragged, and the node and key that the drag must change. */
function dragsOf({ id }) {
  const cutter = {
    id: "cutter",
    parent: id,
    position: [0, 0.2, 0],
    components: { Shape: { size: [0.2, 0.3, 3], operation: "subtract" } },
  };
  return {
    vertex: {
      changes: [id, "components"],
      commands: [
        ["selection.set", { ids: [id] }],
        ["mode.blockout"],
        ["mesh.select", { id, kind: "vertex", items: [0] }],
      ],
    },
    cutter: {
      changes: [cutter.id, "position"],
      adds: [cutter],
      commands: [["mode.blockout"], ["selection.set", { ids: [cutter.id] }]],
    },
  };
}

async function takeHold([commands, centre]) {
  const { plinth } = window;
  plinth.view.lookAt([centre[0] + 1, centre[1] + 3, centre[2] + 6], centre);
  for (const command of commands) await plinth.run(...command);
  // The first scan for problems would otherwise fall into some rounds and not others.
  await plinth.run("problems.list");
  await plinth.idle();
  return plinth.view.handles().find(({ id }) => id === "move.x");
}

/** Goes to and fro by more than a step of the grid, so that every move is an edit. */
function dragging(grips, changes) {
  return async (page) => {
    const grip = grips.get(page);
    const moveTo = (step) => page.mouse.move(grip.x + (step % 2 ? 30 : -30), grip.y);
    const records = [];
    for (const step of [0, 1]) {
      await moveTo(step);
      await page.evaluate(() => window.actions.idle());
      records.push(await page.evaluate(([id, key]) => JSON.stringify(window.plinth.node(id)[key]), changes));
    }
    if (records[0] === records[1]) throw new Error(`The drag does not change ${changes.join(".")}.`);
    return pointed(page, moveTo);
  };
}

/** Each scene is a project of its own, or a page would follow the other's file. */
function serveNodes(folder, nodes) {
  const project = mkdtempSync(join(folder, ".drag-"));
  copyFileSync(join(folder, "plinth.json"), join(project, "plinth.json"));
  writeFileSync(join(project, "main.scene.json"), sceneText(nodes));
  return editor.serve(project);
}

/** The cost of a step in each list of nodes, with the redraw and then without. */
async function dragCosts(browser, folder, nodeLists, { commands, changes, adds = [] }, centre) {
  const servers = await Promise.all(nodeLists.map((nodes) => serveNodes(folder, [...nodes, ...adds])));
  const probes = [];
  const grips = new Map();
  try {
    for (const { url } of servers) {
      probes.push(await open(browser, editor, url));
      const { page } = probes.at(-1);
      const grip = await page.evaluate(takeHold, [commands, centre]);
      await page.mouse.move(grip.x, grip.y);
      await page.mouse.down();
      grips.set(page, grip);
    }
    const withRedraw = await costsOf(probes, dragging(grips, changes));
    for (const { page } of probes) await page.evaluate(withholdRedraws);
    return { withRedraw, withoutRedraw: await costsOf(probes, dragging(grips, changes)) };
  } finally {
    await Promise.all([...probes.map((probe) => probe.close()), ...servers.map((server) => server.stop())]);
  }
}

async function printDragCosts(browser, folder, { nodes, boxes }) {
  const { id, centre } = boxes[MESHES / 2 + 55];
  const node = nodes.find((candidate) => candidate.id === id);
  const alone = [nodes.find((candidate) => candidate.id === node.parent), node];
  let met = true;
  console.log(
    `\n| A step of a drag | Among ${MESHES.toLocaleString("en")} meshes | Alone | Ratio | Target |`,
  );
  console.log("|---|---|---|---|---|");
  for (const [name, drag] of Object.entries(dragsOf(node))) {
    const { withRedraw, withoutRedraw } = await dragCosts(browser, folder, [nodes, alone], drag, centre);
    const cells = ([among, single]) => [
      milliseconds(among),
      milliseconds(single),
      `${(among / single).toFixed(2)}×`,
    ];
    const isAlike = withoutRedraw[0] / withoutRedraw[1] <= MOST_DEARER;
    printRow(`One ${name}`, ...cells(withoutRedraw), `${MOST_DEARER}×: ${verdict(isAlike)}`);
    printRow(`One ${name}, with the redraw`, ...cells(withRedraw), "");
    met &&= isAlike;
  }
  return met;
}

/** Prints what a level of edited meshes costs to draw and to edit, and gives whether the targets are met. */
export async function printBlockoutCost(browser, folder) {
  const scene = blockoutScene(MESHES);
  const isCheap = await printFrameCost(browser, folder, scene);
  return (await printDragCosts(browser, folder, scene)) && isCheap;
}
