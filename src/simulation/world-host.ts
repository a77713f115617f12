import {
  type Change,
  decodeText,
  isObject,
  type Json,
  jsonEqual,
  type NodeRecord,
  nodeTable,
  own,
  type ResourceRecord,
  readScene,
  resourceTable,
  type Schema,
  type Vec3,
} from "../document/index.ts";
import { messageOf, nextTask, type Plugin, Registry, UserError } from "../plugin/index.ts";
import { type FileSystem, Project, type SharedModules } from "../project/index.ts";
import { decomposeNear, poseOf } from "../scene/index.ts";
import { type Activity, Fault, type Report } from "./fault.ts";
import type { Frame, InputBatch, WorldEvent } from "./frames.ts";
import type { GameInput } from "./game-input.ts";
import { PHYSICS } from "./script-abilities.ts";
import { hasCode, ScriptCode, type WorldCode } from "./script-code.ts";
import { Simulation } from "./simulation.ts";
import type { RunOptions } from "./systems.ts";

/** What the place where a world runs gives it: a Worker, or the command line's own thread. */
export interface WorldSurroundings {
  readonly plugins: readonly Plugin[];
  readonly modules: SharedModules;
  readonly files: Pick<FileSystem, "list" | "read">;
  /** Says which of the project's code is about to run, or with undefined that none is. */
  announce(activity: Activity | undefined): void;
  /** Runs work that calls the project's code. It may end that after a time, by throwing. */
  guard<R>(work: () => R): R;
}

export interface StartRequest {
  /** Undefined for a scene that has never been saved. */
  readonly path: string | undefined;
  /** Left out, the file is read. */
  readonly text?: string | undefined;
  /** The text of other scenes, and of resources, that differ from their files. */
  readonly unsaved: Readonly<Record<string, string>>;
  readonly code: WorldCode;
  readonly options: RunOptions;
}

export type AdvanceRequest = { readonly input?: InputBatch | undefined; readonly debugLines?: boolean } & (
  | { readonly seconds: number }
  | { readonly steps: number }
);

export interface DocumentEdits {
  readonly nodes: readonly Omit<Change<NodeRecord>, "before">[];
  readonly resources: readonly Omit<Change<ResourceRecord>, "before">[];
  /** Values for the running nodes alone. */
  readonly values?: readonly {
    readonly id: string;
    readonly path: readonly string[];
    readonly value: Json;
  }[];
}

export interface ScriptDescription {
  readonly path: string;
  /** With no callbacks. */
  readonly schema: Schema & { readonly runInEditor?: boolean };
}

/** All that can be asked of a world. Arguments and results are plain data, and a failure is a `Fault`. */
export interface WorldMethods {
  describe(
    scripts: WorldCode["scripts"],
  ): Promise<{ scripts: ScriptDescription[]; failures: Map<string, Report> }>;
  start(request: StartRequest): Promise<Frame>;
  advance(request: AdvanceRequest): Promise<Frame>;
  edit(edits: DocumentEdits): Promise<void>;
  /** In world space, by id. */
  bodies(): Promise<Record<string, { position: Vec3; rotation: Vec3 }>>;
  stop(): Promise<Frame | undefined>;
}

/** The way to a world, wherever it runs. Calls are served in order. */
export interface WorldLink extends WorldMethods {
  /** Ends it at once, whatever it is doing. Calls that are under way reject. */
  end(): void;
}

/** A record that has crossed from another thread, with the parts that did not change being the old ones again. */
function sharingWith<T extends Json | undefined>(old: Json | undefined, fresh: T): T {
  if (jsonEqual(old, fresh)) return old as T;
  if (!isObject(old) || !isObject(fresh)) return fresh;
  return Object.fromEntries(
    Object.entries(fresh).map(([key, value]) => [key, sharingWith(own(old, key), value)]),
  ) as T;
}

function describeOutput(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Error) return messageOf(value);
  try {
    return JSON.stringify(value, (key, item) =>
      key === "simulation" ? undefined : key === "sceneNode" ? item.label : item,
    );
  } catch {
    return String(value);
  }
}

