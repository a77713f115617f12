import fc from "fast-check";
import { expect, it } from "vitest";
import { sortById } from "./sort-by-id.ts";

function sorted(ids) {
  const sorting = sortById(ids.map((id) => ({ id })));
  for (let pauses = 0; ; pauses++) {
    const { done, value } = sorting.next();
    if (done) return { ids: Array.from(value, (place) => ids[place]), pauses };
  }
}

it("sorts by code unit, whatever the letters and however long a start they share", () => {
  const id = fc.string({ unit: fc.constantFrom("a", "b", "-", "Z", "é", "壁", "abcdefg"), minLength: 1 });
  const agrees = (ids) => void expect(sorted(ids).ids).toEqual(ids.toSorted());
  fc.assert(fc.property(fc.uniqueArray(id, { maxLength: 70, size: "max" }), agrees), { seed: 1 });
});

it("pauses all through a long list", () => {
  const ids = Array.from({ length: 30_000 }, (_, index) => `n${(index * 7919) % 30_000}`);
  expect(sorted(ids).ids).toEqual(ids.toSorted());
  expect(sorted(ids).pauses).toBeGreaterThan(50);
});
