import { type Space, suitsSpace } from "../document/index.ts";
import { Cell, defineExtensionPoint, Signal } from "../plugin/index.ts";
import { commands } from "./commands.ts";
import type { Editor } from "./editor.ts";
import type { Button, ButtonInput, KeyInput, PointerInput, WheelInput } from "./input-events.ts";
import { type KeyBinding, TOOL_CONTEXT } from "./keymap.ts";
import { type Mode, modeName, VIEWPORT_CONTEXT } from "./modes.ts";

/** One entry of the status bar: what an input does right now. */
export interface Hint {
  readonly button?: Button | "wheel";
  /** Chords such as "Shift" or "Mod+D". */
  readonly keys?: readonly string[];
  readonly text: string;
}

/** Owns the pointer from a press until it is released or cancelled. Exactly one of the two is called. */
export interface Gesture {
  move(input: PointerInput): void;
  release(input: PointerInput): void;
  cancel(): void;
  /** Asked at the release. True cancels the gesture, and offers the whole click to the handlers after its own. */
  passesClick?(input: PointerInput): boolean;
  /**
   * For a gesture of several clicks. It is asked at each release of the left button, and true keeps it going.
   * Between the clicks the camera can be moved.
   */
  continues?(input: PointerInput): boolean;
  /** Each press of the left button after the one that began it. */
  pressAgain?(input: PointerInput): void;
  /** Returns true to keep the key from the keymap. */
  keyDown?(input: KeyInput): boolean;
  keyUp?(input: KeyInput): void;
  wheel?(input: WheelInput): void;
  /** Fires if something else ends the gesture's work, as Undo does by cancelling its transaction. */
  readonly interrupted?: Pick<Signal, "subscribe">;
  /** Read after each event. The status bar is redrawn when it is a different list. */
  readonly hints?: readonly Hint[] | undefined;
  /** A CSS cursor. */
  readonly cursor?: string;
}

/** The order in which a press is offered. */
const LAYERS = ["camera", "mode", "handles", "gizmo", "elements", "selection"] as const;

export interface PointerHandler {
  readonly id: string;
  readonly layer: (typeof LAYERS)[number];
  /** Set if it is only for scenes of one space. */
  readonly space?: Space;
  press?(editor: Editor, input: ButtonInput): Gesture | undefined;
  /** Gets undefined if the pointer is elsewhere or a handler before it took the hover. Returns true to take it. */
  hover?(editor: Editor, input: PointerInput | undefined): boolean;
  wheel?(editor: Editor, input: WheelInput): boolean;
  readonly hints?: readonly Hint[];
}

export const pointerHandlers = defineExtensionPoint<PointerHandler>(
  "pointer handlers",
  (handler) => handler.id,
);

function handlerOf(editor: Editor, mode: Mode): PointerHandler {
  return {
    id: modeName(mode),
    layer: "mode",
    hints: mode.hintsNow?.(editor) ?? mode.hints ?? [],
    press: (_, input) => mode.press?.(editor, input),
    hover: (_, input) => mode.hover?.(editor, input) ?? false,
    wheel: (_, input) => mode.wheel?.(editor, input) ?? false,
  };
}

interface Taken {
  readonly press: ButtonInput;
  readonly by: PointerHandler;
  readonly later: readonly PointerHandler[];
}

/** The one way in for the viewport's pointer and for keys. It takes plain events, so it runs without a browser. */
export class InputRouter {
  readonly gesture = new Cell<Gesture | undefined>(undefined);
  /** The gesture's, if it has any. */
  readonly hints = new Cell<readonly Hint[] | undefined>(undefined);
  /** True while the pointer is over something that a press would grab. */
  readonly hovering = new Cell(false);
  /** True while the pointer is over the viewport. */
  pointerInside = false;
  readonly contextMenuRequested = new Signal<PointerInput>();
  /** Where the pointer last was in the viewport. */
  pointer: PointerInput | undefined;
  private taken: Taken | undefined;
  /** A gesture of several clicks, while the camera has the pointer. */
  private paused: { readonly gesture: Gesture; readonly taken: Taken | undefined } | undefined;

  constructor(private readonly editor: Editor) {}

  /** From here on, a drag ends if the plugin that took it goes. */
  start(): void {
    const { registry } = this.editor;
    registry.observe(pointerHandlers, (handler) => () => {
      if (this.taken?.by === handler) this.editor.cancelGesture();
    });
  }

  get handlers(): readonly PointerHandler[] {
    const rank = (handler: PointerHandler): number => LAYERS.indexOf(handler.layer);
    const { registry, tab, mode } = this.editor;
    return [...(mode.current ? [handlerOf(this.editor, mode.current)] : []), ...registry.all(pointerHandlers)]
      .filter((handler) => suitsSpace(handler, tab.scene.space))
      .filter(({ layer }) => !this.editor.running.value || layer === "camera" || layer === "selection")
      .sort((a, b) => rank(a) - rank(b));
  }

  press(input: ButtonInput): void {
    const gesture = this.gesture.value;
    this.guarded(() => {
      if (!gesture) this.offer(input, this.handlers);
      else if (input.button === "right") this.cancel();
      else if (gesture.continues && !this.pauseForCamera(gesture, input) && input.button === "left")
        gesture.pressAgain?.(input);
    });
  }

