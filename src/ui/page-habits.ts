import { DIALOG, elementOf, isTextField, leaveField } from "./platform.ts";

/** Turns off what a browser does for documents and an editor must not do, until `signal` aborts. */
export function curbPageHabits(view: Window, signal: AbortSignal): void {
  const options = { capture: true, passive: false, signal };
  // A trackpad pinch arrives as Ctrl+wheel, or in Safari as gesture events.
  view.addEventListener(
    "wheel",
    (event) => (event.ctrlKey || event.metaKey) && event.preventDefault(),
    options,
  );
  for (const type of ["gesturestart", "gesturechange", "gestureend"]) {
    view.addEventListener(type, (event) => event.preventDefault(), options);
  }
  const contextMenu = (event: MouseEvent): void => {
    if (!isTextField(event.target) || event.target !== view.document.activeElement) event.preventDefault();
  };
  view.addEventListener("contextmenu", contextMenu, options);
  view.addEventListener("pointerdown", (event) => letGoBeforePress(view, event), options);
}

/** The browser moves the focus only after a press, when a field's commit would cancel the drag just begun. */
function letGoBeforePress(view: Window, { target }: PointerEvent): void {
  const focused = view.document.activeElement;
  const pressed = elementOf(target);
  // A press within a text editor lands on one of its lines, and not on the element that has the focus.
  if (focused === pressed || (isTextField(focused) && pressed && focused.contains(pressed))) return;
  if (isTextField(focused) && !focused.closest(DIALOG)) leaveField(focused);
  // Marked text keeps Ctrl+C to itself, and a press on something unmarkable would leave it marked.
  if (pressed && !pressed.closest(`.markable, [contenteditable], ${DIALOG}`))
    view.getSelection()?.removeAllRanges();
}
