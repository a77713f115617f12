import type { AssetReference, ResourceReference } from "../../document/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import { type SceneNode, withDescendants } from "../../scene/index.ts";
import {
  EFFECTS,
  type Effects,
  type NewNode,
  type Simulation,
  type System,
  systems,
} from "../../simulation/index.ts";
import { Particles, type Run } from "./effect.ts";
import { particlesOf, planOfNode } from "./plan.ts";
import { endOf, NOT_STOPPED, runsOf } from "./runs.ts";
import { EFFECT_SUFFIX, particleSchema } from "./schema.ts";

/** Each is a draw call for each track. Past this, a node's oldest run is cut short. */
const MOST_RUNS = 8;
/** Stands for no runs, which would mean that the node is yet to play by itself. */
const SILENCE: Run = { start: 0, stop: 0 };

/** Starts and stops effects for scripts. It only notes times: the particles themselves are the views' work. */
class EffectSystem implements System, Effects {
  private readonly seen = new WeakSet<SceneNode>();
  private readonly passing = new Set<SceneNode>();
  private spawned = 0;

  constructor(private readonly simulation: Simulation) {}

  step(): void {
    const { simulation } = this;
    for (const node of [...simulation.scene.withComponent(Particles.name)]) this.welcome(node);
    for (const node of this.passing) {
      if (node.parent && this.liveRuns(node).length > 0) continue;
      this.passing.delete(node);
      simulation.free(node);
    }
  }

  play(root: SceneNode): void {
    for (const node of this.emittersIn(root)) {
      const runs = this.liveRuns(node);
      const loops = planOfNode(this.simulation.scene, node)?.effect.loop ?? true;
      if (!loops || runs.every(({ stop }) => stop >= 0)) this.write(node, [...runs, this.newRun()]);
    }
  }

  restart(root: SceneNode): void {
    for (const node of this.emittersIn(root)) this.write(node, [this.newRun()]);
  }

  stop(root: SceneNode, clear: boolean): void {
    const { time } = this.simulation;
    for (const node of this.emittersIn(root)) {
      const runs = clear ? [] : this.liveRuns(node).filter(({ start }) => start < time);
      const stopped = runs.map((run) => (run.stop < 0 ? { ...run, stop: time } : run));
      this.write(node, stopped.length > 0 ? stopped : [SILENCE]);
    }
  }

  isPlaying(root: SceneNode): boolean {
    return this.emittersIn(root).some((node) => this.liveRuns(node).length > 0);
  }

  spawn(source: string | ResourceReference, where: NewNode): SceneNode {
    const { simulation } = this;
    if (!source)
      throw new UserError("spawnEffect needs an effect: a path, or a field that has been given one.");
    const effect = typeof source === "string" ? this.fileReference(source) : source;
    const values = { effect, seed: ++this.spawned, runs: [this.newRun()] };
    const node = simulation.add({ name: "Effect", ...where, components: { [Particles.name]: values } });
    this.seen.add(node);
    this.passing.add(node);
    return node;
  }

  private fileReference(given: string): AssetReference {
    const path = this.simulation.project.pathOf(given);
    if (path.toLowerCase().endsWith(EFFECT_SUFFIX) && this.simulation.project.listing.value.has(path))
      return { path };
    throw new UserError(`There is no particle effect ${path}.`);
  }

  /** What was spawned plays from when it came, and not from the start of the scene. */
  private welcome(node: SceneNode): void {
    if (this.seen.has(node)) return;
    this.seen.add(node);
    const values = particlesOf(node);
    if (values.autoplay && runsOf(this.simulation.scene, node, values).length === 0)
      this.write(node, [this.newRun()]);
  }

  private emittersIn(root: SceneNode): SceneNode[] {
    const all = this.simulation.scene.withComponent(Particles.name);
    const found = withDescendants([root]).filter((node) => all.has(node));
    if (found.length === 0)
      throw new UserError(`"${root.label}" has no Particles, and nor has any node below it.`);
    for (const node of found) this.welcome(node);
    return found;
  }

  private liveRuns(node: SceneNode): Run[] {
    const { scene, time } = this.simulation;
    const values = particlesOf(node);
    const plan = planOfNode(scene, node);
    const isLoading = values.effect !== null && scene.resources.stateOf(values.effect).status === "loading";
    return runsOf(scene, node, values).filter((run) =>
      plan ? time < endOf(plan, run) : isLoading && run.stop < 0,
    );
  }

  private newRun(): Run {
    return { start: this.simulation.time, stop: NOT_STOPPED };
  }

  private write(node: SceneNode, runs: readonly Run[]): void {
    this.simulation.set(node, ["components", Particles.name, "runs"], runs.slice(-MOST_RUNS));
  }
}

export const particleStep = definePlugin({
  id: "particles/step",
  requires: [particleSchema.id],
  activate: (context) =>
    context.add(systems, {
      id: "particles",
      cosmetic: true,
      start(simulation) {
        const system = new EffectSystem(simulation);
        simulation.abilities.offer(EFFECTS, system);
        return system;
      },
    }),
});
