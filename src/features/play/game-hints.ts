import type { Editor, Hint } from "../../editor/index.ts";
import type { Dispose } from "../../plugin/index.ts";

const HINTS: readonly Hint[] = [
  { text: "The game has the keys and the mouse" },
  { keys: ["Escape"], text: "Free the mouse" },
];

/** The scene view's hints are untrue while the game has the focus. */
export function showGameHints({ input: { hints } }: Editor, screen: HTMLElement): Dispose {
  const show = (): void => hints.set(HINTS);
  const hide = (): void => {
    // The press that takes the focus away may have begun a gesture, with hints of its own.
    if (hints.value === HINTS) hints.set(undefined);
  };
  screen.addEventListener("focus", show);
  screen.addEventListener("blur", hide);
  if (screen.ownerDocument.activeElement === screen) show();
  return () => {
    screen.removeEventListener("focus", show);
    screen.removeEventListener("blur", hide);
    hide();
  };
}
