import fc from "fast-check";
import { expect, test } from "vitest";
import { Patrol } from "../../test/support/patrol.ts";
import {
  defineComponent,
  describeMisfit,
  field,
  fitsField,
  readValues,
  sampleCurve,
  sampleGradient,
  switchVariant,
  viewFields,
} from "./index.ts";

test.each([
  ["senses", ["taste"], 'senses must be a list of any of "sight", "sound", "smell", not ["taste"]'],
  ["target", "a", 'target must be a reference such as {"node": id}, or null, not "a"'],
  ["route", [[0, 0, 0], [1]], "route.1 must be three numbers, not [1]"],
  ["route", [1, 2, 3, 4, 5], "route must be a list with a length of at most 4"],
  ["friends", [{ trust: "no" }], 'friends.0.trust must be a number, not "no"'],
  ["loot", { gold: 1.5 }, "loot.gold must be a whole number, not 1.5"],
  ["stats", { health: -1 }, "stats.health must be a number of at least 0, not -1"],
  ["attack", { type: "constructor" }, 'attack must be an object whose type is one of "melee", "ranged"'],
  ["attack", { type: "ranged", ammo: "x" }, "attack.ammo must be a whole number"],
  ["fade", [], "fade must be keys such as"],
  ["fade", [{ time: 0, value: 2 }], "with values from 0 to 1"],
  [
    "fade",
    [
      { time: 1, value: 0 },
      { time: 0, value: 0 },
    ],
    "in order of time",
  ],
  ["glow", [{ time: 0, color: "red" }], "glow must be stops such as"],
])("%s refuses %j and names the part at fault", (name, value, message) => {
  expect(fitsField(Patrol.fields[name], value)).toBe(false);
  expect(describeMisfit(name, Patrol.fields[name], value)).toContain(message);
});

test("whatever is stored, the values that are read fit", () => {
  const stored = fc.dictionary(fc.constantFrom(...Patrol.fieldNames), fc.jsonValue());
  fc.assert(
    fc.property(stored, (given) => {
      const values = readValues(Patrol, given);
      for (const name of Patrol.fieldNames) expect(fitsField(Patrol.fields[name], values[name])).toBe(true);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("members that are left out get their defaults, and unknown ones stay", () => {
  expect(readValues(Patrol, { stats: { odd: 1 }, friends: [{}], attack: { type: "ranged" } })).toMatchObject({
    stats: { health: 10, armour: 0, odd: 1 },
    friends: [{ who: null, trust: 0 }],
    attack: { type: "ranged", damage: 1, ammo: 6 },
  });
});

test("a variant keeps the members that its new type shares", () => {
  const switched = switchVariant(Patrol.fields.attack, { type: "melee", damage: 9, reach: 3 }, "ranged");
  expect(switched).toEqual({ type: "ranged", damage: 9, ammo: 6 });
});

test.each([
  [field.list({}), "Bad.x must say what it holds"],
  [field.variant({ variants: { a: { type: field.string() } } }), 'Bad.x.a can\'t have a field named "type"'],
  [field.map({ of: field.number({ default: 5, max: 1 }) }), "The default of Bad.x.item must be"],
  [field.boolean({ unique: true, default: true }), "its default must be false"],
])("a wrong declaration is refused: %#", (x, message) => {
  expect(() => defineComponent({ name: "Bad", fields: { x } })).toThrow(message);
});

test("a curve is linear, stepped or smooth between its keys, and level outside them", () => {
  const curve = [
    { time: 0.2, value: 1, interpolation: "linear" },
    { time: 0.4, value: 3, interpolation: "step" },
    { time: 0.6, value: 0 },
    { time: 0.8, value: 4 },
  ];
  const sampled = [0, 0.25, 0.59, 0.6, 0.65, 0.7, 2].map((time) => sampleCurve(curve, time));
  expect(sampled).toEqual([1, 1.5, 3, 0, 0.625, 2, 4].map((value) => expect.closeTo(value)));
});

test("a smooth curve never leaves the range of its keys", () => {
  const unit = fc.integer({ min: 0, max: 100 }).map((value) => value / 100);
  const keys = fc.array(fc.record({ time: unit, value: unit }), { minLength: 1 });
  fc.assert(
    fc.property(keys, unit, (unsorted, time) => {
      const values = unsorted.map(({ value }) => value);
      const value = sampleCurve(
        unsorted.toSorted((a, b) => a.time - b.time),
        time,
      );
      expect(value).toBeGreaterThanOrEqual(Math.min(...values) - 1e-9);
      expect(value).toBeLessThanOrEqual(Math.max(...values) + 1e-9);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a gradient blends colour and opacity", () => {
  const gradient = [
    { time: 0.5, color: "#f00" },
    { time: 1, color: "#0000ff", alpha: 0 },
  ];
  expect([0, 0.75, 1].map((time) => sampleGradient(gradient, time))).toEqual([
    [1, 0, 0, 1],
    [0.5, 0, 0.5, 0.5],
    [0, 0, 1, 0],
  ]);
});

test("a member of a list's item has a row only while the member beside it says so", () => {
  const fields = {
    is: field.enum({ values: ["on", "above"] }),
    value: field.number({ shownWhen: { field: "is", values: ["above"] } }),
  };
  const [{ nested }] = viewFields({ tests: field.list({ of: field.struct({ fields }) }) }, [
    { tests: [{}, { is: "above" }] },
  ]);
  expect(nested.map((item) => item.nested.map(({ title }) => title))).toEqual([["Is"], ["Is", "Value"]]);
});
