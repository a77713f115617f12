import { Box3, Vector3 } from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";
import { describe, expect, test } from "vitest";
import { expectClose, openEditor } from "../../../test/support/editor-driver.ts";
import {
  areaVectorOf,
  drawnTriangles,
  exportedScene,
  measureSolid,
  shape,
} from "../../../test/support/solids.ts";
import { viewFields } from "../../document/index.ts";
import { isClosed, solidOf } from "../meshes/schema.ts";
import { SHAPE_KINDS, Shape } from "./schema.ts";

const size = [2, 3, 4];
/** How much of a circle its inscribed polygon covers. */
const inscribed = (sides) => (sides * Math.sin((2 * Math.PI) / sides)) / (2 * Math.PI);
const disc = Math.PI * 1 * 2 * inscribed(32);
const opening = 1.5 * 2 + (Math.PI * 0.75 ** 2 * inscribed(32)) / 2;

const SOLIDS = [
  [{ kind: "box" }, 24, 5],
  [{ kind: "wedge" }, 12, 5],
  [{ kind: "stairs", steps: 4 }, (24 * 5) / 8, 5],
  [{ kind: "stairs", steps: 1 }, 24, 5],
  [{ kind: "stairs", steps: 256 }, (24 * 257) / 512, 3],
  [{ kind: "cylinder" }, disc * 3, 4],
  [{ kind: "cylinder", sides: 3 }, 12, 4],
  [{ kind: "cylinder", sides: 6 }, 18, 4],
  [{ kind: "cone" }, disc, 4],
  [{ kind: "cone", sides: 4 }, 4, 4],
  [{ kind: "sphere" }, 4 * Math.PI * 0.984, 1],
  [{ kind: "sphere", sides: 128 }, 4 * Math.PI, 1],
  [{ kind: "capsule", sides: 128 }, 2 * Math.PI + (8 * Math.PI) / 3, 1],
  [{ kind: "arch" }, (6 - opening) * 4, 4],
  [{ kind: "arch", filled: true }, (4 + (Math.PI * inscribed(32)) / 2) * 4, 4],
  [{ kind: "room", thickness: 0.2 }, 24 - 1.6 * 2.8 * 3.6, 4],
];

async function open(values) {
  return openEditor({ nodes: [shape("it", { size, ...values })] });
}

describe.each(SOLIDS)("%j", (values, volume, digits) => {
  test("exports closed, filling its size, with its volume and outward normals", async () => {
    const driver = await open(values);
    const { triangles } = await exportedScene(driver);
    expect(measureSolid(triangles)).toMatchObject({ closed: true, volume: expect.closeTo(volume, digits) });
    expect(triangles).toHaveLength(drawnTriangles(driver, "it").length);
    const bounds = new Box3().setFromPoints(triangles.flat().map(({ point }) => point));
    expectClose([...bounds.min, ...bounds.max], [-1, 0, -2, 1, 3, 2]);
    for (const corners of triangles) {
      const facing = areaVectorOf(corners.map(({ point }) => point)).normalize();
      expect(Math.min(...corners.map(({ normal }) => normal.dot(facing)))).toBeGreaterThan(0.8);
    }
    const { mesh } = solidOf(driver.editor.registry, driver.node("it"));
    expect(isClosed(mesh)).toBe(true);
  });

  test("its colliders fill the same space", async () => {
    const colliders = await (await open(values)).run("node.colliders", { id: "it" });
    const volumeOf = (part) => {
      if (part.type === "box") return part.size[0] * part.size[1] * part.size[2];
      const { position } = new ConvexGeometry(part.points.map((point) => new Vector3(...point))).attributes;
      const corner = (at) => ({ point: new Vector3().fromBufferAttribute(position, at) });
      return measureSolid(
        Array.from({ length: position.count / 3 }, (_, at) => [0, 1, 2].map((step) => corner(at * 3 + step))),
      ).volume;
    };
    expect(colliders.reduce((sum, part) => sum + volumeOf(part), 0)).toBeCloseTo(volume, digits);
  });
});

