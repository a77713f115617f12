// Fuzzes the parsers for as long as it is told, giving each target an equal share of the time.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { describeFailure, Fuzzer } from "../test/fuzz/fuzzer.mjs";
import { ROOT } from "./processes.mjs";

const MOST_FAILURES = 10;

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: String(Math.floor(Math.random() * 1e9)) },
    seconds: { type: "string", default: "300" },
    target: { type: "string" },
  },
});
const [firstSeed, seconds] = [Number(values.seed), Number(values.seconds)];
const fuzzer = await Fuzzer.start(join(ROOT, "node_modules/.cache/fuzz"));
const targets = fuzzer.targets.filter((name) => name === (values.target ?? name));
if (targets.length === 0 || !Number.isInteger(firstSeed) || !(seconds >= 0)) {
  console.error(`Usage: npm run fuzz -- [--seed N] [--seconds N] [--target ${fuzzer.targets.join("|")}]`);
  process.exit(2);
}

console.log(`From seed ${firstSeed}`);
for (const target of targets) {
  const end = Date.now() + (seconds * 1000) / targets.length;
  const counts = { taken: 0, refused: 0, failed: 0 };
  let seed = firstSeed;
  do {
    const answer = await fuzzer.run(target, seed);
    counts[answer.failure ? "failed" : answer.isTaken ? "taken" : "refused"]++;
    if (answer.failure) console.error(describeFailure(target, seed, answer));
    if (seconds === 0 && answer.input) console.error(`The input:\n${answer.input}`);
    seed++;
  } while (Date.now() < end && counts.failed < MOST_FAILURES);
  console.log(`${target}: ${counts.taken} taken, ${counts.refused} refused, ${counts.failed} failed`);
  if (counts.failed > 0) process.exitCode = 1;
}
await fuzzer.stop();
