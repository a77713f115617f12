import { defineService, type Editor, type Hint, type SceneTab } from "../../editor/index.ts";
import { Cell, Signal, UserError } from "../../plugin/index.ts";
import { type AdvanceRequest, describeReport, Fault, type RunOptions } from "../../simulation/index.ts";
import { projectScripts } from "../scripts/commands.ts";
import { logOutput, Run, worldsOf } from "./run.ts";
import { refuseBrokenScripts } from "./start-request.ts";

/** The editor's one run: starting it, keeping its clock, and all that stops it. */
class Runner {
  readonly current = new Cell<Run | undefined>(undefined);
  readonly showsColliders = new Cell(false);
  /** Fires when a script's failure has been logged. */
  readonly faulted = new Signal();
  isPaused = false;
  private waiting: (() => void)[] = [];
  /** Rises with each pause, so that only one clock is ever going. */
  private clock = 0;

  constructor(private readonly editor: Editor) {
    editor.tabs.active.subscribe(() => this.stop("its tab was closed or left"));
    editor.service(projectScripts).reloading.subscribe(() => this.stop("the project's code was reloaded"));
    editor.registry.deactivating.subscribe(() => this.stop("the project's code was reloaded"));
    this.showsColliders.subscribe(() => editor.commandStateChanged.emit());
  }

  require(): Run {
    const run = this.current.value;
    if (!run) throw new UserError("Nothing is running.");
    return run;
  }

  /** Resolves when the first frame is shown. With `paused`, the caller moves it on. */
  async start(tab: SceneTab, options: RunOptions, { paused = false } = {}): Promise<Run> {
    const { editor } = this;
    this.stop();
    editor.cancelGesture();
    // A script that was saved a moment ago is what the person wants to try.
    await editor.project.work.settled();
    if (editor.tab !== tab) throw new UserError("The scene's tab was left before it could start.");
    this.stop();
    refuseBrokenScripts(editor, tab);
    const run = new Run(editor, tab, options);
    this.isPaused = paused && options.kind !== "settle";
    this.current.set(run);
    this.publish();
    await editor.project.work.run(`Starting ${tab.title}`, () => this.guarded(run, run.start()));
    if (!paused && !this.isPaused) void this.keepTime(run);
    return run;
  }

  /** A reason is told to the person. */
  stop(reason?: string, gently = true): void {
    const run = this.current.value;
    if (!run) return;
    run.end(gently);
    this.current.set(undefined);
    this.publish();
    if (reason === undefined) return;
    const message = `${run.options.kind === "play" ? "The game" : "The simulation"} stopped, because ${reason}.`;
    this.editor.log.info(message);
    this.editor.remarked.emit(message);
  }

  setPaused(paused: boolean): void {
    const run = this.require();
    if (paused === this.isPaused) return;
    this.isPaused = paused;
    this.clock++;
    this.publish();
    // A frame that is on its way would otherwise move things after the pause.
    if (paused) void this.editor.project.work.run("Pausing", () => run.settled());
    else if (run.lastFrame) void this.keepTime(run);
  }

  /** Rejects, having stopped the run, if a script fails. */
  advance(run: Run, request: AdvanceRequest): Promise<void> {
    return this.guarded(run, run.advance({ ...request, debugLines: this.showsColliders.value }));
  }

  private async guarded(run: Run, work: Promise<void>): Promise<void> {
    try {
      await work;
    } catch (error) {
      // A run that was stopped on purpose rejects whatever it was doing.
      if (run.isEnded) return;
      this.stop(undefined, false);
      logOutput(this.editor, error);
      throw error;
    } finally {
      for (const resolve of this.waiting.splice(0)) resolve();
    }
  }

  private async keepTime(run: Run): Promise<void> {
    const clock = ++this.clock;
    const goesOn = (): boolean => !run.isEnded && clock === this.clock;
    let last = performance.now();
    try {
      while (goesOn()) {
        await worldsOf(this.editor).nextFrame();
        const seconds = (performance.now() - last) / 1000;
        last = performance.now();
        if (goesOn()) await this.advance(run, { seconds });
      }
    } catch (error) {
      reportFault(this.editor, error);
    }
  }

  private playHints(): Hint[] {
    const keyed = (command: string, text: string): Hint[] => {
      const chord = this.editor.keymap.chordFor(command);
      return chord === undefined ? [] : [{ keys: [chord], text }];
    };
    const stops = [...keyed("simulate.pause", "Pause"), ...keyed("simulate.stop", "Stop")];
    return [{ text: "The game has the keys and the mouse while its picture has the focus" }, ...stops];
  }

  private publish(): void {
    const run = this.current.value;
    const state = this.isPaused ? "paused" : run?.options.kind === "play" ? "playing" : "simulating";
    const nextFrame = (): Promise<void> => new Promise((resolve) => this.waiting.push(resolve));
    const hints = state === "playing" ? this.playHints() : undefined;
    this.editor.running.set(run && { state, hints, nextFrame });
    for (const resolve of this.waiting.splice(0)) resolve();
  }
}

/** Logs a script's failure with its node and its line as links. */
export function reportFault(editor: Editor, error: unknown): void {
  if (!(error instanceof Fault)) {
    editor.log.failure(error);
    return;
  }
  const { report } = error;
  // A path beside a node would be taken for its scene. The script's is in the message.
  editor.log.error(describeReport(report), report.node === undefined ? report : { node: report.node });
  editor.service(runner).faulted.emit();
}

export const runner = defineService((editor) => new Runner(editor));
