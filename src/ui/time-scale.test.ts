import { expect, test } from "vitest";
import { TimeScale } from "./time-scale.ts";
import { Transport } from "./transport.ts";

test("a zoom keeps the time under the pointer, and neither it nor a pan leaves the timeline", () => {
  const scale = new TimeScale();
  scale.setLength(10);
  const time = scale.timeAt(0.3);
  scale.zoom(4, 0.3);
  expect([scale.timeAt(0.3), scale.span]).toEqual([expect.closeTo(time), 10.5 / 4]);
  scale.pan(99);
  expect(scale.timeAt(1)).toBeCloseTo(10.25);
  scale.zoom(0.01);
  expect([scale.isZoomed, scale.start, scale.span]).toEqual([false, -0.25, 10.5]);
});

test("labels are round numbers, at least 64 pixels apart", () => {
  const scale = new TimeScale();
  const labels = [0.2, 2, 10, 600].map((length) => {
    scale.setLength(length);
    return scale.steps(700).label;
  });
  expect(labels).toEqual([0.02, 0.2, 1, 100]);
});

test("a transport laps while it plays, and a seek or a step pauses it within the first lap", () => {
  const transport = new Transport();
  transport.toggle();
  transport.speed.set(2);
  for (const seconds of [0.25, 0.125, 30]) transport.advance(seconds);
  expect([transport.time.value, transport.position]).toEqual([1.25, 0.25]);
  transport.step(3);
  transport.advance(1);
  expect(transport.time.value).toBeCloseTo(0.3);
  transport.seek(7);
  expect(transport.position).toBe(1);
});
