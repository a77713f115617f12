import type { Transaction } from "../document/index.ts";
import type { Signal } from "../plugin/index.ts";
import type { Editor } from "./editor.ts";
import { CLICK_PIXELS, distanceBetween, type KeyInput, type PointerInput } from "./input-events.ts";
import type { Gesture, Hint } from "./input-router.ts";
import { TypedAmount } from "./typed-amount.ts";

/**
 * What all drags that edit by an amount have in common: one transaction, a typed number that overrides
 * the pointer, Ctrl to invert snapping, and Enter to finish. A subclass says what the amount does.
 */
export abstract class AmountDrag implements Gesture {
  readonly cursor = "grabbing";
  readonly interrupted: Signal;
  readonly typed = new TypedAmount();
  hints: readonly Hint[];
  pointer: PointerInput;
  /** False until the pointer has gone further than a click would, or a key has set something. */
  protected begun = false;
  protected readonly transaction: Transaction;

  constructor(
    protected readonly editor: Editor,
    readonly press: PointerInput,
    label: string,
  ) {
    this.pointer = press;
    this.hints = [
      { keys: ["Mod"], text: editor.snapping.settings.value.enabled ? "Don't snap" : "Snap" },
      { keys: ["0–9"], text: "Type the amount" },
      { keys: ["Escape"], text: "Cancel" },
      { button: "right", text: "Cancel" },
    ];
    this.transaction = editor.tab.document.begin(label);
    this.interrupted = this.transaction.closed;
    editor.viewport.requestFrame();
  }

  /** Rewrites the transaction for the pointer and the typed number as they are now. */
  protected abstract apply(): void;

  /** The last chance to write before the commit. */
  protected finish(): void {}

  protected get snaps(): boolean {
    return this.editor.snapping.isOn(this.pointer);
  }

  /** Whether the pointer is where it was pressed, in which case nothing changes, even with snapping on. */
  protected get isAtStart(): boolean {
    return distanceBetween(this.pointer, this.press) < 0.5;
  }

  move(input: PointerInput): void {
    const same = input.x === this.pointer.x && input.y === this.pointer.y && input.mod === this.pointer.mod;
    this.pointer = input;
    this.begun ||= distanceBetween(input, this.press) >= CLICK_PIXELS;
    // A click with a shaky hand changes nothing.
    if (!same && this.begun) this.refresh();
  }

  keyDown(input: KeyInput): boolean {
    if (input.key === "Enter") {
      this.commit();
      return true;
    }
    if (input.mod || input.alt || !this.takeKey(input)) {
      this.keyUp(input);
      return false;
    }
    this.begun = true;
    this.refresh();
    return true;
  }

  keyUp({ mod }: KeyInput): void {
    this.move({ ...this.pointer, mod });
  }

  /** In a dense level, the next thing to add to the selection is often right under a handle. */
  passesClick({ shift, mod }: PointerInput): boolean {
    return !this.begun && (shift || mod);
  }

  release(input: PointerInput): void {
    this.move(input);
    this.commit();
  }

  cancel(): void {
    this.transaction.cancel();
    this.editor.viewport.requestFrame();
  }

  protected takeKey(input: KeyInput): boolean {
    return this.typed.take(input);
  }

  private refresh(): void {
    this.apply();
    this.editor.viewport.requestFrame();
  }

  private commit(): void {
    this.finish();
    this.transaction.commit();
    this.editor.viewport.requestFrame();
  }
}
