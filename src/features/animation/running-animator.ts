import { own, type ResourceRecord, type ResourceReference } from "../../document/index.ts";
import { UserError } from "../../plugin/index.ts";
import type { SceneNode } from "../../scene/index.ts";
import {
  type AnimatorControls,
  BLACKBOARDS,
  type PlayOptions,
  type Simulation,
} from "../../simulation/index.ts";
import { keysOf } from "../blackboards/schema.ts";
import { RunningBoard } from "../blackboards/step.ts";
import { AnimationGraph, Animator, type AnimatorValues, animatorOf, blackboardOf } from "./animator.ts";
import type { ClipEvent } from "./clip.ts";
import { Motion, Motions } from "./motions.ts";
import { clipNamesOf, findClip, type PlayableClip } from "./playable-clips.ts";
import { Poser, type PoseWriter } from "./poser.ts";
import { StateMachine } from "./state-machine.ts";
import { machineOf } from "./states.ts";

/** The topic under which a running world tells of a graph's new state, as `{node, state, transition}`. */
export const STATE_TOPIC = "animation state";
const ENDED_SIGNAL = "animationEnded";
const USUAL_FADE = 0.2;

/** The Animator of one node in a running world. */
export class RunningAnimator implements AnimatorControls {
  readonly poser: Poser;
  private readonly motions = new Motions();
  private readonly board: RunningBoard;
  private readonly machine: StateMachine;
  private readonly clips = new Map<string, PlayableClip>();
  private stored: unknown;
  private values: AnimatorValues;
  /** Set while a script's clip, or its `stop`, has the place of the graph or of autoplay. */
  private isTakenOver = false;
  private hasBegun = false;

  constructor(
    private readonly simulation: Simulation,
    private readonly node: SceneNode,
  ) {
    this.values = animatorOf(node);
    this.poser = new Poser(simulation.scene, node);
    const source = (): ResourceReference | null | undefined => this.graph && blackboardOf(this.graph);
    this.board = new RunningBoard(
      () => {
        const reference = source();
        return reference === null ? {} : reference && keysOf(simulation.scene.resources.get(reference));
      },
      () => simulation.abilities.find(BLACKBOARDS)?.open(source() ?? null) as RunningBoard | undefined,
    );
    this.machine = new StateMachine(this.motions, this.board, (name) => this.clipNamed(name));
  }

  get clipNames(): string[] {
    return clipNamesOf(this.simulation.scene, this.node);
  }

  get playing(): string | undefined {
    return this.motions.current?.name;
  }

  get time(): number {
    const { current } = this.motions;
    return current ? current.share * current.duration : 0;
  }

  get hasEnded(): boolean {
    return this.motions.current?.hasEnded ?? true;
  }

  get blackboard(): RunningBoard | undefined {
    return this.settings.graph ? this.board : undefined;
  }

  play(name: string, { loop = false, speed = 1, fade = USUAL_FADE }: PlayOptions = {}): void {
    if (!this.clipNames.includes(name)) {
      const known = this.clipNames.slice(0, 12).join(", ") || "none";
      throw new UserError(`"${this.node.label}" has no clip "${name}". It has ${known}.`);
    }
    if (![speed, fade].every(Number.isFinite))
      throw new UserError("A clip's speed and fade must be numbers.");
    const { current } = this.motions;
    this.isTakenOver = true;
    // A script may ask for its loop at every frame.
    if (loop && current?.name === name && current.loop && current.speed === speed) return;
    const motion = this.motionOf(name, loop, speed);
    if (current?.name === name && !loop && Math.sign(speed) !== Math.sign(current.speed)) {
      // A door that is half open closes from there.
      motion.phase = current.share;
      this.motions.start(motion, 0);
    } else this.motions.start(motion, this.hasBegun ? fade : 0);
  }

  stop({ fade = USUAL_FADE } = {}): void {
    this.isTakenOver = !this.settings.graph;
    if (this.isTakenOver) this.motions.start(undefined, fade);
    else this.machine.resume(fade);
  }

  /** Asks for its files. Each that arrives may name more. */
  load(): void {
    const { resources } = this.simulation.scene;
    for (const reference of Object.values(this.settings.clips)) if (reference) resources.stateOf(reference);
    this.board.keys();
  }

  /** Call this when a resource or a model has changed. */
  forgetClips(): void {
    this.clips.clear();
    this.poser.rebind();
  }

  advance(seconds: number, write: PoseWriter): void {
    const { motions, simulation, node } = this;
    this.choose();
    const [before, hadEnded] = [motions.current, motions.current?.hasEnded];
    motions.advance(seconds, this.settings.speed, this.hear);
    this.hasBegun = true;
    motions.pose(this.poser);
    this.poser.finish(write);
    if (!before?.hasEnded || hadEnded) return;
    simulation.emit(ENDED_SIGNAL, before.name, node);
    if (this.isTakenOver && this.settings.graph) this.stop();
  }

  private readonly hear = ({ signal, value }: ClipEvent): void =>
    this.simulation.emit(signal, value, this.node);

  private get settings(): AnimatorValues {
    const stored = own(this.node.record.components, Animator.name);
    if (stored !== this.stored) {
      const before = this.values;
      [this.stored, this.values] = [stored, animatorOf(this.node)];
      if (before.clips !== this.values.clips) this.clips.clear();
    }
    return this.values;
  }

  private get graph(): ResourceRecord | undefined {
    const { graph } = this.settings;
    const record = graph ? this.simulation.scene.resources.get(graph) : undefined;
    return record?.type === AnimationGraph.name ? record : undefined;
  }

  private choose(): void {
    if (this.isTakenOver) return;
    if (this.settings.graph) this.followGraph();
    else this.followAutoplay();
  }

  private followGraph(): void {
    const { graph } = this;
    const taken = graph && this.board.keys() && this.machine.decide(machineOf(graph));
    if (taken)
      this.simulation.tell(STATE_TOPIC, { node: this.node.id, state: taken.to, transition: taken.id });
  }

  private followAutoplay(): void {
    const { autoplay, loop } = this.settings;
    const { current } = this.motions;
    if (current ? current.name === autoplay && current.loop === loop : autoplay === "") return;
    const motion = autoplay === "" ? undefined : this.motionOf(autoplay, loop, 1);
    this.motions.start(motion, this.hasBegun ? USUAL_FADE : 0);
  }

  private motionOf(name: string, loop: boolean, speed: number): Motion {
    return new Motion(name, () => ({ clips: [this.clipNamed(name)], weights: [1] }), loop, speed);
  }

  private clipNamed(name: string): PlayableClip | undefined {
    const clip = this.clips.get(name) ?? findClip(this.simulation.scene, this.node, name, this.settings);
    if (clip) this.clips.set(name, clip);
    return clip;
  }
}
