import type { Scene, SceneNode } from "../../scene/index.ts";
import type { ParticlesValues, Run } from "./effect.ts";
import type { Plan } from "./plan.ts";

export const NOT_STOPPED = -1;
const FROM_THE_START: readonly Run[] = [{ start: 0, stop: NOT_STOPPED }];

/** A node that was spawned has none until the running world has noted when it came. */
export function runsOf(scene: Scene, node: SceneNode, { runs, autoplay }: ParticlesValues): readonly Run[] {
  return runs.length === 0 && autoplay && scene.authoredRecord(node.id) ? FROM_THE_START : runs;
}

/** The scene's time at which a run's last particle is gone. */
export function endOf({ effect, length, longestLife }: Plan, { start, stop }: Run): number {
  if (stop === start) return start;
  return Math.min(effect.loop ? Infinity : start + length, stop < 0 ? Infinity : stop + longestLife);
}
