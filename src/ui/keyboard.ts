import { chordOf, type Editor, type KeyInput } from "../editor/index.ts";
import { isTextField, modifiersOf } from "./platform.ts";

const SAVE_CHORDS = ["Mod+S", "Mod+Shift+S"];
const HISTORY_CHORDS = ["Mod+Z", "Mod+Shift+Z", "Mod+Y"];

export function keyInputOf(event: KeyboardEvent): KeyInput {
  return { key: event.key, code: event.code, ...modifiersOf(event) };
}

function contextOf({ target }: Event): string | undefined {
  return target instanceof Element
    ? target.closest<HTMLElement>("[data-key-context]")?.dataset.keyContext
    : undefined;
}

/** Text that a person has marked, as in the Console, is theirs to copy. */
function copiesMarkedText(chord: string): boolean {
  return chord === "Mod+C" && getSelection()?.isCollapsed === false;
}

function offer(editor: Editor, event: KeyboardEvent): void {
  const input = keyInputOf(event);
  const used = editor.input.keyDown(input, contextOf(event));
  // The browser hands over its clipboard only in the paste event, which preventing the key would stop.
  if (used && chordOf(input) !== "Mod+V") event.preventDefault();
}

function offerAsShortcut(editor: Editor, event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing) return;
  const input = keyInputOf(event);
  const chord = chordOf(input);
  const saves = SAVE_CHORDS.includes(chord);
  if (saves) event.preventDefault();
  if (document.querySelector("[role=menu], [role=dialog]") || copiesMarkedText(chord)) return;
  // A fly key that is still held when the flight ends must not go on to choose a tool.
  if (event.repeat && (!input.mod || saves)) return;
  if (isTextField(event.target)) {
    // With nothing typed in it, a field has no undo of its own to offer.
    const undoes = HISTORY_CHORDS.includes(chord) && event.target.dataset.untouched !== undefined;
    if (!saves && !undoes) return;
    // Fields commit when they lose the focus.
    event.target.blur();
  }
  offer(editor, event);
}

/** Feeds the window's keys to the input router until `signal` aborts. */
export function listenToKeyboard(editor: Editor, signal: AbortSignal): void {
  // A drag in progress gets keys ahead of whatever has the focus. Otherwise the focused control goes first.
  const duringDrag = (event: KeyboardEvent): void => {
    const cancelsPanelDrag = event.key === "Escape" && editor.tab.document.openTransaction;
    if (!editor.input.gesture.value && !cancelsPanelDrag) return;
    event.stopPropagation();
    offer(editor, event);
  };
  const keyUp = (event: KeyboardEvent): void => {
    // Letting go of Alt after an orbit would move the focus to the browser's menu.
    if (event.key === "Alt") event.preventDefault();
    editor.input.keyUp(keyInputOf(event));
  };
  addEventListener("keydown", duringDrag, { capture: true, signal });
  addEventListener("keydown", (event) => offerAsShortcut(editor, event), { signal });
  addEventListener("keyup", keyUp, { capture: true, signal });
  addEventListener("blur", () => editor.cancelGesture(), { signal });
}
