import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "./cli.ts";

/** `env` gives a server a disk that fails when `set` says so. With no code, it works again. */
export function faultyDisk() {
  const file = join(temporaryFolder({ fault: "{}" }), "fault");
  const preload = new URL("./faulty-disk.mjs", import.meta.url);
  return {
    env: { PLINTH_TEST_FAULT: file, NODE_OPTIONS: `--import ${preload}` },
    set(code, after) {
      writeFileSync(`${file}.new`, JSON.stringify({ code, after }));
      renameSync(`${file}.new`, file);
    },
  };
}
