import { own } from "../document/index.ts";
import { Cell, type Dispose, disposeAll, type Registry, Signal, UserError } from "../plugin/index.ts";
import type { Project } from "../project/index.ts";
import type { SceneChange } from "../scene/index.ts";
import { ActiveMode } from "./active-mode.ts";
import { type Command, commands, parseArgs } from "./commands.ts";
import { type Clipboard, createMemoryClipboard, type Dialogs, type Host } from "./host.ts";
import { type Hint, InputRouter } from "./input-router.ts";
import { Keymap } from "./keymap.ts";
import { Log } from "./log.ts";
import { Picker } from "./picking.ts";
import { type SceneEdit, sceneEditOver } from "./scene-edit.ts";
import type { SceneTab } from "./scene-tab.ts";
import { createScriptingApi, type ScriptingApi } from "./scripting-api.ts";
import { Settings } from "./settings.ts";
import { Snapping } from "./snapping.ts";
import { Tabs } from "./tabs.ts";
import { Viewport } from "./viewport.ts";
import { editorWork } from "./while-editing.ts";

/** A feature's own state. Each editor makes one, when it is first asked for. */
export interface Service<T> {
  create(editor: Editor): T;
}

export function defineService<T>(create: (editor: Editor) => T): Service<T> {
  return { create };
}

/** A scene that is running, as the rest of the editor needs to know it. */
export interface RunStatus {
  readonly state: "simulating" | "playing" | "paused";
  /** Stand in the status bar for those of the mode, while the game has the input. */
  readonly hints?: readonly Hint[] | undefined;
  /** Resolves when the world's next frame has been taken in, or it has stopped. */
  nextFrame(): Promise<void>;
}

/** Joins the open scenes, the commands and the input. It holds no behaviour of its own: features add that. */
export class Editor {
  readonly log = new Log();
  readonly viewport = new Viewport();
  readonly input = new InputRouter(this);
  readonly picker = new Picker(this);
  readonly snapping = new Snapping(this);
  readonly api: ScriptingApi = createScriptingApi(this);
  readonly tabs: Tabs;
  readonly mode = new ActiveMode(this);
  readonly settings: Settings;
  readonly keymap: Keymap;
  readonly clipboard: Clipboard;
  /** A short passing remark for the status bar, such as why a key did nothing. */
  readonly remarked = new Signal<string>();
  /** Set by whichever feature runs scenes. */
  readonly running = new Cell<RunStatus | undefined>(undefined);
  /** These fire with a command's id before it runs, and when it has ended in any way. */
  readonly willRun = new Signal<string>();
  readonly didRun = new Signal<string>();
  /** A feature fires this when its own state changes what a command's `checked` or `disabled` says. */
  readonly commandStateChanged = new Signal();

  // These follow whichever tab is active. All but `sceneChanged` also fire when another tab becomes active.
  readonly sceneChanged = new Signal<SceneChange>();
  readonly selectionChanged = new Signal();
  readonly cameraChanged = new Signal();
  readonly scopesChanged = new Signal();
  /** The history, the unsaved mark, the title or the state of a save. */
  readonly statusChanged = new Signal();

  /** Weak, so that the state of a plugin that has gone goes with it. */
  private readonly services = new WeakMap<object, unknown>();
  private stopFollowing: Dispose;
  private held: Promise<void> | undefined;

  constructor(
    readonly registry: Registry,
    readonly project: Project,
    readonly host: Host = {},
  ) {
    this.clipboard = host.clipboard ?? createMemoryClipboard();
    this.settings = new Settings(host.settings, this.log);
    this.keymap = new Keymap(registry, this.settings, this.log);
    this.tabs = new Tabs({ registry, project, log: this.log, viewSize: () => this.viewport.size });
    this.stopFollowing = this.follow(this.tab);
    this.tabs.active.subscribe((tab) => {
      this.input.cancel();
      this.stopFollowing();
      this.stopFollowing = this.follow(tab);
      for (const signal of [
        this.selectionChanged,
        this.cameraChanged,
        this.scopesChanged,
        this.statusChanged,
      ]) {
        signal.emit();
      }
    });
    for (const signal of [this.sceneChanged, this.selectionChanged, this.cameraChanged, this.scopesChanged]) {
      signal.subscribe(this.viewport.requestFrame);
    }
    this.running.subscribe(() => {
      this.commandStateChanged.emit();
      this.viewport.requestFrame();
    });
    for (const { failed } of [project.templates, project.assets])
      failed.subscribe((message) => this.log.error(message));
    registry.failed.subscribe((error) => this.log.failure(error));
    this.input.start();
    this.mode.start();
    registry.observe(editorWork, ({ start }) => start(this));
  }

