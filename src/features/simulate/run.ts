import { decodeText, readScene } from "../../document/index.ts";
import type { Editor, SceneTab, Worlds } from "../../editor/index.ts";
import { Cell, type Dispose, disposeAll, Signal, UserError } from "../../plugin/index.ts";
import { Scene } from "../../scene/index.ts";
import {
  type AdvanceRequest,
  describeReport,
  Fault,
  type Frame,
  hasCode,
  type InputBatch,
  type RunOptions,
  type StartRequest,
  showFrame,
  type WorldEvent,
  type WorldLink,
} from "../../simulation/index.ts";
import { type Edits, forwardEdits } from "./forward-edits.ts";
import { startRequestFor, writeRecoveryCopies } from "./start-request.ts";

/** Scripts get this long for their `exit`, in the background. */
const EXIT_MILLISECONDS = 500;

export function worldsOf({ host }: Editor): Worlds {
  if (host.worlds) return host.worlds;
  throw new UserError("Scenes can't be run here.");
}

export function logEvent({ log }: Editor, event: WorldEvent): void {
  if (event.type === "log") log[event.level === "warning" ? "warn" : event.level](event.message, event);
}

/** Logs what scripts had logged in the frame that failed. */
export function logOutput(editor: Editor, error: unknown): void {
  if (error instanceof Fault)
    for (const line of error.report.output ?? []) logEvent(editor, { ...line, type: "log" });
}

/** One run of a tab's scene in a world, from the editor's side: it asks for frames, and shows them. */
export class Run {
  /** The tab's own scene, until the game goes on to another. */
  readonly shown: Cell<Scene>;
  readonly events = new Signal<WorldEvent>();
  readonly framed = new Signal<Frame>();
  /** Whoever has the player's input sets it. */
  takeInput: (() => InputBatch) | undefined;
  lastFrame: Frame | undefined;
  isEnded = false;
  /** Once it has ended, resolves when the scripts have had their `exit`. */
  goodbye: Promise<void> | undefined;
  private readonly link: WorldLink;
  private request: StartRequest | undefined;
  private release: Dispose;
  private underWay: Promise<void> = Promise.resolve();

  /** The document is held from here on. */
  constructor(
    private readonly editor: Editor,
    readonly tab: SceneTab,
    readonly options: RunOptions,
  ) {
    const isPlay = options.kind === "play";
    this.shown = new Cell(tab.scene);
    this.link = worldsOf(editor).open(editor.project.blocks.withUnsaved());
    this.release = tab.document.hold({
      reason: isPlay ? "Stop the game first" : "Stop the simulation first",
      dropsEdits: isPlay,
    });
  }

  get isInOwnScene(): boolean {
    return this.shown.value === this.tab.scene;
  }

  async start(): Promise<void> {
    const { editor, tab, link } = this;
    const request = await startRequestFor(editor, tab, this.options);
    if (this.isEnded) return;
    this.request = request;
    const copied = writeRecoveryCopies(editor, tab, request);
    const started = copied.then(() => link.start(request));
    const send = (edits: Edits): void =>
      void started.then(
        () => this.send(edits),
        () => undefined,
      );
    this.release = disposeAll(this.release, forwardEdits(tab, this.options, send));
    await this.show(await started);
  }

  advance(request: AdvanceRequest): Promise<void> {
    const shown = this.link
      .advance({ ...request, input: this.takeInput?.() })
      .then((frame) => this.show(frame));
    this.underWay = shown.catch(() => undefined);
    return shown;
  }

  /** Resolves when the frames that were asked for have been shown. */
  settled(): Promise<void> {
    return this.underWay;
  }

  bodies(): ReturnType<WorldLink["bodies"]> {
    return this.link.bodies();
  }

  /** The authored scene is back at once. With `gently`, the scripts still get their `exit`. */
  end(gently: boolean): void {
    if (this.isEnded) return;
    this.isEnded = true;
    this.leaveOtherScene();
    this.tab.scene.clearLive();
    this.release();
    if (!gently || !this.lastFrame || !this.request || !hasCode(this.request.code)) this.link.end();
    else this.goodbye = this.sayGoodbye();
  }

  private async sayGoodbye(): Promise<void> {
    const timer = setTimeout(() => this.link.end(), EXIT_MILLISECONDS);
    const frame = await this.link.stop().catch((error: unknown) => {
      logOutput(this.editor, error);
      if (error instanceof Fault)
        this.editor.log.error(describeReport(error.report), { node: error.report.node });
      return undefined;
    });
    clearTimeout(timer);
    this.link.end();
    for (const event of frame?.events ?? []) logEvent(this.editor, event);
  }

  private send(edits: Edits): void {
    if (this.isEnded) return;
    this.link.edit(edits).catch((error: unknown) => this.isEnded || this.editor.log.failure(error));
  }

  private async show(frame: Frame): Promise<void> {
    const arrival = frame.events.findLast((event) => event.type === "scene");
    if (arrival && !this.isEnded) await this.enter(arrival.path);
    if (this.isEnded) return;
    this.lastFrame = frame;
    // An event may be about a node that this very frame adds, or one that it frees.
    showFrame(this.shown.value, frame, () => {
      for (const event of frame.events) {
        logEvent(this.editor, event);
        this.events.emit(event);
      }
    });
    this.framed.emit(frame);
  }

  private async enter(path: string): Promise<void> {
    const { registry, project } = this.editor;
    const known = path === this.request?.path ? this.request.text : this.request?.unsaved[path];
    const text = known ?? decodeText((await project.files.read(path))?.bytes ?? new Uint8Array(), path);
    const scene = new Scene(
      registry,
      readScene(registry, text, path).document,
      project.templates,
      project.assets,
    );
    // The frame may name nodes inside its instances.
    await project.work.loaded();
    this.leaveOtherScene(this.isEnded ? undefined : scene);
    if (this.isEnded) scene.dispose();
    else this.tab.scene.clearLive();
  }

  private leaveOtherScene(next = this.tab.scene): void {
    const left = this.shown.value;
    this.shown.set(next);
    if (left !== this.tab.scene) left.dispose();
  }
}
