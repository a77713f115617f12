import { Cell } from "../../plugin/index.ts";
import type { Scene, SceneNode } from "../../scene/index.ts";

/** The effects that play in a scene that is not running, and how far they have got. */
export interface Rehearsal {
  readonly nodes: ReadonlySet<SceneNode>;
  readonly time: number;
  /** Of one node, only the tracks at these places are drawn. */
  readonly solo?: { readonly node: SceneNode; readonly tracks: ReadonlySet<number> } | undefined;
}

const rehearsals = new WeakMap<Scene, Cell<Rehearsal | undefined>>();

/** The editor sets it, and every view of the scene follows. */
export function rehearsalOf(scene: Scene): Cell<Rehearsal | undefined> {
  const cell = rehearsals.get(scene) ?? new Cell<Rehearsal | undefined>(undefined);
  rehearsals.set(scene, cell);
  return cell;
}
