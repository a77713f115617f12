import { componentTypes, own } from "../document/index.ts";
import { type Dispose, messageOf } from "../plugin/index.ts";
import type { SourcePlace } from "../project/index.ts";
import { inTreeOrder, type SceneChange, type SceneNode } from "../scene/index.ts";
import { type Activity, Fault } from "./fault.ts";
import type { GameNode } from "./game-node.ts";
import { CALLBACK_NAMES, type CallbackName, type Script, type Self } from "./script.ts";
import { ScriptClock } from "./script-clock.ts";
import { worldFor } from "./script-world.ts";
import type { Simulation } from "./simulation.ts";

/** What the runner needs to know of the code that it calls. */
export interface CodeWatch {
  /** Undefined when the engine's own work goes on. */
  announce(activity: Activity | undefined): void;
  pathOf(component: string): string | undefined;
  placeOf(error: unknown): SourcePlace | undefined;
}

interface Instance {
  readonly script: Script;
  readonly node: GameNode;
  readonly clock: ScriptClock;
  readonly listeners: Set<Listener>;
  self: Self;
}

interface Listener {
  readonly signal: string;
  readonly instance: Instance;
  call(value: never, sender: GameNode): void;
}

/** An announcement costs a message, so of a script with more nodes than this, only the script is named. */
const MOST_NAMED = 16;

/** Calls the scripts of a running scene. They run script by script, and each script's nodes in the order that they came. */
export class ScriptRunner {
  /** From a callback that returned a promise, which failed later. */
  lateFault: Fault | undefined;
  private readonly instances = new Map<Script, Map<SceneNode, Instance>>();
  private readonly listeners = new Map<string, Set<Listener>>();
  private readonly changed = new Set<SceneNode>();

  constructor(
    private readonly simulation: Simulation,
    private readonly watch: CodeWatch,
  ) {
    const { scene, options } = simulation;
    const runs = (script: Script): boolean =>
      options.kind === "edit" ? script.runInEditor === true : options.kind !== "settle";
    for (const script of scene.registry.all(componentTypes) as readonly Script[]) {
      if (!runs(script) || !CALLBACK_NAMES.some((name) => script[name])) continue;
      this.instances.set(script, new Map());
      for (const node of scene.withComponent(script.name)) this.changed.add(node);
    }
    if (this.instances.size > 0) scene.changed.subscribe((change) => this.follow(change));
  }

  /** Starts the scripts of nodes that have come, and ends those of nodes and components that have gone. */
  catchUp(): void {
    while (this.changed.size > 0) {
      const nodes = [...this.changed];
      this.changed.clear();
      const isThere = (node: SceneNode): boolean => this.simulation.scene.node(node.id) === node;
      const started: Instance[] = [];
      for (const node of [...nodes.filter((one) => !isThere(one)), ...inTreeOrder(nodes.filter(isThere))]) {
        for (const [script, byNode] of this.instances) {
          const wanted = isThere(node) && own(node.record.components, script.name) !== undefined;
          const instance = byNode.get(node);
          if (instance && !wanted) this.end(instance);
          else if (!instance && wanted) started.push(this.begin(script, node));
        }
      }
      for (const instance of started) this.call(instance, "ready");
      this.watch.announce(undefined);
    }
  }

  callAll(name: CallbackName, argument?: unknown): void {
    for (const [script, byNode] of this.instances) {
      if (!script[name] || byNode.size === 0) continue;
      const isCrowd = byNode.size > MOST_NAMED;
      if (isCrowd)
        this.watch.announce({ title: `${script.name}.${name}`, path: this.watch.pathOf(script.name) });
      for (const instance of byNode.values()) this.call(instance, name, argument, isCrowd);
    }
    this.watch.announce(undefined);
  }

  callOn(node: SceneNode, name: CallbackName, argument: unknown): void {
    for (const byNode of this.instances.values()) {
      const instance = byNode.get(node);
      if (instance) this.call(instance, name, argument);
    }
    this.watch.announce(undefined);
  }

