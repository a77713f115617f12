import { UserError } from "../plugin/index.ts";
import type { KeyInput } from "./input-events.ts";

/** What these keys say on a US keyboard, for layouts that put other letters on them. */
const PUNCTUATION: Readonly<Record<string, string>> = {
  BracketLeft: "[",
  BracketRight: "]",
  Semicolon: ";",
  Quote: "'",
  Comma: ",",
  Period: ".",
  Backquote: "`",
};

/**
 * Letters go by what the key says, so Undo is Ctrl+Z on AZERTY and QWERTZ too. On a layout with no Latin
 * letters they go by position, as digits always do.
 */
function keyName({ key, code }: KeyInput): string {
  if (/^Numpad(\d|Decimal)$/.test(code)) return code;
  if (/^Digit\d$/.test(code)) return code.slice(5);
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  // Option+E and its like are dead keys on macOS.
  if (/^([^ -~]|Dead)$/u.test(key))
    return /^Key[A-Z]$/.test(code) ? code.slice(3) : (PUNCTUATION[code] ?? key);
  return key === " " ? "Space" : key === "+" ? "Plus" : key;
}

function join(held: Omit<KeyInput, "key" | "code">, key: string): string {
  return `${held.mod ? "Mod+" : ""}${held.alt ? "Alt+" : ""}${held.shift ? "Shift+" : ""}${key}`;
}

export function chordOf(input: KeyInput): string {
  return join(input, keyName(input));
}

const NAMED_KEYS = [
  ...["Space", "Plus", "Enter", "Tab", "Escape", "Backspace", "Delete", "Insert", "Home", "End"],
  ...["PageUp", "PageDown", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "NumpadDecimal", "Pause"],
  ...Array.from({ length: 10 }, (_, digit) => `Numpad${digit}`),
  ...Array.from({ length: 24 }, (_, index) => `F${index + 1}`),
];

const KEYS_BY_SPELLING = new Map([
  ...NAMED_KEYS.map((name): [string, string] => [name.toLowerCase(), name]),
  ["esc", "Escape"],
  ["del", "Delete"],
  ["num.", "NumpadDecimal"],
  ...Array.from({ length: 10 }, (_, digit): [string, string] => [`num${digit}`, `Numpad${digit}`]),
]);

const MODIFIERS = new Map<string, "mod" | "alt" | "shift">([
  ["mod", "mod"],
  ["ctrl", "mod"],
  ["control", "mod"],
  ["cmd", "mod"],
  ["alt", "alt"],
  ["option", "alt"],
  ["shift", "shift"],
]);

/** A chord as a person writes it, such as "shift + ctrl + z", in the form that `chordOf` gives. */
export function parseChord(text: string): string {
  const parts = String(text)
    .replaceAll(" ", "")
    .replace(/(^|\+)\+$/, "$1Plus")
    .split("+");
  const last = parts.pop() ?? "";
  const key = /^[!-~]$/.test(last) ? last.toUpperCase() : [...last].length === 1 ? last : undefined;
  const name = key ?? KEYS_BY_SPELLING.get(last.toLowerCase());
  const held = parts.map((part) => MODIFIERS.get(part.toLowerCase()));
  if (name === undefined || held.includes(undefined)) {
    throw new UserError(`"${text}" is not a chord. Write one like "G", "Shift+2" or "Ctrl+Alt+F5".`);
  }
  return join({ mod: held.includes("mod"), alt: held.includes("alt"), shift: held.includes("shift") }, name);
}

const KEPT: readonly (readonly [RegExp, string])[] = [
  [/^Mod\+N$/, "The browser keeps it to open a new window"],
  [/^Mod\+Shift\+N$/, "The browser keeps it to open a private window"],
  [/^Mod\+T$/, "The browser keeps it to open a new tab"],
  [/^Mod\+Shift\+T$/, "The browser keeps it to reopen a closed tab"],
  [/^Mod\+(W|F4)$/, "The browser keeps it to close the tab"],
  [/^(Mod\+Shift\+W|Alt\+F4)$/, "The browser keeps it to close the window"],
  [/^Mod\+(Shift\+)?Q$/, "The browser keeps it to quit"],
  [/^Mod\+([1-9]|(Shift\+)?(Tab|PageUp|PageDown))$/, "The browser keeps it to switch tabs"],
  [/^Mod\+0$/, "The browser keeps it to reset its zoom"],
  [/^F11$/, "The browser keeps it for full screen"],
  [/^F12$/, "The browser keeps it for its developer tools"],
  [/^Alt\+(Shift\+)?Tab$/, "The system keeps it to switch windows"],
  [/^(Shift\+)?Tab$/, "The browser keeps it to move the focus"],
  [/^Escape$/, "The editor keeps it to cancel drags and close menus"],
];

/** Why a chord can't be bound, or undefined if it can. */
function whyReserved(chord: string): string | undefined {
  return KEPT.find(([pattern]) => pattern.test(chord))?.[1];
}

/** Parses a chord, and refuses one that would never reach the editor. */
export function bindableChord(text: string): string {
  const chord = parseChord(text);
  const reason = whyReserved(chord);
  if (reason) throw new UserError(`${chord.replace("Mod", "Ctrl")} can't be bound. ${reason}.`);
  return chord;
}
