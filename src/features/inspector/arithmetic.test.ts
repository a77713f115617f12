import { expect, test } from "vitest";
import { field } from "../../document/index.ts";
import { parseEntry } from "./arithmetic.ts";
import { numberText } from "./number-text.ts";

test.each([
  ["2*3+1", undefined, 7],
  ["(1+2)/4", undefined, 0.75],
  ["8-2-1", undefined, 5],
  ["-2^2", undefined, -4],
  ["2*-3", undefined, -6],
  ["-0", undefined, 0],
  ["0.1+0.2", undefined, 0.3],
  ["0.12345678901234568", undefined, 0.12345678901234568],
  ["PI", undefined, Number(Math.PI.toPrecision(15))],
  ["1,5", undefined, 1.5],
  [".5e1", undefined, 5],
  ["1m + 50 cm", "m", 1.5],
  ["270°", "°", 270],
  ["(pi/2) rad", "°", 90],
  ["20 cd", "cd", 20],
  ["+=2", undefined, 12],
  [" -= 1+1", undefined, 8],
  ["*=2", undefined, 20],
  ["/=4", undefined, 2.5],
])("%s gives its value", (text, unit, expected) => {
  expect(parseEntry(text, unit)(10)).toBe(expected);
});

test.each([
  ["", "A number is missing"],
  ["2*", "A number is missing"],
  ["(1+2", "closing bracket"],
  ["1 2", '"2" was not expected'],
  ["3 deg", '"deg" was not expected'],
  ["constructor", '"constructor" is not a number'],
  ["1/0", "divides by zero"],
  ["/=0", "divides by zero"],
  ["1e999", "not a finite number"],
  ["(".repeat(9000), "longer than"],
])("bad text %# is refused with the reason", (text, reason) => {
  expect(() => parseEntry(text)(10)).toThrow(reason);
});

test("a number shows as many decimals as fit", () => {
  const metres = [1, 0.125, -12.3456, 123456.7, -1e-9, 3e9].map((value) =>
    numberText(field.number(), value, 6),
  );
  expect(metres).toEqual(["1.00", "0.125", "-12.35", "123457", "0.00", "3.0e9"]);
  expect([270, 22.5].map((value) => numberText(field.number({ unit: "°" }), value, 5))).toEqual([
    "270",
    "22.5",
  ]);
});
