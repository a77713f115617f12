import { isTextField } from "./platform.ts";

/** Turns off what a browser does for documents and an editor must not do, until `signal` aborts. */
export function curbPageHabits(signal: AbortSignal): void {
  const options = { capture: true, passive: false, signal };
  // A trackpad pinch arrives as Ctrl+wheel, or in Safari as gesture events.
  addEventListener("wheel", (event) => (event.ctrlKey || event.metaKey) && event.preventDefault(), options);
  for (const type of ["gesturestart", "gesturechange", "gestureend"]) {
    addEventListener(type, (event) => event.preventDefault(), options);
  }
  const contextMenu = (event: MouseEvent): void => {
    if (!isTextField(event.target) || event.target !== document.activeElement) event.preventDefault();
  };
  addEventListener("contextmenu", contextMenu, options);
  addEventListener("pointerdown", letGoBeforePress, options);
}

/** The browser moves the focus only after a press, when a field's commit would cancel the drag just begun. */
function letGoBeforePress({ target }: PointerEvent): void {
  const focused = document.activeElement;
  if (focused === target) return;
  if (isTextField(focused) && !focused.closest("[role=dialog]")) focused.blur();
  // Marked text keeps Ctrl+C to itself, and a press on something unmarkable would leave it marked.
  if (target instanceof Element && !target.closest(".markable, [role=dialog]"))
    getSelection()?.removeAllRanges();
}
