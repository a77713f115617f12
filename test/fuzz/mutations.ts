// Damage to bytes, to text, and to the values of a JSON text.

export const ODD_NUMBERS = [
  0,
  -1,
  0.5,
  3,
  255,
  65_536,
  1e9,
  2 ** 31,
  -(2 ** 31),
  1e15,
  1e300,
  -1e300,
  1e-300,
];
export const ODD_TEXTS = [
  ...["", " ", "a/b", "a.b", "a#b", "../x", "__proto__", "constructor", "toString", "length", "0", "-1"],
  ...["é", "e\u0301", "\ud800", "\0", '"', "\\", "[:", "// x", "*/", "$&", "x".repeat(300)],
];
const JSON_PIECES = [
  ...'{}[],:"\\/\n\r\t\0\u00a0\ufeff\u2028-.e',
  ...[
    "//",
    "/*",
    "*/",
    "null",
    "1e999",
    "\\u12",
    "\\ud800",
    "12345678901234567890",
    '"id":"a",',
    '"plinth":2,',
  ],
  ...["\n<<<<<<< HEAD\n", "[".repeat(600), '{"a":'.repeat(600)],
];

export function oddValue(chance) {
  return chance.either(
    () => chance.pick([null, true, false, [], {}, [null], [[]], [{}]]),
    () => chance.pick(ODD_NUMBERS),
    () => chance.pick(ODD_TEXTS),
    () => chance.several(4, () => chance.pick(ODD_NUMBERS)),
    () => ({ [chance.pick(["res", "node", "path", "asset", "type", ...ODD_TEXTS])]: oddValue(chance) }),
  );
}

/** A few cuts, copies, repeats and insertions of `pieces`. */
export function mutateText(chance, original, pieces = JSON_PIECES) {
  let text = original;
  for (let left = 1 + chance.below(3); left > 0; left--) {
    const [at, from, length] = [
      chance.below(text.length + 1),
      chance.below(text.length),
      1 + chance.below(24),
    ];
    const [before, after] = [text.slice(0, at), text.slice(at)];
    text = chance.either(
      () => before + after.slice(length),
      () => before + chance.pick(pieces) + after,
      () => before + chance.pick(pieces) + after.slice(1),
      () => before + text.slice(from, from + length) + after,
      () => before + after.slice(0, length).repeat(chance.pick([1, 40, 3000])) + after,
      () => (chance.oneIn(4) ? before : text),
    );
  }
  return text;
}

export function mutateBytes(chance, original) {
  const bytes = Array.from(original);
  for (let left = 1 + chance.below(4); left > 0; left--) {
    // Headers come first, and hold the counts that a reader trusts.
    const at = chance.below(chance.oneIn(2) ? Math.min(bytes.length, 24) : bytes.length);
    chance.either(
      () => bytes.splice(at, 1, chance.pick([0, 1, 127, 128, 255, chance.below(256)])),
      () => bytes.fill(chance.pick([0, 255]), at, at + 4),
      () => bytes.splice(at, 1, (bytes[at] ?? 0) ^ (1 << chance.below(8))),
      () => chance.oneIn(3) && bytes.splice(at, chance.pick([1, 4, bytes.length])),
    );
  }
  return Uint8Array.from(bytes);
}

function placesIn(holder) {
  return Object.entries(holder).flatMap(([key, value]) => [
    [holder, key],
    ...(typeof value === "object" && value ? placesIn(value) : []),
  ]);
}

/** It stays JSON, so it gets past the parser. */
export function mutateValues(chance, text) {
  const root = JSON.parse(text);
  for (let left = 1 + chance.below(3); left > 0; left--) {
    const places = placesIn(root);
    if (places.length === 0) break;
    const [[holder, key], [other, otherKey]] = [chance.pick(places), chance.pick(places)];
    const value = chance.either(
      () => oddValue(chance),
      () => (typeof holder[key] === "number" ? chance.pick(ODD_NUMBERS) : undefined),
      () => structuredClone(other[otherKey]),
    );
    holder[key] = value === undefined && Array.isArray(holder) ? null : structuredClone(value);
  }
  return JSON.stringify(root, null, chance.below(2));
}

/** The bytes of a JSON file with any kind of damage. */
export function mutateFile(chance, bytes) {
  const text = Buffer.from(bytes).toString();
  return chance.either(
    () => mutateBytes(chance, bytes),
    () => Buffer.from(mutateText(chance, text)),
    () => Buffer.from(mutateValues(chance, text)),
    () => Buffer.from(mutateValues(chance, text)),
  );
}
