import { suitsSpace } from "../document/index.ts";
import { type Dispose, messageOf, Signal, UserError } from "../plugin/index.ts";
import type { Editor } from "./editor.ts";
import { type Mode, modes } from "./modes.ts";

/** Which mode is active. Each `enter` gets its `leave`, whether the mode is switched, replaced or unloaded. */
export class ActiveMode {
  private readonly changed = new Signal<string>();
  readonly subscribe = this.changed.subscribe;
  private entered: { readonly mode: Mode; dispose?: Dispose | undefined } | undefined;

  constructor(private readonly editor: Editor) {}

  /** Its id. */
  get value(): string {
    return this.current?.id ?? "";
  }

  get current(): Mode | undefined {
    return this.entered?.mode;
  }

  get hidesNodeTools(): boolean {
    return this.editor.running.value !== undefined || this.current?.hidesNodeTools?.(this.editor) === true;
  }

  /** Enters the first mode, and from then on follows the plugins and the active scene. */
  start(): void {
    this.settle();
    this.editor.registry.onChange(modes, () => this.settle());
    this.editor.tabs.active.subscribe(() => this.settle());
  }

  whyUnavailable(mode: Mode): string | undefined {
    if (suitsSpace(mode, this.editor.tab.scene.space)) return undefined;
    return `It is for ${mode.space?.toUpperCase()} scenes`;
  }

  set(id: string): void {
    const mode = this.editor.registry.find(modes, id);
    if (!mode) throw new UserError(`There is no mode "${id}".`);
    const reason = this.whyUnavailable(mode);
    if (reason) throw new UserError(`${mode.title} mode can't be entered. ${reason}.`);
    this.switchTo(mode);
  }

  private settle(): void {
    const same = this.editor.registry.find(modes, this.value);
    try {
      this.switchTo(same && !this.whyUnavailable(same) ? same : this.editor.registry.all(modes)[0]);
    } catch (error) {
      this.editor.log.failure(error);
    }
  }

  private switchTo(mode: Mode | undefined): void {
    if (mode === this.current) return;
    this.leave();
    try {
      if (mode) this.enter(mode);
    } finally {
      this.changed.emit(this.value);
      this.editor.viewport.requestFrame();
    }
  }

  private enter(mode: Mode): void {
    const entered: NonNullable<typeof this.entered> = { mode };
    this.entered = entered;
    try {
      const dispose = mode.enter?.(this.editor);
      if (typeof dispose === "function") entered.dispose = dispose as Dispose;
    } catch (error) {
      this.entered = undefined;
      const [first] = this.editor.registry.all(modes);
      if (first && first !== mode) this.enter(first);
      throw new UserError(`${mode.title} mode failed to start: ${messageOf(error)}`, { cause: error });
    }
  }

  private leave(): void {
    const { entered, editor } = this;
    if (!entered) return;
    for (const step of [() => editor.cancelGesture(), entered.dispose, () => entered.mode.leave?.(editor)]) {
      try {
        step?.();
      } catch (error) {
        editor.log.failure(error);
      }
    }
    this.entered = undefined;
  }
}
