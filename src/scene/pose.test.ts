import fc from "fast-check";
import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import { expect, it } from "vitest";
import { expectClose } from "../../test/support/editor-driver.ts";
import { anglesNear, composeLocal, decomposeNear, poseOf } from "./pose.ts";

const triple = (number) => fc.tuple(number, number, number);
const angle = fc.oneof(fc.constantFrom(0, 90, -90, 180, 270), fc.integer({ min: -720, max: 720 }));
const pose = fc.record({
  position: triple(fc.integer({ min: -50, max: 50 })),
  rotation: triple(angle),
  scale: triple(fc.constantFrom(1, -1, 0.25, 3, -2)),
});
const seeded = { seed: 7, numRuns: 1000 };

it("composes as three does with an Euler in YXZ order", () => {
  const property = fc.property(pose, ({ position, rotation, scale }) => {
    const turn = new Quaternion().setFromEuler(new Euler(...rotation.map(MathUtils.degToRad), "YXZ"));
    const expected = new Matrix4().compose(new Vector3(...position), turn, new Vector3(...scale));
    expectClose(composeLocal({ position, rotation, scale }).elements, expected.elements, 9);
  });
  fc.assert(property, seeded);
});

it("decomposes to the same matrix from any earlier pose, and to the very same numbers from its own", () => {
  const property = fc.property(pose, pose, (actual, earlier) => {
    const matrix = composeLocal(actual);
    const found = decomposeNear(matrix, earlier);
    expect(found.exact).toBe(true);
    expectClose(composeLocal(found.pose).elements, matrix.elements);
    expect(decomposeNear(matrix, actual).pose).toEqual(actual);
  });
  fc.assert(property, seeded);
});

it("keeps a pitch past a quarter turn as a pitch", () => {
  expect(anglesNear(composeLocal({ rotation: [120, 0, 0] }), [80, 0, 0])).toEqual([120, 0, 0]);
});

it("gives finite numbers for a matrix with no volume", () => {
  for (const scale of [
    [0, 1, 1],
    [0, 0, 1],
    [0, 0, 0],
  ]) {
    const matrix = composeLocal({ rotation: [10, 20, 30], scale });
    expectClose(composeLocal(decomposeNear(matrix, poseOf({})).pose).elements, matrix.elements);
  }
});
