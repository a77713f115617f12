#!/usr/bin/env node
import { CommanderError } from "commander";
import { messageOf } from "../../plugin/index.ts";
import { errorCode } from "../node/index.ts";
import { PROBLEM, WRONG_USAGE } from "./exit-status.ts";
import { createProgram } from "./program.ts";

// A reader such as `head` may leave before all is written.
process.stdout.on("error", (error) => {
  if (errorCode(error) !== "EPIPE") throw error;
});

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  else {
    console.error(process.env.PLINTH_DEBUG ? error : `error: ${messageOf(error)}`);
    process.exitCode = PROBLEM;
  }
}
