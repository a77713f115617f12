import { expect, it } from "vitest";
import { bindableChord, chordOf } from "./chords.ts";

it.each([
  ["QWERTY", "z", "KeyZ", "Mod+Z"],
  ["AZERTY", "z", "KeyW", "Mod+Z"],
  ["QWERTZ", "z", "KeyY", "Mod+Z"],
  ["Cyrillic", "я", "KeyZ", "Mod+Z"],
  ["AZERTY", "&", "Digit1", "Mod+1"],
  ["Cyrillic", "х", "BracketLeft", "Mod+["],
  ["QWERTZ", "+", "BracketRight", "Mod+Plus"],
  ["AZERTY", ",", "KeyM", "Mod+,"],
])("on %s, %s at %s is %s", (_layout, key, code, chord) => {
  expect(chordOf({ key, code, mod: true, shift: false, alt: false })).toBe(chord);
});

it.each([
  ["shift + ctrl + z", "Mod+Shift+Z"],
  ["Cmd+Option+del", "Mod+Alt+Delete"],
  ["Ctrl++", "Mod+Plus"],
  ["f5", "F5"],
  ["Num 7", "Numpad7"],
])("reads %s as %s", (text, chord) => {
  expect(bindableChord(text)).toBe(chord);
});

it.each([
  ["Ctrl+N", "new window"],
  ["Ctrl+Shift+T", "reopen a closed tab"],
  ["Mod+W", "close the tab"],
  ["Ctrl+4", "switch tabs"],
  ["Escape", "cancel"],
  ["Hyper+Q", "not a chord"],
  ["Ctrl+", "not a chord"],
])("refuses %s", (text, reason) => {
  expect(() => bindableChord(text)).toThrow(reason);
});
