import { Vector3 } from "three";
import { expect, test } from "vitest";
import {
  areaOf,
  cube,
  cylinder,
  edges,
  edgesAt,
  expectClean,
  expectSolid,
  faces,
  grid,
  lPrism,
  verticesAt,
} from "../../../test/support/poly-meshes.ts";
import { volumeOf } from "../meshes/schema.ts";
import { allElements } from "./element-selection.ts";
import { bevel, knife, loopCut, weld, whyNotBevel } from "./operations.ts";

const distance = 0.25;
const flat = { distance, segments: 1 };

/** What a right angle loses in cross section to an arc of so many straight parts. */
const lostArea = (segments) => distance ** 2 * (1 - (segments / 2) * Math.sin(Math.PI / 2 / segments));

test.each([1, 2, 5, 16])("rounds a box's edge and fills an inner one with %i segments", (segments) => {
  const outer = bevel(cube(), edges([0, 4]), { distance, segments });
  expectSolid(outer, 8 - 2 * lostArea(segments));
  expect(outer.made.items).toHaveLength(segments);
  expect(outer.mesh.faces).toHaveLength(6 + segments);
  expectSolid(bevel(lPrism(), edges([3, 9]), { distance, segments }), 3 + lostArea(segments));
});

test("a face's outline meets in mitres", () => {
  const edited = bevel(cube(), faces(1), flat);
  expectSolid(edited, 4 * 1.75 + (distance / 3) * (4 + 2.25 + 3));
  expect(edited.made.items).toHaveLength(4);
});

test("chamfers all twelve edges of a box", () => {
  const edited = bevel(cube(), allElements(cube(), "edge"), flat);
  expectSolid(edited, 1.5 ** 3 + 6 * 1.5 ** 2 * distance + 6 * 1.5 * distance ** 2 + (8 * distance ** 3) / 6);
  expect([edited.mesh.vertices.length, edited.mesh.faces.length, edited.made.items.length]).toEqual([
    24, 26, 20,
  ]);
});

test.each([2, 3, 8])(
  "every vertex of a box rounded with %i segments is one radius from its core",
  (segments) => {
    const edited = bevel(cube(), allElements(cube(), "face"), { distance, segments });
    expectSolid(edited);
    for (const vertex of edited.mesh.vertices) {
      const point = new Vector3(...vertex);
      expect(point.distanceTo(point.clone().clampScalar(distance, 2 - distance))).toBeCloseTo(distance, 5);
    }
  },
);

test("every set of a box's edges gives a clean, smaller solid", () => {
  const all = allElements(cube(), "edge").items;
  for (let set = 1; set < 4096; set += 7) {
    const items = all.filter((_, bit) => set & (1 << bit));
    const edited = bevel(cube(), { kind: "edge", items }, { distance, segments: 1 + (set % 3) });
    expectSolid(edited);
    expect(volumeOf(edited.mesh)).toBeLessThan(8);
  }
});

test.each([1, 4])(
  "every set of the edges at an inner corner gives a clean solid with %i segments",
  (segments) => {
    const meeting = edges([3, 9], [8, 9], [9, 10]).items;
    for (let set = 1; set < 8; set++) {
      const items = meeting.filter((_, bit) => set & (1 << bit));
      expectSolid(bevel(lPrism(), { kind: "edge", items }, { distance, segments }));
    }
    expectSolid(bevel(lPrism(), allElements(lPrism(), "edge"), { distance, segments }));
  },
);

test("an edge that ends at an inner corner runs into the wall there", () => {
  expectSolid(bevel(lPrism(), edges([8, 9]), flat), 3 - lostArea(1));
});

test("a cylinder's rim becomes a frustum", () => {
  const [area, scale] = [2 * Math.SQRT2, 1 - distance / Math.cos(Math.PI / 8)];
  expectSolid(bevel(cylinder(), faces(1), flat), area * (1.75 + (distance / 3) * (1 + scale + scale ** 2)));
});

test("a bevel passes through a loop cut, or stops square at it", () => {
  const { mesh } = loopCut(cube(), edges([0, 4]), { cuts: 1, slide: 0 });
  const round = { distance, segments: 3 };
  expectSolid(bevel(mesh, edgesAt(mesh, "0,0,0.5 0,0,1.5"), round), 8 - 2 * lostArea(3));
  expectSolid(bevel(mesh, edgesAt(mesh, "0,0,0.5"), round), 8 - lostArea(3));
});

test("a diagonal in a neighbouring face does not bend the bevel", () => {
  const { mesh } = knife(cube(), 1, [new Vector3(0, 0, 2), new Vector3(2, 2, 2)]);
  expectSolid(bevel(mesh, edgesAt(mesh, "1,0,2"), flat), 8 - 2 * lostArea(1));
});

test("edges in a flat sheet become strips in it", () => {
  for (const elements of [
    edges([5, 6]),
    edges([4, 5], [5, 6], [6, 7]),
    faces(4),
    allElements(grid(), "edge"),
  ]) {
    const edited = bevel(grid(), elements, { distance, segments: 2 });
    expectClean(edited);
    expect(areaOf(edited.mesh)).toBeCloseTo(9, 4);
  }
});

test("two bevels that meet at the tip of a cone take the tip off", () => {
  const { mesh } = weld(cylinder(12), faces(1), { distance: Number.POSITIVE_INFINITY });
  const edited = bevel(mesh, edges([6, 12], [11, 12]), { distance: 0.1, segments: 1 });
  expectSolid(edited);
  expect(Math.max(...edited.mesh.vertices.map(([, , z]) => z))).toBeLessThan(2);
});

test("cuts a vertex off", () => {
  const edited = bevel(cube(), verticesAt(cube(), "2,2,2"), { distance: 1, segments: 1 });
  expectSolid(edited, 8 - 1 / 6);
  expect(edited.made).toEqual(faces(6));
});

test("stops just before bevels overlap", () => {
  const edited = bevel(cube(), edges([0, 4], [1, 5], [2, 6], [3, 7]), { distance: 9, segments: 1 });
  expectSolid(edited, 8 - 4 * 0.99 ** 2);
});

test("says why it cannot", () => {
  expect(whyNotBevel(grid(), edges([0, 1]))).toMatch(/a face on each side/);
  expect(() => bevel(cube(), faces(1), { distance, segments: 17 })).toThrow(
    /segments must be a whole number/,
  );
});
