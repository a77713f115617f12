import { definePlugin } from "../../plugin/index.ts";
import { isWithin, type SceneChange, type SceneNode } from "../../scene/index.ts";
import {
  ANIMATORS,
  type Animators,
  LiveValues,
  type Simulation,
  type System,
  systems,
} from "../../simulation/index.ts";
import { blackboardStep } from "../blackboards/step.ts";
import { Animator } from "./animator.ts";
import { RunningAnimator } from "./running-animator.ts";
import { animationSchema } from "./schema.ts";

class AnimationSystem implements System, Animators {
  private readonly nodes: ReadonlySet<SceneNode>;
  private readonly running = new Map<SceneNode, RunningAnimator>();
  /** A controller asks at every step. */
  private nearest = new WeakMap<SceneNode, SceneNode | undefined>();
  readonly dispose: () => void;

  constructor(private readonly simulation: Simulation) {
    this.nodes = simulation.scene.withComponent(Animator.name);
    this.dispose = simulation.scene.changed.subscribe((change) => simulation.isMoving || this.follow(change));
  }

  animatorOf(node: SceneNode): RunningAnimator | undefined {
    if (!this.nearest.has(node)) this.nearest.set(node, this.nodes.has(node) ? node : this.firstBelow(node));
    const holder = this.nearest.get(node);
    return holder && this.nodes.has(holder) ? this.runningOf(holder) : undefined;
  }

  load(): void {
    for (const node of this.nodes) this.runningOf(node).load();
  }

  frame(seconds: number): void {
    if (this.nodes.size === 0) return;
    const values = new LiveValues();
    this.simulation.flush();
    for (const node of this.nodes) this.runningOf(node).advance(seconds, values.set);
    this.simulation.show(values);
  }

  private firstBelow(node: SceneNode): SceneNode | undefined {
    for (const holder of this.nodes) if (isWithin(holder, node)) return holder;
    return undefined;
  }

  private runningOf(node: SceneNode): RunningAnimator {
    let animator = this.running.get(node);
    if (!animator) {
      animator = new RunningAnimator(this.simulation, node);
      this.running.set(node, animator);
      animator.load();
    }
    return animator;
  }

  private follow({ resources, regrouped }: SceneChange): void {
    if (regrouped.size > 0 || this.nodes.size !== this.running.size) this.nearest = new WeakMap();
    else if (resources.length === 0) return;
    for (const [node, animator] of this.running) {
      if (!this.nodes.has(node)) this.running.delete(node);
      else if (resources.length > 0 || (regrouped.size > 0 && animator.poser.isLacking))
        animator.forgetClips();
    }
  }
}

export const animationStep = definePlugin({
  id: "animation/step",
  requires: [animationSchema.id, blackboardStep.id],
  activate: (context) =>
    context.add(systems, {
      id: "animation",
      async start(simulation) {
        // Settling and editing leave every node where it was authored.
        if (simulation.options.kind === "settle" || simulation.options.kind === "edit") return undefined;
        const system = new AnimationSystem(simulation);
        simulation.abilities.offer(ANIMATORS, system);
        // A graph is loaded first, and names its blackboard.
        for (let round = 0; round < 2; round++) {
          system.load();
          await simulation.project.work.settled();
        }
        return system;
      },
    }),
});