test.each(SHAPE_KINDS.filter((kind) => kind !== "sphere" && kind !== "cylinder"))(
  "every triangle of a %s has one tile a metre, unmirrored",
  async (kind) => {
    for (const corners of (await exportedScene(await open({ kind }))).triangles) {
      // Coordinates count down the image, so an unmirrored triangle goes round them the other way.
      expect(-areaVectorOf(corners.map(({ uv }) => uv)).z).toBeCloseTo(
        areaVectorOf(corners.map(({ point }) => point)).length(),
        4,
      );
      expect(corners[0].uv.distanceTo(corners[1].uv)).toBeCloseTo(
        corners[0].point.distanceTo(corners[1].point),
        4,
      );
    }
  },
);

test("a texture runs on round a cylinder's facets, with one seam", async () => {
  const { triangles } = await exportedScene(await open({ kind: "cylinder", sides: 12, size: [2, 1, 2] }));
  const sides = triangles.flat().filter(({ normal }) => Math.abs(normal.y) < 0.1);
  expect(new Set(sides.map(({ uv }) => uv.x.toFixed(4))).size).toBe(13);
});

test("a plane is one face that looks up, and slopes rise towards forward", async () => {
  const plane = drawnTriangles(await open({ kind: "plane" }), "it");
  expect(measureSolid(plane).area).toBe(8);
  expect(plane.flat().every(({ point, normal }) => point.y === 0 && normal.y === 1)).toBe(true);
  for (const kind of ["wedge", "stairs"]) {
    const top = drawnTriangles(await open({ kind }), "it")
      .flat()
      .filter(({ point }) => point.y === 3);
    expect(Math.max(...top.map(({ point }) => point.z))).toBeLessThan(-1.4);
  }
});

test.each(SHAPE_KINDS)("a %s with no size, or walls too thick for it, is still finite", async (kind) => {
  for (const values of [{ size: [0, 0, 0] }, { size: [1, 0.1, 9], thickness: 50, sides: 3 }]) {
    const { triangles } = await exportedScene(await open({ kind, ...values }));
    expect(measureSolid(triangles).closed).toBe(kind !== "plane");
  }
});

test("a round shape is a primitive only where that is exact, and Collide turns it off", async () => {
  const collidersOf = async (values) => (await open(values)).run("node.colliders", { id: "it" });
  const centre = [0, 1.5, 0];
  for (const type of ["cylinder", "cone", "capsule"])
    expect(await collidersOf({ kind: type, size: [2, 3, 2] })).toEqual([
      { type, centre, radius: 1, height: 3 },
    ]);
  expect(await collidersOf({ kind: "sphere", size: [3, 3, 3] })).toEqual([
    { type: "sphere", centre, radius: 1.5 },
  ]);
  expect(await collidersOf({ kind: "cylinder", size: [2, 3, 2], sides: 6 })).toMatchObject([
    { type: "convex" },
  ]);
  expect(await collidersOf({ collide: false })).toEqual([]);
});

test("a field regenerates the shape, equal shapes share a geometry, and only a kind's own fields show", async () => {
  const driver = await openEditor({ nodes: ["a", "b"].map((id) => shape(id, { kind: "stairs", size })) });
  const [a, b] = ["a", "b"].map((id) => driver.tab.scene.requireNode(id));
  expect(a.parts[0].geometry).toBe(b.parts[0].geometry);
  await driver.run("node.set", { ids: ["a"], path: "components.Shape.steps", value: 2 });
  expect(measureSolid(drawnTriangles(driver, "a")).volume).toBeCloseTo(18);
  const shown = (stored) => viewFields(Shape.fields, [stored]).map(({ path }) => path[0]);
  expect(shown({})).toEqual(["kind", "size", "material", "collide", "operation"]);
  expect(shown({ kind: "stairs" })).toContain("steps");
});