  /** For a panel that has something to ask. A command gets them in its context, and only from a person. */
  get dialogs(): Dialogs | undefined {
    return this.host.dialogs;
  }

  get tab(): SceneTab {
    return this.tabs.active.value;
  }

  service<T>(service: Service<T>): T {
    if (!this.services.has(service)) this.services.set(service, service.create(this));
    return this.services.get(service) as T;
  }

  /** Runs a command for a program: it never asks, and it rejects if it fails. */
  async run(id: string, args?: unknown): Promise<unknown> {
    if (this.held) await this.held;
    return this.execute(this.command(id), args, undefined);
  }

  /** Runs a command for a person: it may ask, and a failure goes to the log. */
  async invoke(id: string, args?: unknown): Promise<unknown> {
    if (this.held) await this.held;
    try {
      const command = this.command(id);
      const reason = this.whyDisabled(command);
      if (reason === undefined) return await this.execute(command, args, this.host.dialogs);
      this.remarked.emit(`${command.title}: ${reason}`);
    } catch (error) {
      this.log.failure(error);
    }
    return undefined;
  }

  /** Why a person can't run a command now. */
  whyDisabled(command: Command): string | undefined {
    return (command.needsRest ? this.tab.document.held?.reason : undefined) ?? command.disabled?.(this);
  }

  /** The ids of the active scene's nodes that have a component. It looks at every node. */
  nodesWith(component: string): string[] {
    const nodes = [...this.tab.scene.nodes.values()];
    return nodes.filter(({ record }) => own(record.components, component)).map(({ id }) => id);
  }

  /** Opens an edit of the active scene, which lasts until it is committed or cancelled. */
  beginEdit(label: string): SceneEdit {
    return sceneEditOver(this.tab, this.tab.document.begin(label));
  }

  /** Makes commands wait, in order, for an answer that decides what they act on, such as a box's selection. */
  holdCommandsUntil(answer: Promise<unknown>): void {
    const held = Promise.allSettled([this.held, answer]).then(() => {
      if (this.held === held) this.held = undefined;
    });
    this.held = held;
  }

  /** Abandons the drag in progress, in the viewport or in a panel. */
  cancelGesture(): void {
    this.input.cancel();
    this.tab.document.openTransaction?.cancel();
  }

  /** Resolves when loads and saves are done and the last requested frame is drawn. */
  async idle(): Promise<void> {
    for (;;) {
      await this.project.work.settled();
      const run = this.running.value;
      if (run && run.state !== "paused") {
        await run.nextFrame();
        await this.viewport.dueFrame();
        return;
      }
      const frame = this.viewport.dueFrame();
      // Even with no frame due, whoever awaited the last piece of work gets a turn to begin more.
      await frame;
      // A gesture such as flying asks for frames for as long as it is held.
      const isEndless = this.input.gesture.value || this.tab.scene.isLive || this.viewport.isLooping;
      const drawing = this.viewport.dueFrame() && !(frame && isEndless);
      if (!drawing && !this.project.work.isBusy) return;
    }
  }

  private command(id: string): Command {
    const command = this.registry.find(commands, id);
    if (!command) throw new UserError(`There is no command "${id}".`);
    return command;
  }

  private execute(command: Command, args: unknown, dialogs: Dialogs | undefined): unknown {
    const { held } = this.tab.document;
    if (command.needsRest && held) throw new UserError(`${held.reason}.`);
    this.willRun.emit(command.id);
    const end = (): void => this.didRun.emit(command.id);
    let result: unknown;
    try {
      result = command.run({ editor: this, tab: this.tab, dialogs }, parseArgs(command, args));
      return result;
    } finally {
      if (result instanceof Promise) result.then(end, end);
      else end();
    }
  }

  private follow(tab: SceneTab): Dispose {
    return disposeAll(
      () => tab.document.openTransaction?.cancel(),
      tab.scene.changed.subscribe((change) => this.sceneChanged.emit(change)),
      tab.selection.changed.subscribe(() => this.selectionChanged.emit()),
      tab.camera.changed.subscribe(() => this.cameraChanged.emit()),
      tab.scopes.roots.subscribe(() => this.scopesChanged.emit()),
      tab.statusChanged.subscribe(() => this.statusChanged.emit()),
    );
  }
}