  /** Emits a signal from outside any callback. */
  signal(signal: string, value: unknown, sender: GameNode): void {
    this.emit(signal, value, sender);
    this.watch.announce(undefined);
  }

  advanceClocks(seconds: number): void {
    for (const byNode of this.instances.values())
      for (const instance of byNode.values())
        if (!instance.clock.isIdle) this.guarded(instance, "timer", () => instance.clock.advance(seconds));
    this.watch.announce(undefined);
  }

  /** Ends the scripts of these nodes while those can still be read, or else all scripts. */
  endAll(nodes?: readonly SceneNode[]): void {
    for (const byNode of this.instances.values())
      for (const instance of nodes ? nodes.flatMap((node) => byNode.get(node) ?? []) : [...byNode.values()])
        this.end(instance);
    this.watch.announce(undefined);
  }

  private emit(signal: string, value: unknown, sender: GameNode): void {
    for (const listener of [...(this.listeners.get(signal) ?? [])])
      this.guarded(listener.instance, `on("${signal}")`, () => listener.call(value as never, sender));
    this.simulation.signalled.emit({ signal, value, sender });
  }

  private follow({ edited, removed }: SceneChange): void {
    if (this.simulation.isMoving) return;
    for (const node of removed) this.changed.add(node);
    for (const node of edited) this.changed.add(node);
  }

  private begin(script: Script, sceneNode: SceneNode): Instance {
    const node = this.simulation.gameNode(sceneNode);
    const instance: Instance = {
      script,
      node,
      clock: new ScriptClock(),
      listeners: new Set(),
      self: node as Self,
    };
    const world = worldFor({
      node,
      clock: instance.clock,
      listen: (signal, call) => this.listen({ signal, instance, call }),
      emit: (signal, value) => this.emit(signal, value, node),
    });
    this.guarded(instance, "state", () => {
      const members = { fields: node.fieldsOf(script), state: script.state ? script.state() : {}, world };
      instance.self = Object.assign(Object.create(node), members);
    });
    this.instances.get(script)?.set(sceneNode, instance);
    return instance;
  }

  private end(instance: Instance): void {
    this.instances.get(instance.script)?.delete(instance.node.sceneNode);
    for (const listener of instance.listeners) this.listeners.get(listener.signal)?.delete(listener);
    this.call(instance, "exit");
  }

  private listen(listener: Listener): Dispose {
    const { signal, instance } = listener;
    const all = this.listeners.get(signal) ?? new Set();
    this.listeners.set(signal, all.add(listener));
    instance.listeners.add(listener);
    return () => void (all.delete(listener) && instance.listeners.delete(listener));
  }

  private call(instance: Instance, name: CallbackName, argument?: unknown, isAnnounced = false): void {
    const callback = instance.script[name] as ((self: Self, argument: unknown) => unknown) | undefined;
    if (callback)
      this.guarded(
        instance,
        name,
        () => callback.call(instance.script, instance.self, argument),
        isAnnounced,
      );
  }

  private guarded({ script, node }: Instance, name: string, run: () => unknown, isAnnounced = false): void {
    const title = `${script.name}.${name}`;
    const path = this.watch.pathOf(script.name);
    const faultOf = (error: unknown): Fault =>
      error instanceof Fault
        ? error
        : new Fault({
            message: `${title} on "${node.name}": ${messageOf(error)}`,
            node: node.id,
            path,
            ...this.watch.placeOf(error),
          });
    if (!isAnnounced) this.watch.announce({ title, path, node: node.id, nodeName: node.name });
    try {
      const result = run();
      if (result instanceof Promise)
        result.catch((error: unknown) => {
          this.lateFault ??= faultOf(error);
        });
    } catch (error) {
      throw faultOf(error);
    }
  }
}
