import type { Editor, SceneTab } from "../../editor/index.ts";
import { describeNodes, type SceneNode } from "../../scene/index.ts";
import { STEP } from "../../simulation/index.ts";
import { keepPlaces, placesOf } from "./keep.ts";
import type { Run } from "./run.ts";
import { runner } from "./runner.ts";

const LONGEST_SECONDS = 30;
/** Settling is shown, but this many times faster than it would really fall. */
const PACE = 4;
const MOST_STEPS_A_FRAME = 120;
/** Nobody waits for a node that is this far below the whole level. It is deep, as an origin may be far from its geometry. */
const LOST_METRES = 25;

function isOver({ lastFrame, tab }: Run, lostBelow: number): boolean {
  if (!lastFrame) return false;
  const { isAtRest, steps, moved } = lastFrame;
  const isLost = (id: string): boolean => (tab.scene.node(id)?.worldCoordinate(1) ?? 0) < lostBelow;
  return isAtRest || steps * STEP >= LONGEST_SECONDS || (moved.length > 0 && moved.every(isLost));
}

async function letFall(editor: Editor, run: Run, lostBelow: number): Promise<void> {
  let last = performance.now();
  do {
    await editor.host.worlds?.nextFrame();
    const due = Math.ceil((((performance.now() - last) / 1000) * PACE) / STEP);
    last = performance.now();
    if (!run.isEnded) await editor.service(runner).advance(run, { steps: Math.min(due, MOST_STEPS_A_FRAME) });
  } while (!run.isEnded && !isOver(run, lostBelow));
}

/** Drops nodes, and keeps where they land as one undo step. */
export async function settleNodes(editor: Editor, tab: SceneTab, nodes: readonly SceneNode[]): Promise<void> {
  const running = editor.service(runner);
  const metre = tab.scene.is2d ? 100 : 1;
  const floor = Math.min(tab.scene.spatial.looseBounds.min.y, 0) - metre;
  const run = await running.start(
    tab,
    { kind: "settle", loose: nodes.map(({ id }) => id) },
    { paused: true },
  );
  await letFall(editor, run, floor - LOST_METRES * metre);
  if (run.isEnded) return;
  // What has fallen out of the level stays where it was, or it would be lost.
  const fallen = run.lastFrame?.isAtRest ? [] : nodes.filter((node) => node.worldCoordinate(1) < floor);
  const places = placesOf(
    tab,
    nodes.filter((node) => !fallen.includes(node)),
  );
  running.stop();
  keepPlaces(tab, places, "Settle");
  if (fallen.length > 0)
    editor.log.warn(`${describeNodes(fallen)} had nothing to land on, and stayed in place.`);
}
