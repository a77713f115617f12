// Runs the targets in a Worker with a deadline and a memory cap, so that a hang is a failure like any other.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { build } from "esbuild";
import { ROOT } from "../../scripts/processes.mjs";

/** A case takes milliseconds, so this holds on a machine that is busy too. */
const DEADLINE_SECONDS = 30;
const MEMORY_MB = 1024;

export class Fuzzer {
  /** Bundles the source into `folder`, which must be inside the repository, so that its packages are found. */
  static async start(folder) {
    const { dependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
    const outfile = join(folder, "fuzz-worker.mjs");
    await build({
      entryPoints: [join(ROOT, "test/fuzz/worker.ts")],
      outfile,
      bundle: true,
      format: "esm",
      platform: "node",
      external: [
        ...Object.keys(dependencies),
        "manifold-3d",
        "fontkit",
        "@dimforge/*",
        "@recast-navigation/*",
      ],
      loader: { ".css": "empty", ".woff2": "dataurl" },
    });
    const fuzzer = new Fuzzer(outfile);
    await fuzzer.restart();
    return fuzzer;
  }

  constructor(script) {
    this.script = script;
  }

  /** Gives `{isTaken}`, or `{failure, input}`. */
  async run(target, seed) {
    this.worker.postMessage({ target, seed });
    const answer = await this.answer();
    if (answer.isFatal) await this.restart();
    return answer;
  }

  async stop() {
    await this.worker?.terminate();
  }

  async restart() {
    await this.stop();
    this.worker = new Worker(this.script, {
      workerData: { root: ROOT },
      resourceLimits: { maxOldGenerationSizeMb: MEMORY_MB },
    });
    this.worker.on("message", (answer) => this.hear(answer));
    this.worker.on("error", (error) => this.hear({ failure: error.stack, isFatal: true }));
    const { targets, failure } = await this.answer();
    if (failure) throw new Error(failure);
    this.targets = targets;
  }

  answer() {
    return new Promise((resolve) => {
      const hang = { failure: `No answer in ${DEADLINE_SECONDS} seconds.`, isFatal: true };
      const timer = setTimeout(resolve, DEADLINE_SECONDS * 1000, hang);
      this.hear = (answer) => {
        clearTimeout(timer);
        resolve(answer);
      };
    });
  }
}

export function describeFailure(target, seed, { failure }) {
  return `npm run fuzz -- --target ${target} --seed ${seed} --seconds 0\n${failure}`;
}
