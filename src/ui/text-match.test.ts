import { expect, it } from "vitest";
import { bestMatches, createMatcher } from "./text-match.ts";

const TITLES = ["Quality: Wireframe", "Quality: Unlit", "Quality: Lit", "Little Things", "Save"];

it.each([
  ["lit", ["Little Things", "Quality: Lit", "Quality: Wireframe", "Quality: Unlit"]],
  ["quality: lit", ["Quality: Lit", "Quality: Wireframe", "Quality: Unlit"]],
])("puts a word that starts with %s ahead of one that only holds it", (search, expected) => {
  expect(bestMatches(TITLES, createMatcher(search), 10)).toEqual(expected);
});
