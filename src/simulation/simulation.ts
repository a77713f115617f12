import { MathUtils } from "three";
import type { Document, JsonObject } from "../document/index.ts";
import { Signal, UserError } from "../plugin/index.ts";
import { hasSuffix, type Project, SCENE_SUFFIX } from "../project/index.ts";
import { type SceneNode, withDescendants } from "../scene/index.ts";
import { Abilities } from "./abilities.ts";
import { actionsOf } from "./actions.ts";
import { DataAssets } from "./data-assets.ts";
import type { Frame, InputBatch, SentSignal, WorldEvent } from "./frames.ts";
import { GameInput } from "./game-input.ts";
import { GameNode } from "./game-node.ts";
import { LiveScene } from "./live-scene.ts";
import { PHYSICS } from "./script-abilities.ts";
import { type CodeWatch, ScriptRunner } from "./script-runner.ts";
import { type ContactKind, type RunOptions, type System, systems } from "./systems.ts";

export const STEP = 1 / 60;

/** What three's generator adds to its own state for each number. */
const SEED_STEP = 0x6d2b79f5;
/** A frame that took longer than this is slowed down, and not caught up with. */
const LONGEST_FRAME = 0.25;
/** A world that can't keep up gives a frame after this long all the same. */
const MOST_WORK_MILLISECONDS = 100;

/**
 * A copy of a scene that steps. It has no clock and no thread of its own: whoever hosts it says how much time has
 * passed, and takes a frame of what changed.
 */
export class Simulation extends LiveScene {
  readonly input: GameInput;
  readonly data = new DataAssets(this);
  readonly abilities = new Abilities();
  time = 0;
  /** Set when a script has asked for another scene. */
  nextScene: string | undefined;
  /** Fires for each signal that a script emits. */
  readonly signalled = new Signal<{
    readonly signal: string;
    readonly value: unknown;
    readonly sender: GameNode;
  }>();
  private readonly running: System[] = [];
  private readonly gameNodes = new WeakMap<SceneNode, GameNode>();
  private readonly freed = new Set<SceneNode>();
  private readonly contacts: [ContactKind, SceneNode, SceneNode][] = [];
  private readonly signals: [signal: string, value: unknown, sender: GameNode][] = [];
  private scripts: ScriptRunner | undefined;
  private steps = 0;
  private owed = 0;
  private seed = 1;
  /** The share that the systems are to place their nodes at, if they have not yet. */
  private dueShare: number | undefined;

  constructor(
    project: Project,
    document: Document,
    readonly options: RunOptions,
  ) {
    super(project, document);
    this.input = new GameInput(actionsOf(project.manifest), (locked) =>
      this.send({ type: "pointer", locked }),
    );
  }

  async startSystems({ cosmeticOnly = false } = {}): Promise<void> {
    await this.project.work.settled();
    if (!cosmeticOnly) this.data.load();
    for (const source of this.project.registry.all(systems)) {
      if (cosmeticOnly && !source.cosmetic) continue;
      const system = await source.start(this);
      if (system) this.running.push(system);
    }
    await this.project.work.settled();
  }

  startScripts(watch: CodeWatch): void {
    this.scripts = new ScriptRunner(this, watch);
    this.catchUp();
  }

  /** Lets time pass: as many whole steps as fit, and then one `process`, with bodies shown between two steps. */
  advance(seconds: number, input?: InputBatch): void {
    const passed = Math.min(seconds, LONGEST_FRAME);
    const deadline = performance.now() + MOST_WORK_MILLISECONDS;
    this.beginFrame(input);
    for (this.owed += passed; this.owed >= STEP && performance.now() < deadline; this.owed -= STEP)
      this.step();
    this.owed %= STEP;
    this.endFrame(passed, this.owed / STEP);
  }

  /** One frame of exactly one step, with nothing left to the clock. */
  advanceOneStep(input?: InputBatch): void {
    this.beginFrame(input);
    this.step();
    this.endFrame(STEP, 1);
  }

  takeFrame(withDebugLines = false): Frame {
    this.askSystemsToPlace();
    for (const system of this.running) system.report?.();
    const debugLines = withDebugLines
      ? this.running.find((system) => system.debugLines)?.debugLines?.()
      : undefined;
    return {
      ...this.writer.take(),
      steps: this.steps,
      time: this.time,
      isAtRest: this.abilities.find(PHYSICS)?.isAtRest ?? true,
      debugLines,
    };
  }