/** Loads a project's code and runs one scene at a time. */
export class WorldHost implements WorldMethods {
  private simulation: Simulation | undefined;
  private code: ScriptCode | undefined;
  /** The scene that it began with, which a script may come back to. */
  private first: StartRequest | undefined;
  private hasLeftFirst = false;
  private carried: WorldEvent[] = [];
  private uncaught: Fault | undefined;

  constructor(private readonly surroundings: WorldSurroundings) {}

  async describe(bundles: WorldCode["scripts"]): ReturnType<WorldMethods["describe"]> {
    const code = this.newCode();
    this.surroundings.guard(() => code.loadScripts(bundles));
    const scripts = code.scripts.map(({ path, script }) => ({
      path,
      schema: JSON.parse(JSON.stringify(script)) as Schema,
    }));
    return { scripts, failures: code.failures };
  }

  async start(request: StartRequest): Promise<Frame> {
    const { plugins, announce } = this.surroundings;
    this.dispose();
    this.uncaught = undefined;
    const code = this.newCode();
    const registry = this.guard(() => {
      code.loadScripts(request.code.scripts);
      return new Registry([...plugins, ...code.pluginsOf(request.code.plugins)]);
    });
    announce(undefined);
    const [failure] = code.failures.values();
    if (failure) throw new Fault(failure);
    [this.code, this.first, this.hasLeftFirst] = [code, request, false];
    const project = await Project.open(registry, this.filesFor(request));
    await this.enter(project, request.path, request.text, request.options);
    return this.takeFrame();
  }

  async advance(request: AdvanceRequest): Promise<Frame> {
    for (let step = 0; step < ("steps" in request ? request.steps : 1); step++) {
      const simulation = this.require();
      const input = step === 0 ? request.input : undefined;
      this.guard(() =>
        "seconds" in request ? simulation.advance(request.seconds, input) : simulation.advanceOneStep(input),
      );
      await this.finishFrame(simulation);
      if (simulation.nextScene) await this.changeScene(simulation, simulation.nextScene);
    }
    return this.takeFrame(request.debugLines);
  }

  async edit({ nodes, resources, values = [] }: DocumentEdits): Promise<void> {
    const { simulation } = this;
    if (!simulation || this.hasLeftFirst) return;
    simulation.flush();
    const { document } = simulation.scene;
    // Held, so that it keeps no history.
    if (!document.held) document.hold({ reason: "", dropsEdits: true });
    document.transact("", (transaction) => {
      for (const { id, after } of resources)
        after ? transaction.put(resourceTable, after) : transaction.remove(resourceTable, id);
      for (const { id, after } of nodes)
        after
          ? transaction.put(nodeTable, sharingWith(document.get(nodeTable, id), after))
          : transaction.remove(nodeTable, id);
    });
    for (const { id, path, value } of values) {
      // The game may have freed it while the edit was on its way.
      const node = simulation.scene.node(id);
      if (node) simulation.set(node, path, value);
    }
  }

