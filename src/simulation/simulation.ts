import { MathUtils } from "three";
import type { Document, Json, JsonObject, NodeRecord, Vec3 } from "../document/index.ts";
import { Signal, UserError } from "../plugin/index.ts";
import { hasSuffix, type Project, SCENE_SUFFIX } from "../project/index.ts";
import { type Pose, poseOf, Scene, type SceneNode, withDescendants } from "../scene/index.ts";
import { Abilities } from "./abilities.ts";
import { actionsOf } from "./actions.ts";
import { DataAssets } from "./data-assets.ts";
import { FrameWriter, type Move } from "./frame-writer.ts";
import {
  applyChange,
  type Frame,
  type InputBatch,
  type LiveChange,
  type SentSignal,
  type WorldEvent,
  withLivePose,
} from "./frames.ts";
import { GameInput } from "./game-input.ts";
import { GameNode } from "./game-node.ts";
import { changesToAdd, changesToSet } from "./live-edits.ts";
import type { LiveValues } from "./live-values.ts";
import { PHYSICS } from "./script-abilities.ts";
import { type CodeWatch, ScriptRunner } from "./script-runner.ts";
import { type ContactKind, type NewNode, type RunOptions, type System, systems } from "./systems.ts";

export const STEP = 1 / 60;

const NOWHERE: Vec3 = [0, 0, 0];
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
export class Simulation {
  readonly scene: Scene;
  readonly input: GameInput;
  readonly data = new DataAssets(this);
  readonly abilities = new Abilities();
  time = 0;
  /** True while `scene.changed` tells only of poses that a system placed. */
  isPlacing = false;
  /** True while `scene.changed` tells only of poses, whoever changed them. */
  isMoving = false;
  /** False if its own scene is the one that is drawn, so that frames need not carry what animation has posed. */
  isMirrored = true;
  /** Set when a script has asked for another scene. */
  nextScene: string | undefined;
  /** Fires for each signal that a script emits. */
  readonly signalled = new Signal<{
    readonly signal: string;
    readonly value: unknown;
    readonly sender: GameNode;
  }>();
  private readonly writer = new FrameWriter();
  private readonly running: System[] = [];
  private readonly gameNodes = new WeakMap<SceneNode, GameNode>();
  private readonly byName = new Map<string, SceneNode>();
  private readonly placed: Move[] = [];
  private readonly freed = new Set<SceneNode>();
  private readonly contacts: [ContactKind, SceneNode, SceneNode][] = [];
  private readonly signals: [signal: string, value: unknown, sender: GameNode][] = [];
  private scripts: ScriptRunner | undefined;
  private steps = 0;
  private owed = 0;
  private spawned = 0;
  private seed = 1;
  /** The share that the systems are to place their nodes at, if they have not yet. */
  private dueShare: number | undefined;

  constructor(
    readonly project: Project,
    document: Document,
    readonly options: RunOptions,
  ) {
    this.scene = new Scene(project.registry, document, project.templates, project.assets);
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

  /** For systems. The scene takes the pose in only when it is next read, so an unwatched body costs little. */
  place(node: SceneNode, position: Vec3, rotation: Vec3): void {
    const move = this.writer.move(node, position, rotation);
    if (!move.isUnshown) this.placed.push(move);
    move.isUnshown = true;
  }

  /** Brings the scene's records and matrices up to date with what the systems have moved. */
  flush(): void {
    this.askSystemsToPlace();
    if (this.placed.length === 0) return;
    for (const move of this.placed) move.isUnshown = false;
    const alive = this.placed.splice(0).filter(({ node }) => node.parent);
    this.isPlacing = this.isMoving = true;
    this.scene.showLive(
      alive.map(({ node, pose: [x, y, z, ...rotation] }) => withLivePose(node.record, [x, y, z], rotation)),
    );
    this.isPlacing = this.isMoving = false;
  }

  /** For systems, after a `flush`. Physics follows, as it does a script's changes. */
  show({ records, changes, restyled }: LiveValues): void {
    const moved: NodeRecord[] = [];
    for (const [node, record] of records) {
      if (
        this.isMirrored &&
        (record.position !== node.record.position || record.rotation !== node.record.rotation)
      )
        this.writer.move(node, record.position ?? NOWHERE, record.rotation ?? NOWHERE);
      if (restyled.size === 0 || !restyled.has(node)) moved.push(record);
    }
    for (const change of changes) this.writer.changes.push(change);
    this.isMoving = true;
    this.scene.showLive(moved);
    this.isMoving = false;
    this.scene.showLive([...restyled].flatMap((node) => records.get(node) ?? []));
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

  set(node: SceneNode, path: string | readonly string[], value: Json): void {
    this.flush();
    for (const change of changesToSet(this.scene, node, path, value)) {
      const [key] = "set" in change && change.set === node.id ? change.path : [];
      if (key === "position" || key === "rotation")
        this.setPose(
          node,
          key,
          (("value" in change ? change.value : undefined) as Vec3 | undefined) ?? [0, 0, 0],
        );
      else this.change(change);
    }
  }

  setPose(node: SceneNode, key: keyof Pose, value: Vec3): void {
    this.flush();
    const { position, rotation }: Pose = Object.assign(poseOf(node.record), { [key]: value });
    this.isMoving = true;
    if (key === "scale") this.change({ set: node.id, path: [key], value });
    else {
      this.writer.move(node, position, rotation);
      this.scene.showLive([withLivePose(node.record, position, rotation)]);
    }
    this.isMoving = false;
  }

  add(node: NewNode): SceneNode {
    this.flush();
    const id = node.id ?? `spawned-${++this.spawned}`;
    for (const change of changesToAdd(this.scene, node, id)) this.change(change);
    return this.scene.requireNode(id);
  }

  /** For systems: moves a node to the top level, with the pose that it is to have there. */
  detach(node: SceneNode, pose: Pose): void {
    for (const [key, value] of Object.entries({ parent: undefined, ...pose }))
      this.change({ set: node.id, path: [key], value });
  }

  async whenLoaded(node: SceneNode): Promise<void> {
    await this.project.work.settled();
    const state = this.scene.instanceState(node);
    if (state?.status === "failed") throw new UserError(state.message);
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

  /** Scripts ask at each frame, so an answer is kept for as long as it holds. */
  named(name: string): SceneNode | undefined {
    const known = this.byName.get(name);
    if (known?.parent && known.label === name && this.scene.node(known.id) === known) return known;
    const found = withDescendants(this.scene.root.children).find((node) => node.label === name);
    if (found) this.byName.set(name, found);
    return found;
  }

  random(): number {
    this.seed = (this.seed + SEED_STEP) | 0;
    return MathUtils.seededRandom(this.seed);
  }

  private change(change: LiveChange): void {
    this.writer.changes.push(change);
    applyChange(this.scene, change);
  }

  private askSystemsToPlace(): void {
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
