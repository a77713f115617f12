import { expect, it } from "vitest";
import { Log } from "./log.ts";

const lines = (log) => log.entries.value.map(({ message, count }) => `${message} ×${count}`);

it("collapses repeats, also when they take turns, and moves them to the end", () => {
  const log = new Log();
  log.error("First");
  for (let turn = 0; turn < 5000; turn++) for (const message of ["A", "B"]) log.error(message);
  log.error("A");
  expect(lines(log)).toEqual(["First ×1", "B ×5000", "A ×5001"]);
  expect(log.countOf("error")).toBe(3);
});

it("keeps apart what differs in level or place, and every line of the prompt", () => {
  const log = new Log();
  log.info("Same");
  log.warn("Same");
  log.warn("Same", { node: "a" });
  log.warn("Same", { path: "a.ts", line: 3 });
  for (const _ of [1, 2]) log.transcribe("input", "Same");
  expect(lines(log)).toEqual(Array(6).fill("Same ×1"));
});

it("drops only the oldest of the level that floods", () => {
  const log = new Log();
  log.error("Rare");
  for (let number = 0; number < 3000; number++) log.info(`Chatter ${number}`);
  expect(lines(log).slice(0, 2)).toEqual(["Rare ×1", "Chatter 1000 ×1"]);
  expect(log.countOf("info")).toBe(2000);
  log.clear();
  expect([log.entries.value, log.countOf("error")]).toEqual([[], 0]);
});
