import fc from "fast-check";
import { expect, test } from "vitest";
import { effect, planFor } from "../../../test/support/particles.ts";
import { planOf } from "./plan.ts";
import { aliveAt, bornBy } from "./schedule.ts";

const scheduleFor = (track, settings) => planFor(track, settings).tracks[0].schedule;
const hundredths = (min, max) => fc.integer({ min, max }).map((number) => number / 100);

test("looping neither doubles nor misses a burst, however the frames fall", () => {
  const bursts = fc.array(
    fc.record({
      share: fc.constantFrom(0, 0.1, 1 / 3, 0.5, 0.999, 1),
      count: fc.integer({ min: 1, max: 9 }),
    }),
    { minLength: 1, maxLength: 4 },
  );
  // Some frames end exactly on a loop's end, and some stall for many loops.
  const frames = fc.array(fc.oneof(hundredths(1, 10), hundredths(1, 900), fc.constant("seam")), {
    minLength: 1,
    maxLength: 60,
  });
  fc.assert(
    fc.property(
      hundredths(5, 400),
      bursts,
      frames,
      fc.constantFrom(0, 1e6),
      (duration, list, steps, firstLoop) => {
        const schedule = scheduleFor(
          { bursts: list.map(({ share, count }) => ({ start: share * duration, count })) },
          { duration },
        );
        const from = (firstLoop + 0.7) * duration;
        let [time, seen] = [from, 0];
        const advanceTo = (next) => {
          const born = bornBy(schedule, next) - bornBy(schedule, time);
          expect(born).toBeGreaterThanOrEqual(0);
          [time, seen] = [next, seen + born];
        };
        for (const step of steps)
          advanceTo(step === "seam" ? Math.max(Math.ceil(time / duration) * duration, time) : time + step);
        const loops = Math.ceil((time - from) / duration) + 1;
        advanceTo(from + loops * duration);
        expect(seen).toBe(loops * list.reduce((sum, { count }) => sum + count, 0));
      },
    ),
    { seed: 10, numRuns: 300 },
  );
});

test("a burst at the start and one at the end each fire once at the seam, and once only without a loop", () => {
  const track = {
    bursts: [
      { start: 0, count: 1 },
      { start: 2, count: 10 },
      { start: 2.01, count: 100 },
    ],
  };
  const counts = (loop) =>
    [-0.01, 0, 1.99, 2, 3.99, 4].map((time) => bornBy(scheduleFor(track, { loop }), time));
  expect(counts(true)).toEqual([0, 1, 1, 12, 12, 23]);
  expect(counts(false)).toEqual([0, 1, 1, 11, 11, 11]);
});

test("a clip emits evenly, is cut at the effect's end, and a spread burst fills its length", () => {
  const { births } = scheduleFor({
    clips: [{ start: 1, length: 5, rate: 4 }],
    bursts: [{ start: 0.2, length: 0.3, count: 3 }],
  });
  expect([...births]).toEqual([0.2, 0.3, 0.4, 1, 1.25, 1.5, 1.75].map((time) => expect.closeTo(time, 9)));
});

test("a lane of rate that rises in a straight line gives births at square roots", () => {
  const curve = [
    { time: 0, value: 0, interpolation: "linear" },
    { time: 1, value: 2 },
  ];
  const { births } = scheduleFor(
    { clips: [{ length: 1, rate: 100 }], lanes: [{ target: "rate", curve }] },
    { duration: 1 },
  );
  expect([...births]).toEqual(
    Array.from({ length: 100 }, (_, index) => expect.closeTo(Math.sqrt(index / 100), 3)),
  );
});

test("what is drawn is what was born within a lifetime, and never more than the peak", () => {
  const plan = planFor({
    clips: [{ length: 1, rate: 10 }],
    bursts: [{ start: 1.5, count: 7 }],
    lifetime: [1, 2.6],
  });
  const { schedule } = plan.tracks[0];
  const births = Array.from({ length: 6 }, (_, loop) =>
    [...schedule.births].map((time) => time + loop * 2),
  ).flat();
  const counts = [];
  for (let time = 0.003; time < 10; time += 0.01) {
    const alive = births.filter((birth) => birth <= time && birth > time - 2.6);
    const { first, count } = aliveAt(schedule, time);
    expect(births.slice(first, first + count)).toEqual(alive);
    counts.push(count);
  }
  expect(plan.peak).toBe(Math.max(...counts));
  expect(aliveAt(schedule, 1.2, 0.45).count).toBe(5);
});

test("past a million particles an effect is refused with the count, and a muted track does not count", () => {
  const flood = { clips: [{ length: 600, rate: 1e6 }] };
  expect(planFor(flood, { duration: 600 })).toMatchObject({
    tracks: [],
    refusal: expect.stringContaining(
      "600,000,000 particles born in its duration, and the limit is 1,000,000",
    ),
  });
  expect(planFor({ clips: [{ length: 2, rate: 10_000 }], lifetime: [120, 120] }).refusal).toContain(
    "1,200,000 particles alive at once",
  );
  expect(planOf(effect([{ ...flood, muted: true }, {}], { duration: 600 }))).toMatchObject({
    refusal: undefined,
    tracks: [{ index: 1 }],
  });
});
