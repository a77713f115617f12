// The same seeds each time. `npm run fuzz` tries others, for longer.
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { ROOT } from "../scripts/processes.mjs";
import { describeFailure, Fuzzer } from "./fuzz/fuzzer.mjs";

const CASES = { json: 200, scene: 150, resource: 200, sideFile: 60, shader: 100, number: 300, project: 2 };

const fuzzer = await Fuzzer.start(join(ROOT, "node_modules/.cache/fuzz-test"));
afterAll(() => fuzzer.stop());

test("every target has its turn", () => expect(fuzzer.targets).toEqual(Object.keys(CASES)));

test.each(Object.entries(CASES))("%s gives a value or a clear error, for %i seeds", async (target, count) => {
  let taken = 0;
  for (let seed = 0; seed < count; seed++) {
    const answer = await fuzzer.run(target, seed);
    if (answer.failure) expect.fail(describeFailure(target, seed, answer));
    taken += answer.isTaken;
  }
  // A target whose inputs are all refused would prove little.
  expect(taken).toBeGreaterThan(0);
});
