import { parentPort } from "node:worker_threads";
import { Chance } from "./chance.ts";
import { TARGETS } from "./targets.ts";

parentPort.on("message", async ({ target, seed }) => {
  let input = "";
  const show = (given) => {
    input = given;
    return given;
  };
  try {
    parentPort.postMessage({ isTaken: await TARGETS[target](new Chance(seed), show) });
  } catch (error) {
    parentPort.postMessage({ failure: String(error.stack ?? error), input: Buffer.from(input).toString() });
  }
});
parentPort.postMessage({ targets: Object.keys(TARGETS) });
