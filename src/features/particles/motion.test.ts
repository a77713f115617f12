import { Matrix4, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { expectClose } from "../../../test/support/editor-driver.ts";
import { dot, planFor } from "../../../test/support/particles.ts";
import { particleAt, reachOf, seedOf } from "./motion.ts";
import { planEffect } from "./plan.ts";
import { PRESETS } from "./presets.ts";
import { aliveAt } from "./schedule.ts";
import { Trail } from "./trail.ts";

const at = (track, time) => particleAt(planFor(dot("#fff", track)).tracks[0], 1, 0, time);

function crowd(track, time = 0) {
  const [plan] = planFor(dot("#fff", { bursts: [{ count: 4000 }], ...track })).tracks;
  return Array.from({ length: 4000 }, (_, number) => particleAt(plan, 7, number, time).position);
}
const shareOf = (points, test) => points.filter(test).length / points.length;

describe("motion", () => {
  test("with no drag it is a thrown stone's", () => {
    const thrown = { speed: [10, 10], rotation: [0, 0, -90], offset: [0, 5, 0], gravity: [0, -10, 0] };
    expectClose(at(thrown, 1).position.toArray(), [10, 0, 0]);
    expectClose(at(thrown, 2).position.toArray(), [20, -15, 0]);
  });

  test.each([0.001, 0.03, 0.04, 1, 8])("with a drag of %f it agrees with many small steps", (drag) => {
    let [height, speed] = [0, 6];
    const step = 1.5 / 300_000;
    for (let count = 0; count < 300_000; count++) {
      speed += (-9.81 - drag * speed) * step;
      height += speed * step;
    }
    expect(at({ speed: [6, 6], gravity: [0, -9.81, 0], drag }, 1.5).position.y).toBeCloseTo(height, 3);
  });

  test("turbulence carries neighbours the same way, and nothing at birth", () => {
    const swirled = (x, time) =>
      at({ turbulence: 1, offset: [x, 0, 0] }, time).position.sub(new Vector3(x, 0, 0));
    expect(swirled(0, 0).length()).toBe(0);
    expect(swirled(0, 1).length()).toBeGreaterThan(0.2);
    expect(swirled(0, 1).distanceTo(swirled(0.01, 1))).toBeLessThan(0.06);
    expect(swirled(0, 1).distanceTo(swirled(1, 1))).toBeGreaterThan(0.2);
  });

  test("lanes count at birth, curves over the life, and a particle ends with its lifetime", () => {
    const twice = [
      { time: 0, value: 2, interpolation: "step" },
      { time: 0.1, value: 9 },
    ];
    const lanes = ["size", "speed", "lifetime"].map((target) => ({ target, curve: twice }));
    const sizeOverLife = [
      { time: 0, value: 1, interpolation: "linear" },
      { time: 1, value: 0 },
    ];
    const track = { lanes, sizeOverLife, speed: [1, 1], lifetime: [1, 1] };
    expect(at(track, 1.5)).toMatchObject({ lifetime: 2, size: expect.closeTo(0.15), position: { y: 3 } });
    expect([at(track, -0.1), at(track, 2)]).toEqual([undefined, undefined]);
  });
});

describe("emitters fill their shapes evenly", () => {
  test("a sphere has an eighth within half its radius, and a hollow one none inside", () => {
    expect(
      shareOf(crowd({ emitter: { type: "sphere", radius: 2 } }), (point) => point.length() < 1),
    ).toBeCloseTo(1 / 8, 1.5);
    expect(
      shareOf(
        crowd({ emitter: { type: "sphere", radius: 2, hollow: true } }),
        (point) => Math.abs(point.length() - 2) < 1e-9,
      ),
    ).toBe(1);
  });

  test("a cone has a quarter of its base within half its radius, and stays inside its sides", () => {
    const cone = { emitter: { type: "cone", radius: 1, angle: 45 }, speed: [1, 1] };
    expect(shareOf(crowd(cone), (point) => point.length() < 0.5)).toBeCloseTo(1 / 4, 1.5);
    expect(shareOf(crowd(cone, 3), ({ x, y, z }) => Math.hypot(x, z) <= 1 + y)).toBe(1);
  });

  test("a point that spreads over a hemisphere sends half within 60°", () => {
    const points = crowd({ emitter: { type: "point", spread: 90 }, speed: [1, 1] }, 1);
    expect([shareOf(points, ({ y }) => y >= 0), shareOf(points, ({ y }) => y > 0.5)]).toEqual([
      1,
      expect.closeTo(0.5, 1.3),
    ]);
  });

  test.each([
    [{ type: "box", size: [2, 4, 6] }, [1, 2, 3]],
    [{ type: "edge", length: 8 }, [4, 0, 0]],
  ])("%j reaches its ends", (emitter, half) => {
    const points = crowd({ emitter });
    expectClose(points.reduce((most, point) => most.max(point), new Vector3()).toArray(), half, 1);
    expect(shareOf(points, ({ x }) => x < -half[0] / 2)).toBeCloseTo(1 / 4, 1.5);
  });
});

test("each seed and each loop gives other particles, and the same ones again", () => {
  const place = ({ seed = 0, own = 0, node = 0, loop = 0 }) => {
    const plan = planFor(dot("#fff", { seed: own, emitter: { type: "box" } }), { seed });
    const [track] = plan.tracks;
    return particleAt(track, seedOf(plan, track.track, node), loop, loop * 2).position.x;
  };
  const variants = [{}, { seed: 1 }, { own: 1 }, { node: 1 }, { loop: 1 }];
  expect(new Set(variants.map(place)).size).toBe(5);
  expect(variants.map(place)).toEqual(variants.map(place));
});

test.each(Object.keys(PRESETS))(
  "no particle of the %s preset leaves the sphere that it is culled by",
  (name) => {
    for (const track of planEffect(PRESETS[name]).tracks) {
      const distances = [0.3, 0.7, 1.1, 5].flatMap((time) => {
        const { first, count } = aliveAt(track.schedule, time);
        return Array.from(
          { length: count },
          (_, index) => particleAt(track, 3, first + index, time)?.position.length() ?? [],
        ).flat();
      });
      expect(distances.length).toBeGreaterThan(0);
      expect(Math.max(...distances)).toBeLessThanOrEqual(reachOf(track).distance + 1e-9);
    }
  },
);

describe("a trail", () => {
  const atX = (x) => new Matrix4().setPosition(x, 0, 0);
  const behind = (trail, row) => trail.texture.image.data[row * 16 + 12];

  test("has where a steady emitter was at each sample, however the frames fell, and a repeated frame changes nothing", () => {
    const trail = new Trail();
    for (const time of [0, 0.013, 0.4, 0.41, 1.3, 1.93, 2.57, 2.57, 2.57])
      trail.follow(time, atX(time * 3), 2);
    const { x: head, y: step } = trail.clock;
    for (const row of [1, 2, 30, 63])
      expect(behind(trail, row)).toBeCloseTo(-3 * (head + (row - 1) * step), 4);
    expect(head + 62 * step).toBeGreaterThanOrEqual(2);
  });

  test("sends the GPU nothing while the emitter rests, and is dropped by a scrub back", () => {
    const trail = new Trail();
    const { version } = trail.texture;
    for (const time of [0, 1, 2]) trail.follow(time, atX(5), 2);
    expect([trail.texture.version, trail.clock.y]).toEqual([version, 0]);
    trail.follow(2.1, atX(6), 2);
    expect(trail.clock.y).toBeGreaterThan(0);
    trail.follow(0.5, atX(6), 2);
    expect(trail.clock.y).toBe(0);
  });
});
