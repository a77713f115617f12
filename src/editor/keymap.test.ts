import { expect, it } from "vitest";
import { chordOf } from "./chords.ts";

it.each([
  ["QWERTY", "z", "KeyZ", "Mod+Z"],
  ["AZERTY", "z", "KeyW", "Mod+Z"],
  ["QWERTZ", "z", "KeyY", "Mod+Z"],
  ["Cyrillic", "я", "KeyZ", "Mod+Z"],
  ["AZERTY", "&", "Digit1", "Mod+1"],
  ["AZERTY", ",", "KeyM", "Mod+,"],
])("on %s, %s at %s is %s", (_layout, key, code, chord) => {
  expect(chordOf({ key, code, mod: true, shift: false, alt: false })).toBe(chord);
});
