import type { Dispose } from "../plugin/index.ts";
import type { SceneNode } from "../scene/index.ts";
import type { GameNode } from "./game-node.ts";
import { toVector } from "./live-vector.ts";
import type { SpawnOptions, World } from "./script.ts";
import { BLACKBOARDS, EFFECTS } from "./script-abilities.ts";
import type { ScriptClock } from "./script-clock.ts";
import type { Simulation } from "./simulation.ts";
import type { NewNode } from "./systems.ts";

/** What a script's world needs of whoever runs the script. */
export interface ScriptOwner {
  readonly node: GameNode;
  readonly clock: ScriptClock;
  listen(signal: string, listener: (value: never, sender: GameNode) => void): Dispose;
  emit(signal: string, value: unknown): void;
}

function placeOf({ position, rotation, parent }: SpawnOptions = {}): NewNode {
  return {
    ...(position && { position: toVector(position, "position").toArray() }),
    ...(rotation && { rotation: toVector(rotation, "rotation").toArray() }),
    ...(parent && { parent: parent.id }),
  };
}

export function spawnEffect(
  simulation: Simulation,
  ...[effect, options]: Parameters<World["spawnEffect"]>
): GameNode {
  return simulation.gameNode(simulation.abilities.require(EFFECTS).spawn(effect, placeOf(options)));
}

export function worldFor(owner: ScriptOwner): World {
  const { node, clock } = owner;
  const { simulation } = node;
  const { scene } = simulation;
  const wrap = (nodes: Iterable<SceneNode>): GameNode[] =>
    Array.from(nodes, (one) => simulation.gameNode(one));
  const where = (test: (node: SceneNode) => boolean): SceneNode[] => [...scene.nodes.values()].filter(test);
  return {
    get time() {
      return simulation.time;
    },
    isEditing: simulation.options.kind === "edit",
    isPlaying: simulation.options.kind === "play",
    input: simulation.input,
    find(idOrName) {
      const found = scene.node(idOrName) ?? simulation.named(idOrName);
      return found && simulation.gameNode(found);
    },
    inGroup: (group) => wrap(where(({ record }) => record.groups?.includes(group) === true)),
    withComponent: (component) =>
      wrap(scene.withComponent(typeof component === "string" ? component : component.name)),
    spawn(source, options) {
      const spawned = simulation.add({
        ...(typeof source === "string" ? { instance: { path: source } } : source),
        ...placeOf(options),
      });
      return simulation.whenLoaded(spawned).then(() => simulation.gameNode(spawned));
    },
    spawnEffect: (effect, options) => spawnEffect(simulation, effect, options),
    blackboard: (source) => simulation.abilities.require(BLACKBOARDS).open(source),
    use: (ability) => simulation.abilities.require(ability),
    data: (type, source) => simulation.data.read(type, source),
    after: (seconds, callback) => clock.timer(seconds, false, callback),
    every: (seconds, callback) => clock.timer(seconds, true, callback),
    on: (signal, listener) => owner.listen(signal, listener),
    emit: (signal, value) => owner.emit(signal, value),
    tween: (path, to, options) => clock.tween(options?.node ?? node, path, to, options ?? {}),
    random: () => simulation.random(),
    changeScene: (path) => simulation.changeScene(path),
  };
}
