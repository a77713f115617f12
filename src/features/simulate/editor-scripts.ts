// Scripts that ask to run while editing get a world of their own, whose frames lie over the scene as a simulation's
// do. It is put away before any command or edit, so none can take in what a script made, and begins anew after it.
import type { Editor, SceneTab } from "../../editor/index.ts";
import { type Dispose, disposeAll } from "../../plugin/index.ts";
import { type Frame, showFrame, type WorldLink } from "../../simulation/index.ts";
import { projectScripts } from "../scripts/commands.ts";
import { logEvent, worldsOf } from "./run.ts";
import { reportFault } from "./runner.ts";
import { startRequestFor } from "./start-request.ts";

const RESTART_MILLISECONDS = 150;

export class EditorScripts {
  readonly dispose: Dispose;
  private link: WorldLink | undefined;
  private shownIn: SceneTab | undefined;
  private stopFollowing: Dispose = () => undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** Rises whenever the world that is running is out of date. */
  private serial = 0;
  /** After a fault, the same scene is not tried again until it or the code has changed. */
  private failedAt: string | undefined;

  constructor(private readonly editor: Editor) {
    const restart = (): void => this.restart();
    const follow = (): void => {
      this.stopFollowing();
      this.stopFollowing = editor.tab.document.willEdit.subscribe(restart);
      restart();
    };
    follow();
    this.dispose = disposeAll(
      () => this.putAway(true),
      () => this.stopFollowing(),
      editor.tabs.active.subscribe(follow),
      editor.willRun.subscribe(restart),
      editor.running.subscribe(restart),
      editor.service(projectScripts).reloaded.subscribe(() => {
        this.failedAt = undefined;
        restart();
      }),
    );
  }

  private get state(): string {
    const { key, document } = this.editor.tab;
    return `${key} ${document.history.revision}`;
  }

  private get names(): string[] {
    return this.editor
      .service(projectScripts)
      .all.flatMap(({ schema }) => (schema.runInEditor ? schema.name : []));
  }

  private putAway(forGood = false): void {
    this.serial++;
    clearTimeout(this.timer);
    this.shownIn?.scene.clearLive();
    this.shownIn = undefined;
    if (!forGood) return;
    this.link?.end();
    this.link = undefined;
  }

  private restart(): void {
    const mayBeWanted = this.names.length > 0 && !this.editor.running.value;
    this.putAway(!mayBeWanted);
    if (mayBeWanted) this.timer = setTimeout(() => void this.begin(), RESTART_MILLISECONDS);
  }

  private async begin(): Promise<void> {
    const { editor, serial } = this;
    const { tab } = editor;
    if (tab.document.openTransaction) return this.restart();
    if (this.failedAt === this.state || this.names.every((name) => tab.scene.withComponent(name).size === 0))
      return this.putAway(true);
    this.link ??= worldsOf(editor).open(editor.project.blocks.withUnsaved());
    const { link } = this;
    try {
      let frame = await link.start(await startRequestFor(editor, tab, { kind: "edit" }));
      for (let last = performance.now(); serial === this.serial; ) {
        this.show(tab, frame);
        await worldsOf(editor).nextFrame();
        const seconds = (performance.now() - last) / 1000;
        last = performance.now();
        if (serial === this.serial) frame = await link.advance({ seconds });
      }
    } catch (error) {
      if (link !== this.link) return;
      this.failedAt = this.state;
      this.putAway(true);
      reportFault(editor, error);
    }
  }

  private show(tab: SceneTab, frame: Frame): void {
    this.shownIn = tab;
    showFrame(tab.scene, frame);
    for (const event of frame.events) logEvent(this.editor, event);
  }
}