  async bodies(): ReturnType<WorldMethods["bodies"]> {
    const simulation = this.require();
    simulation.flush();
    const poses = [...(simulation.abilities.find(PHYSICS)?.bodies ?? [])].map((node) => {
      const { position, rotation } = decomposeNear(
        node.worldMatrix(),
        poseOf({ scale: node.record.scale }),
      ).pose;
      return [node.id, { position, rotation }] as const;
    });
    return Object.fromEntries(poses.sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  async stop(): Promise<Frame | undefined> {
    const { simulation } = this;
    if (!simulation) return undefined;
    try {
      this.guard(() => simulation.end());
      return this.takeFrame();
    } finally {
      this.dispose();
    }
  }

  dispose(): void {
    this.simulation?.dispose();
    this.simulation = undefined;
  }

  /** For an error that no callback was running for, as from a timeout. It ends the run at the next frame. */
  fail(error: unknown): void {
    this.uncaught ??= new Fault({ message: messageOf(error), ...this.code?.placeOf(error) });
  }

  /** What a script logged just before it failed is what its author most wants to read, so the fault takes it along. */
  private withOutput(error: unknown): unknown {
    if (!(error instanceof Fault)) return error;
    const events = [...this.carried.splice(0), ...(this.simulation?.takeEvents() ?? [])];
    return new Fault({ ...error.report, output: events.filter((event) => event.type === "log") });
  }

  private guard<R>(work: () => R): R {
    try {
      return this.surroundings.guard(work);
    } catch (error) {
      throw this.withOutput(error);
    }
  }

  /** What scripts have spawned is loaded, and what they await goes on, before the next frame. So runs are alike. */
  private async finishFrame(simulation: Simulation): Promise<void> {
    const { work } = simulation.project;
    do {
      await work.settled();
      if (this.first && hasCode(this.first.code)) await nextTask();
    } while (work.isBusy);
    try {
      simulation.checkLateFault();
    } catch (error) {
      throw this.withOutput(error);
    }
  }

  private require(): Simulation {
    if (this.uncaught) throw this.withOutput(this.uncaught);
    if (!this.simulation) throw new UserError("Nothing is running.");
    return this.simulation;
  }

  private newCode(): ScriptCode {
    const logger =
      (level: "info" | "warning" | "error") =>
      (...values: unknown[]): void =>
        this.log({
          type: "log",
          level,
          message: values.map(describeOutput).join(" "),
          ...code.placeOf(new Error()),
        });
    const output = {
      ...console,
      log: logger("info"),
      info: logger("info"),
      debug: logger("info"),
      warn: logger("warning"),
      error: logger("error"),
    };
    const code = new ScriptCode(this.surroundings.modules, output, this.surroundings.announce);
    return code;
  }

  private log(event: WorldEvent): void {
    if (this.simulation) this.simulation.send(event);
    else if (this.carried.length < 100) this.carried.push(event);
  }

  private filesFor({ unsaved }: StartRequest): FileSystem {
    const { files } = this.surroundings;
    const refuse = (): Promise<never> =>
      Promise.reject(new UserError("A running world can't change the project's files."));
    return {
      list: () => files.list(),
      read: async (path) =>
        Object.hasOwn(unsaved, path)
          ? { bytes: new TextEncoder().encode(unsaved[path]), version: "unsaved" }
          : files.read(path),
      write: refuse,
      move: refuse,
    };
  }

  private async enter(
    project: Project,
    path: string | undefined,
    given: string | undefined,
    options: RunOptions,
    earlierInput?: GameInput,
  ): Promise<void> {
    const name = path ?? "The scene";
    const file = given === undefined ? await project.files.read(name) : undefined;
    if (given === undefined && !file) throw new UserError(`${name} does not exist.`);
    const { document } = readScene(
      project.registry,
      given ?? decodeText(file?.bytes ?? new Uint8Array(), name),
      name,
    );
    const simulation = new Simulation(project, document, options);
    this.simulation = simulation;
    if (earlierInput) simulation.input.carryOver(earlierInput);
    await simulation.startSystems();
    const code = this.code as ScriptCode;
    const watch = {
      announce: this.surroundings.announce,
      pathOf: code.pathOf.bind(code),
      placeOf: code.placeOf.bind(code),
    };
    this.guard(() => simulation.startScripts(watch));
    await this.finishFrame(simulation);
  }

  private async changeScene(leaving: Simulation, path: string): Promise<void> {
    const last = await this.stop();
    this.carried = [...(last?.events ?? []), { type: "scene", path }];
    this.hasLeftFirst = true;
    const text = path === this.first?.path ? this.first.text : undefined;
    await this.enter(leaving.project, path, text, { kind: "play" }, leaving.input);
  }

  private takeFrame(withDebugLines = false): Frame {
    const frame = this.require().takeFrame(withDebugLines);
    return { ...frame, events: [...this.carried.splice(0), ...frame.events] };
  }
}