  /** Gives the pointer to a gesture that a command began. It has `continues`, and ends with a click or by itself. */
  begin(gesture: Gesture): void {
    this.cancel();
    this.guarded(() => this.adopt(gesture));
  }

  move(input: PointerInput): void {
    this.pointer = input;
    const gesture = this.gesture.value;
    this.guarded(() => (gesture ? gesture.move(input) : this.hover(input)));
  }

  release(input: ButtonInput): void {
    const { taken } = this;
    const gesture = this.gesture.value;
    if (!gesture || input.button !== (taken?.press.button ?? "left")) return;
    this.guarded(() => {
      if (gesture.continues?.(input) || this.gesture.value !== gesture) return;
      this.take();
      if (taken && gesture.passesClick?.(input)) {
        gesture.cancel();
        this.offer(taken.press, taken.later);
        this.release(input);
      } else gesture.release(input);
      if (this.paused) this.resume();
      else this.hover(input);
    });
  }

  leave(): void {
    if (!this.gesture.value) this.hover(undefined);
  }

  wheel(input: WheelInput): void {
    const gesture = this.gesture.value;
    // The camera takes every turn of the wheel, so a mode could never have one after it.
    const handlers = this.handlers.toSorted(
      (a, b) => Number(b.layer === "mode") - Number(a.layer === "mode"),
    );
    this.guarded(() => {
      if (gesture && !gesture.continues) gesture.wheel?.(input);
      else handlers.some((handler) => handler.wheel?.(this.editor, input));
    });
  }

  /** What a key is bound to. `focused` lists the key contexts around the focus, innermost first. */
  bindingFor(input: KeyInput, focused: readonly string[]): KeyBinding | undefined {
    const binding = this.editor.keymap.find(input, this.withMode(focused));
    if (!binding || binding.context || !focused.includes(TOOL_CONTEXT)) return binding;
    const command = this.editor.registry.find(commands, binding.command);
    return command?.inTools || command?.whileTyping === "always" ? binding : undefined;
  }

  /** Offers a key to the gesture, the mode, the focused contexts and the global keymap. True if it was used. */
  keyDown(input: KeyInput, focused: readonly string[] = []): boolean {
    const gesture = this.gesture.value;
    if (input.key === "Escape" && (gesture || this.editor.tab.document.openTransaction)) {
      this.editor.cancelGesture();
      return true;
    }
    if (gesture && this.guarded(() => gesture.keyDown?.(input))) return true;
    const mode = this.editor.mode.current;
    const modeIsFocused = mode && this.withMode(focused).includes(modeName(mode));
    if (modeIsFocused && this.guarded(() => mode.keyDown?.(this.editor, input))) return true;
    const binding = this.bindingFor(input, focused);
    if (binding) void this.editor.invoke(binding.command, binding.args);
    return binding !== undefined;
  }

  keyUp(input: KeyInput): void {
    this.guarded(() => this.gesture.value?.keyUp?.(input));
    this.guarded(() => this.editor.mode.current?.keyUp?.(this.editor, input));
  }

  cancel(): void {
    this.take()?.cancel();
    if (!this.paused) return;
    this.resume();
    this.cancel();
  }

  private withMode(focused: readonly string[]): readonly string[] {
    const mode = this.editor.mode.current;
    if (!mode) return focused;
    return focused.flatMap((context) => (context === VIEWPORT_CONTEXT ? [modeName(mode), context] : context));
  }

  private offer(press: ButtonInput, handlers: readonly PointerHandler[]): void {
    for (const [index, handler] of handlers.entries()) {
      const gesture = handler.press?.(this.editor, press);
      if (!gesture) continue;
      this.taken = { press, by: handler, later: handlers.slice(index + 1) };
      this.adopt(gesture);
      return;
    }
  }

  private adopt(gesture: Gesture): void {
    this.gesture.set(gesture);
    gesture.interrupted?.subscribe(
      () => [this.gesture.value, this.paused?.gesture].includes(gesture) && this.cancel(),
    );
  }

  private pauseForCamera(gesture: Gesture, press: ButtonInput): boolean {
    const { taken } = this;
    this.offer(
      press,
      this.handlers.filter(({ layer }) => layer === "camera"),
    );
    if (this.gesture.value !== gesture) this.paused = { gesture, taken };
    return this.paused !== undefined;
  }

  private resume(): void {
    this.taken = this.paused?.taken;
    this.gesture.set(this.paused?.gesture);
    this.paused = undefined;
  }

  private take(): Gesture | undefined {
    const gesture = this.gesture.value;
    this.taken = undefined;
    this.gesture.set(undefined);
    this.hints.set(undefined);
    return gesture;
  }

  private hover(input: PointerInput | undefined): void {
    this.pointerInside = input !== undefined;
    let taken = false;
    for (const handler of this.handlers) {
      const offered = taken ? undefined : input;
      const { registry, mode } = this.editor;
      const source = (handler.layer === "mode" && mode.current) || handler;
      if (registry.contain(source, () => handler.hover?.(this.editor, offered))) taken = true;
    }
    this.hovering.set(taken);
  }

  /** A gesture that fails must not keep the pointer, nor leave half an edit behind. */
  private guarded<R>(handle: () => R): R | undefined {
    try {
      return handle();
    } catch (error) {
      this.editor.cancelGesture();
      this.editor.log.failure(error);
      return undefined;
    } finally {
      this.hints.set(this.gesture.value?.hints);
    }
  }
}
