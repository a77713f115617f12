import { chordOf, commands, type Editor, type KeyInput, VIEWPORT_CONTEXT } from "../editor/index.ts";
import { DIALOG, elementOf, isTextField, leaveField, modifiersOf } from "./platform.ts";

export function keyInputOf(event: KeyboardEvent): KeyInput {
  return { key: event.key, code: event.code, ...modifiersOf(event) };
}

/** The key contexts around the focus, innermost first. With the focus nowhere, keys go to the scene view. */
function contextsOf({ target }: Event): string[] {
  const focused = elementOf(target);
  if (!focused || focused === focused.ownerDocument.body) return [VIEWPORT_CONTEXT];
  const contexts: string[] = [];
  for (let element: HTMLElement | null = focused; element; element = element.parentElement) {
    if (element.dataset.keyContext) contexts.push(element.dataset.keyContext);
  }
  return contexts;
}

function offer(editor: Editor, event: KeyboardEvent): void {
  const input = keyInputOf(event);
  const used = editor.input.keyDown(input, contextsOf(event));
  // The browser hands over its clipboard only in the paste event, which preventing the key would stop.
  if (used && chordOf(input) !== "Mod+V") event.preventDefault();
}

/** AltGr, which many layouts need for brackets and the like, arrives as Ctrl+Alt on Windows. */
function couldBeTyping(event: KeyboardEvent): boolean {
  return event.getModifierState("AltGraph") || !(modifiersOf(event).mod || /^F\d+$/.test(event.key));
}

/** Runs the key's command if it is one of the few that work from within a field. */
function offerFromField(editor: Editor, event: KeyboardEvent, field: HTMLElement): void {
  const binding = editor.input.bindingFor(keyInputOf(event), contextsOf(event));
  const when = binding && editor.registry.find(commands, binding.command)?.whileTyping;
  if (!binding || couldBeTyping(event)) return;
  // With nothing typed in it, a field has no undo of its own to offer.
  if (when !== "always" && !(when === "untouched" && field.dataset.untouched !== undefined)) return;
  event.preventDefault();
  // Fields commit when they lose the focus. A text editor has nothing to commit, and keeps its caret.
  if (!field.isContentEditable) leaveField(field);
  void editor.invoke(binding.command, binding.args);
}

function offerAsShortcut(editor: Editor, event: KeyboardEvent, view: Window): void {
  if (event.defaultPrevented || event.isComposing) return;
  const input = keyInputOf(event);
  const chord = chordOf(input);
  // The browser's own Save would offer to store this page, which is never what is meant.
  const saves = /^Mod\+(Shift\+)?S$/.test(chord);
  if (saves) event.preventDefault();
  if (view.document.querySelector(`[role=menu], ${DIALOG}`)) return;
  // Text that a person has marked, as in the Console, is theirs to copy.
  if (chord === "Mod+C" && view.getSelection()?.isCollapsed === false) return;
  // A fly key that is still held when the flight ends must not go on to choose a tool.
  if (event.repeat && (!input.mod || saves)) return;
  // A mode may take Tab in the scene view. On a button beside the view, it must still move the focus.
  if (event.key === "Tab" && elementOf(event.target)?.closest("button")) return;
  if (isTextField(event.target)) offerFromField(editor, event, event.target);
  else offer(editor, event);
}

/** Feeds a window's keys to the input router until `signal` aborts. */
export function listenToKeyboard(editor: Editor, view: Window, signal: AbortSignal): void {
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
  view.addEventListener("keydown", duringDrag, { capture: true, signal });
  view.addEventListener("keydown", (event) => offerAsShortcut(editor, event, view), { signal });
  view.addEventListener("keyup", keyUp, { capture: true, signal });
  view.addEventListener("blur", () => editor.cancelGesture(), { signal });
}
