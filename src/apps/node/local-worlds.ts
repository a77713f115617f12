import { createContext, Script } from "node:vm";
import type { Worlds } from "../../editor/index.ts";
import type { Plugin } from "../../plugin/index.ts";
import type { SharedModules } from "../../project/index.ts";
import {
  type Activity,
  ENDLESS_MILLISECONDS,
  endlessLoopIn,
  hasCode,
  linkInTurn,
  WorldHost,
} from "../../simulation/index.ts";

const CALL = new Script("work()");

/** Node makes this error in the other context, so it is no instance of this one's `Error`. */
function isTimeout(error: unknown): boolean {
  return (error as NodeJS.ErrnoException | undefined)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
}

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
      let isGuarded = true;
      const guard = <R>(work: () => R): R => {
        try {
          return isGuarded
            ? (CALL.runInContext(Object.assign(context, { work }), { timeout: ENDLESS_MILLISECONDS }) as R)
            : work();
        } catch (error) {
          throw isTimeout(error) ? endlessLoopIn(doing ?? { title: "A step" }) : error;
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
            isGuarded = hasCode(code);
            // A promise of a script's that nobody awaits.
            if (isGuarded) process.off("unhandledRejection", fail).on("unhandledRejection", fail);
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
