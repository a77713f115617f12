import type { Button, Editor, PointerInput } from "../../editor/index.ts";
import type { Dispose } from "../../plugin/index.ts";
import { modifiersOf } from "../../ui/index.ts";

/** By their bits in `PointerEvent.buttons`. */
const BUTTONS = [
  [1, "left"],
  [2, "right"],
  [4, "middle"],
] as const;

const PIXELS_PER_LINE = 33;

/** Safari reports a pinch this way, and not as a wheel. */
interface PinchEvent extends MouseEvent {
  readonly scale: number;
}

export function pointerInput(element: HTMLElement, event: MouseEvent): PointerInput {
  const { left, top } = element.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top, ...modifiersOf(event) };
}

/** Turns an element's DOM events into the plain ones that the input router takes. */
export function forwardPointerEvents(element: HTMLElement, editor: Editor): Dispose {
  const { input } = editor;
  const stop = new AbortController();
  const on = <E extends Event>(type: string, listener: (event: E) => void): void =>
    element.addEventListener(type, listener as EventListener, { signal: stop.signal, passive: false });
  /** By bit, the button that each held one counts as. */
  const held = new Map<number, Button>();

  // A second button, pressed or released while one is held, comes as a pointermove. So buttons are compared.
  const follow = (event: PointerEvent): void => {
    if (!event.isPrimary) return;
    const point = {
      ...pointerInput(element, event),
      ...(event.pointerType === "pen" && { pressure: event.pressure }),
    };
    if (event.type === "pointermove") input.move(point);
    if (event.type !== "pointerdown" && held.size === 0) return;
    for (const [bit, name] of BUTTONS) {
      const was = held.get(bit);
      if (event.buttons & bit && !was) {
        // On macOS, Ctrl with the only button is the right click.
        const button = name === "left" && event.ctrlKey && !point.mod ? "right" : name;
        held.set(bit, button);
        input.press({ ...point, button });
      } else if (!(event.buttons & bit) && was) {
        held.delete(bit);
        input.release({ ...point, button: was });
      }
    }
  };
  on<PointerEvent>("pointerdown", (event) => {
    // Focus first: a field that is being typed in commits before the press changes the selection.
    element.toggleAttribute("data-pressed", true);
    if (element.ownerDocument.activeElement !== element) element.focus({ preventScroll: true });
    if (event.isTrusted) element.setPointerCapture(event.pointerId);
    held.clear();
    follow(event);
  });
  on("blur", () => element.removeAttribute("data-pressed"));
  on("pointermove", follow);
  on("pointerup", follow);
  on("pointerleave", () => input.leave());
  on("pointercancel", () => {
    held.clear();
    input.cancel();
  });
  // The browser would otherwise look for text to mark, or start its own scrolling for the middle button.
  on("mousedown", (event) => event.preventDefault());
  on("contextmenu", (event) => event.preventDefault());

  on<WheelEvent>("wheel", (event) => {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE;
    const point = pointerInput(element, event);
    input.wheel({ ...point, mod: event.ctrlKey, deltaX: event.deltaX * unit, deltaY: event.deltaY * unit });
  });
  let pinchScale = 1;
  on("gesturestart", () => {
    pinchScale = 1;
  });
  on<PinchEvent>("gesturechange", (event) => {
    const deltaY = 100 * Math.log(pinchScale / event.scale);
    pinchScale = event.scale;
    input.wheel({ ...pointerInput(element, event), mod: true, deltaX: 0, deltaY });
  });
  return () => stop.abort();
}
