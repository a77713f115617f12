import type { Dispose } from "../../plugin/index.ts";

export interface Press {
  readonly signal: string;
  readonly value: string | undefined;
}

/** A button under the pointer, and what hears of it. */
export interface FoundButton {
  readonly button: HTMLElement;
  press(press: Press): void;
}

function move(attribute: string, from: HTMLElement | undefined, to: HTMLElement | undefined): void {
  if (from === to) return;
  from?.removeAttribute(attribute);
  to?.setAttribute(attribute, "");
}

/** Works the buttons that lie over `surface` with its own pointer events, and lets all others go on. */
export function workButtons(
  surface: HTMLElement,
  find: (event: MouseEvent) => FoundButton | undefined,
): Dispose {
  const stop = new AbortController();
  const on = (type: string, listener: (event: MouseEvent) => void): void =>
    surface.addEventListener(type, listener as EventListener, { capture: true, signal: stop.signal });
  const under = (event: MouseEvent): FoundButton | undefined =>
    surface.ownerDocument.pointerLockElement ? undefined : find(event);
  let hovered: HTMLElement | undefined;
  let held: HTMLElement | undefined;
  let cursor = "";
  /** From a press on a button until the next press, as the mouse's own events come after the pointer's. */
  let isOurs = false;

  const hover = (button: HTMLElement | undefined): void => {
    if (button && !hovered) [cursor, surface.style.cursor] = [surface.style.cursor, "pointer"];
    else if (hovered && !button) surface.style.cursor = cursor;
    move("data-hover", hovered, button);
    hovered = button;
  };
  const hold = (button: HTMLElement | undefined): void => {
    move("data-active", held, button);
    held = button;
  };
  on("pointermove", (event) => hover(under(event)?.button));
  on("pointerdown", (event) => {
    const found = event.button === 0 ? under(event) : undefined;
    isOurs = found !== undefined;
    hold(found?.button);
  });
  on("pointerup", (event) => {
    const found = held && under(event);
    if (found && found.button === held && !held.matches(":disabled"))
      found.press({ signal: held.dataset.signal ?? "", value: held.dataset.value });
    hold(undefined);
  });
  for (const type of ["pointerleave", "pointercancel"])
    on(type, () => {
      hover(undefined);
      hold(undefined);
    });
  for (const type of ["pointerdown", "pointerup", "mousedown", "click"])
    on(type, (event) => isOurs && event.stopImmediatePropagation());
  return () => {
    stop.abort();
    hover(undefined);
  };
}
