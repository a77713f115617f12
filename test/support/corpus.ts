import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "vitest";

const CORPUS = process.env.PLINTH_CORPUS;

/** A test on the corpus of real files, which is not in the repository. Without it, the test says so and skips. */
export function corpusTest(name, body, timeout) {
  const run = (context) => {
    // The default reporter only counts skipped tests, and does not say why.
    if (!CORPUS) console.warn(`Skipped, because PLINTH_CORPUS is not set: ${name}`);
    context.skip(!CORPUS, "PLINTH_CORPUS is not set");
    return body(context);
  };
  test(name, run, timeout);
}

export function corpusPath(...parts) {
  return resolve(CORPUS, ...parts);
}

export function corpusFile(...parts) {
  return new Uint8Array(readFileSync(corpusPath(...parts)));
}

/** What other libraries measured for the corpus's models. */
export function corpusExpectations() {
  return JSON.parse(readFileSync(corpusPath("expected.json"), "utf8"));
}
