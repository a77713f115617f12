import { UserError } from "../plugin/index.ts";
import type { WorldLink, WorldMethods } from "./world-host.ts";

/** A link that hands over one call at a time. `end` is called once, and every call that is left then rejects. */
export function linkInTurn(
  send: (method: keyof WorldMethods, request: unknown) => Promise<unknown>,
  end: () => void,
): WorldLink {
  let last: Promise<unknown> = Promise.resolve();
  let isEnded = false;
  const waiting = new Set<(error: Error) => void>();
  const ended = (): Error => new UserError("The run has ended.");
  const call =
    (method: keyof WorldMethods) =>
    (request?: unknown): Promise<never> => {
      const earlier = last;
      const result = new Promise<never>((resolve, reject) => {
        waiting.add(reject);
        earlier
          .then(() => (isEnded ? Promise.reject(ended()) : (send(method, request) as Promise<never>)))
          .then(resolve, reject)
          .finally(() => waiting.delete(reject));
      });
      last = result.catch(() => undefined);
      return result;
    };
  return {
    describe: call("describe"),
    start: call("start"),
    advance: call("advance"),
    edit: call("edit"),
    bodies: call("bodies"),
    stop: call("stop"),
    end() {
      if (isEnded) return;
      isEnded = true;
      for (const reject of waiting) reject(ended());
      end();
    },
  };
}