  /** For after a fault, when no frame can be taken. */
  takeEvents(): WorldEvent[] {
    return this.writer.takeEvents();
  }

  /** Throws if a callback has failed after an `await`. */
  checkLateFault(): void {
    if (this.scripts?.lateFault) throw this.scripts.lateFault;
  }

  /** Gives each script its `exit`. */
  end(): void {
    this.scripts?.endAll();
  }

  dispose(): void {
    for (const system of this.running.splice(0)) system.dispose?.();
    this.scene.dispose();
  }

  /** For systems. The drawing side hears it in Simulate too. */
  tell(topic: string, data: JsonObject): void {
    this.writer.send({ type: "message", topic, data });
  }

  /** For systems. The scripts of both nodes hear of it after the step. */
  reportContact(kind: ContactKind, first: SceneNode, second: SceneNode): void {
    if (this.scripts) this.contacts.push([kind, first, second], [kind, second, first]);
  }

  /** For systems. Listeners hear it after the step, as if a script of the node had emitted it. */
  emit(signal: string, value: unknown, sender: SceneNode): void {
    if (this.scripts) this.signals.push([signal, value, this.gameNode(sender)]);
  }

  /** The game may have freed its node while it was on its way. */
  hear({ signal, value, node }: SentSignal): void {
    const sender = this.scene.node(node);
    if (sender && this.scripts) this.emit(signal, value, sender);
    else if (sender) this.signalled.emit({ signal, value, sender: this.gameNode(sender) });
  }

  free(node: SceneNode): void {
    this.freed.add(node);
  }

  changeScene(given: string): void {
    const path = this.project.pathOf(given);
    if (!hasSuffix(path, SCENE_SUFFIX) || !this.project.listing.value.has(path))
      throw new UserError(`There is no scene ${path}.`);
    if (this.options.kind === "play") this.nextScene = path;
    else
      this.send({
        type: "log",
        level: "info",
        message: `The scene would change to ${path} now. Only Play does that.`,
      });
  }

  send(event: WorldEvent): void {
    if (event.type === "log" || this.options.kind === "play") this.writer.send(event);
  }

  gameNode(node: SceneNode): GameNode {
    const known = this.gameNodes.get(node) ?? new GameNode(this, node);
    this.gameNodes.set(node, known);
    return known;
  }

  random(): number {
    this.seed = (this.seed + SEED_STEP) | 0;
    return MathUtils.seededRandom(this.seed);
  }

  protected override askSystemsToPlace(): void {
    const share = this.dueShare;
    if (share === undefined) return;
    this.dueShare = undefined;
    for (const system of this.running) system.place?.(share);
  }

  private beginFrame(input: InputBatch | undefined): void {
    this.catchUp();
    const events = this.input.receive(input ?? { controls: [], look: [0, 0] });
    for (const event of events) this.scripts?.callAll("input", event);
    for (const signal of input?.signals ?? []) this.hear(signal);
  }

  private step(): void {
    this.dueShare = 1;
    this.input.during("step", () => this.scripts?.callAll("physicsProcess", STEP));
    this.catchUp();
    for (const system of this.running) system.step?.(STEP);
    this.steps++;
    this.dueShare = 1;
    for (const [kind, node, other] of this.contacts.splice(0))
      this.scripts?.callOn(node, kind, this.gameNode(other));
    this.passOnSignals();
  }

  private passOnSignals(): void {
    for (const signal of this.signals.splice(0)) this.scripts?.signal(...signal);
    this.catchUp();
  }

  private endFrame(seconds: number, share: number): void {
    this.time += seconds;
    this.scene.time.set(this.time);
    this.dueShare = share;
    for (const system of this.running) system.frame?.(seconds);
    this.passOnSignals();
    this.scripts?.advanceClocks(seconds);
    this.input.during("frame", () => this.scripts?.callAll("process", seconds));
    this.catchUp();
  }

  /** Frees what was asked to go, and starts the scripts of what has come. Either may lead to more of the other. */
  private catchUp(): void {
    this.checkLateFault();
    do {
      for (const node of this.freed) {
        if (this.scene.node(node.id) === node) {
          this.flush();
          this.scripts?.endAll(withDescendants([node]));
          this.change({ remove: node.id });
        }
        this.freed.delete(node);
      }
      this.scripts?.catchUp();
    } while (this.freed.size > 0);
  }
}
