import { expect, test } from "vitest";
import {
  areTrianglesClosed,
  points,
  polyMesh,
  prism,
  triangleAreas,
} from "../../../test/support/poly-meshes.ts";
import { isClosed, triangulate, triangulateMesh, volumeOf } from "./schema.ts";

function staircase(steps) {
  const treads = Array.from({ length: steps }, (_, step) =>
    points(`${steps - step},${steps - step} ${steps - step - 1},${steps - step}`),
  );
  return [[0, 0], [steps, 0], ...treads.flat()];
}

function star(tips) {
  return Array.from({ length: tips * 2 }, (_, at) => {
    const [angle, radius] = [(Math.PI * at) / tips, at % 2 === 0 ? 2 : 0.5];
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
}

// Triangles that all look the face's way and add up to its area can neither overlap nor lie outside it.
test.each([
  ["a dart", points("0,0 2,1 4,0 2,3"), 4],
  ["an L", points("0,0 2,0 2,1 1,1 1,2 0,2"), 3],
  ["a comb", points("0,0 5,0 5,3 4,3 4,1 3,1 3,3 2,3 2,1 1,1 1,3 0,3"), 11],
  ["a spiral", points("0,0 5,0 5,5 1,5 1,2 3,2 3,3 2,3 2,4 4,4 4,1 0,1"), 15],
  ["a square with corners along its sides", points("0,0 1,0 2,0 3,0 3,1 3,3 2,3 0,3 0,2 0,1"), 9],
  ["a triangle with rounded corners along a side", points("0,0 3,0 2,0.333333 1,0.666667 0,1"), 1.5],
  ["a star", star(9), 9 * Math.sin(Math.PI / 9)],
  ["a staircase of 256 steps", staircase(256), (256 * 257) / 2],
])("covers %s exactly and keeps every corner", (_, outline, area) => {
  for (let start = 0; start < Math.min(outline.length, 12); start++) {
    const mesh = prism([...outline.slice(start), ...outline.slice(0, start)]);
    for (const face of mesh.faces.slice(0, 2)) {
      const areas = triangleAreas(mesh, face);
      expect(areas).toHaveLength(outline.length - 2);
      expect(Math.min(...areas)).toBeGreaterThan(0.01);
      expect(areas.reduce((sum, part) => sum + part)).toBeCloseTo(area, 4);
      expect(new Set(triangulate(mesh, face))).toEqual(new Set(face.corners));
    }
    expect(volumeOf(mesh)).toBeCloseTo(area, 4);
  }
});

test("a face with no area still gives triangles that close the mesh", () => {
  expect(areTrianglesClosed(prism(points("0,0 1,0 2,0 3,0 4,0")))).toBe(true);
});

test("a diagonal that would double another gets a vertex of its own", () => {
  const pillow = polyMesh(points("0,0,0 1,0,0 1,1,0 0,1,0"), points("0,1,2,3 0,3,2,1"));
  expect(isClosed(pillow)).toBe(true);
  const { vertices, triangles } = triangulateMesh(pillow);
  expect(vertices.slice(4)).toEqual([[0.5, 0.5, 0]]);
  expect(triangles.map(({ length }) => length / 3)).toEqual([2, 4]);
  expect(areTrianglesClosed(pillow)).toBe(true);
});
