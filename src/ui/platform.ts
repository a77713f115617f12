import type { Modifiers } from "../editor/index.ts";

const isMac = typeof navigator !== "undefined" && /Mac|iPhone|iPad/.test(navigator.platform);

/** The modifiers of a key, pointer or wheel event, with Cmd standing for Ctrl on macOS. */
export function modifiersOf(
  event: Pick<MouseEvent, "shiftKey" | "ctrlKey" | "metaKey" | "altKey">,
): Modifiers {
  return { shift: event.shiftKey, mod: isMac ? event.metaKey : event.ctrlKey, alt: event.altKey };
}

const KEY_LABELS = new Map([
  ["Mod", isMac ? "Cmd" : "Ctrl"],
  ["Alt", isMac ? "Option" : "Alt"],
  ["Escape", "Esc"],
  ["Delete", "Del"],
  ["Plus", "+"],
]);

/** A chord as this machine's keys are labelled: "Ctrl+Shift+Z" for "Mod+Shift+Z". */
export function chordLabel(chord: string): string {
  return chord
    .split("+")
    .map((key) => KEY_LABELS.get(key) ?? key.replace(/^Numpad/, "Num ").replace("Decimal", "."))
    .join("+");
}

const NOT_TYPED_IN = ["checkbox", "radio", "range", "color", "button", "file"];

/** Matches modals and popovers. */
export const DIALOG = "[role=dialog]";

/** Not `instanceof`, which is false for an element of another window. */
export function elementOf(target: EventTarget | null): HTMLElement | undefined {
  return target && "tagName" in target ? (target as HTMLElement) : undefined;
}

export function isTextField(target: EventTarget | null): target is HTMLElement {
  const element = elementOf(target);
  if (element?.tagName === "INPUT") return !NOT_TYPED_IN.includes((element as HTMLInputElement).type);
  return (
    element !== undefined && (["TEXTAREA", "SELECT"].includes(element.tagName) || element.isContentEditable)
  );
}

/** Takes the focus from a field. In a tool it stays with the tool, so that the next key can't edit the scene. */
export function leaveField(field: HTMLElement): void {
  const toolWindow = field.closest<HTMLElement>("[data-key-context=tool] > .panel");
  if (toolWindow) toolWindow.focus({ preventScroll: true });
  else field.blur();
}
