import { CLICK_PIXELS, distanceBetween } from "../editor/index.ts";
import { windowOf } from "./window-context.ts";

/** Exactly one of `release` and `cancel` is called. */
export interface PanelDrag {
  move(event: PointerEvent): void;
  release(): void;
  cancel(): void;
}

interface PressOptions {
  /** Called once the pointer has gone far enough. */
  begin(): PanelDrag;
  /** Called instead, if the button is released before then. */
  click?(event: PointerEvent): void;
  /** Makes the press itself the start of the drag. */
  readonly atOnce?: boolean;
}

const RIGHT_BUTTON_HELD = 2;

/** Follows a left press in a panel. Escape, a right click and losing the window's focus cancel its drag. */
export function followPress(
  press: PointerEvent,
  owner: Element,
  { begin, click, atOnce }: PressOptions,
): void {
  const view = windowOf(owner);
  const abort = new AbortController();
  const options = { capture: true, signal: abort.signal };
  let drag: PanelDrag | undefined;
  let cancelled = false;

  const cancel = (): void => {
    if (!cancelled) drag?.cancel();
    cancelled = true;
  };
  const move = (event: PointerEvent): void => {
    // A second button arrives as a move, and not as a press.
    if (event.buttons & RIGHT_BUTTON_HELD) cancel();
    if (cancelled || (!drag && !atOnce && distanceBetween(press, event) < CLICK_PIXELS)) return;
    if (!drag) owner.setPointerCapture(press.pointerId);
    drag ??= begin();
    drag.move(event);
  };
  const release = (event: PointerEvent): void => {
    abort.abort();
    if (cancelled) return;
    if (drag) drag.release();
    else click?.(event);
  };
  const lose = (): void => {
    abort.abort();
    cancel();
  };
  view.addEventListener("pointermove", move, options);
  view.addEventListener("pointerup", release, options);
  view.addEventListener("pointercancel", lose, options);
  view.addEventListener("blur", lose, { signal: abort.signal });
  view.addEventListener("keydown", (event) => event.key === "Escape" && cancel(), options);
  // The right click that cancels must not also open a menu.
  view.addEventListener("contextmenu", (event) => drag && event.stopPropagation(), options);
  if (atOnce) move(press);
}
