import { createContext, Script } from "node:vm";
import type { Worlds } from "../../editor/index.ts";
import type { Plugin } from "../../plugin/index.ts";
import type { SharedModules } from "../../project/index.ts";
import {
  type Activity,
  ENDLESS_MILLISECONDS,
  endlessLoopIn,
  linkInTurn,
  WorldHost,
} from "../../simulation/index.ts";
import { errorCode } from "./disk-errors.ts";

const CALL = new Script("work()");

export async function headlessModules(): Promise<SharedModules> {
  return {
    "plinth-editor": await import("../library/everywhere.ts"),
    three: await import("three"),
    zod: await import("zod"),
  };
}

/** Runs worlds in this thread. Node can end a call that takes too long, which stands in for ending a Worker. */
export function localWorlds(plugins: readonly Plugin[]): Worlds {
  return {
    nextFrame: () => new Promise((resolve) => setTimeout(resolve, 16)),
    open(files) {
      const context = createContext({});
      let doing: Activity | undefined;
      let hasCode = true;
      const guard = <R>(work: () => R): R => {
        try {
          return hasCode
            ? (CALL.runInContext(Object.assign(context, { work }), { timeout: ENDLESS_MILLISECONDS }) as R)
            : work();
        } catch (error) {
          throw errorCode(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT"
            ? endlessLoopIn(doing ?? { title: "A step" })
            : error;
        }
      };
      const announce = (activity: Activity | undefined): void => {
        doing = activity;
      };
      const host = headlessModules().then(
        (modules) => new WorldHost({ plugins, modules, files, announce, guard }),
      );
      const fail = (error: unknown): void => void host.then((world) => world.fail(error));
      return linkInTurn(
        async (method, request) => {
          if (method === "start") {
            const { code } = request as Parameters<WorldHost["start"]>[0];
            hasCode = code.scripts.length + code.plugins.length > 0;
            // A promise of a script's that nobody awaits.
            if (hasCode) process.off("unhandledRejection", fail).on("unhandledRejection", fail);
          }
          return (await host)[method](request as never);
        },
        () => {
          process.off("unhandledRejection", fail);
          void host.then((world) => world.dispose());
        },
      );
    },
  };
}
