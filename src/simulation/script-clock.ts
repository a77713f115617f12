import { componentTypes, isList, type Json, own } from "../document/index.ts";
import { type Dispose, UserError } from "../plugin/index.ts";
import type { GameNode } from "./game-node.ts";
import { toVector } from "./live-vector.ts";
import { EASINGS, type TweenOptions } from "./script.ts";
import type { VectorLike } from "./script-abilities.ts";

/** Gets the seconds of a frame, and returns false when it is done. */
type Ticker = (seconds: number) => boolean;

/** Sums of sixtieths fall just short of whole seconds. */
const SLACK = 1e-9;

function requireSeconds(seconds: number): void {
  if (!(seconds >= 0)) throw new UserError(`A time must be at least 0 seconds, not ${seconds}.`);
}

function takesWholeNumbers({ simulation }: GameNode, path: string): boolean {
  const [, component = "", name = ""] = path.split(".");
  return own(simulation.scene.registry.find(componentTypes, component)?.fields, name)?.integer === true;
}

function between(
  from: Json | undefined,
  to: number | VectorLike,
  path: string,
  isWhole: boolean,
): (share: number) => Json {
  const snap = isWhole ? Math.round : Number;
  if (typeof from === "number" && typeof to === "number")
    return (share) => snap(share === 1 ? to : from + (to - from) * share);
  if (!isList(from) || typeof to === "number")
    throw new UserError(`Can't tween "${path}": it and its goal must both be numbers, or both vectors.`);
  const goal = toVector(to, "The goal").toArray();
  return (share) => from.map((part, axis) => between(part, goal[axis] ?? 0, path, isWhole)(share));
}

/** One script's timers and tweens. They go by the world's time, so they pause and step with it. */
export class ScriptClock {
  private readonly tickers = new Map<unknown, Ticker>();

  get isIdle(): boolean {
    return this.tickers.size === 0;
  }

  advance(seconds: number): void {
    for (const [key, ticker] of [...this.tickers]) {
      const isDone = this.tickers.get(key) === ticker && !ticker(seconds);
      if (isDone && this.tickers.get(key) === ticker) this.tickers.delete(key);
    }
  }

  timer(interval: number, repeats: boolean, callback: () => void): Dispose {
    requireSeconds(interval);
    let left = interval;
    const ticker: Ticker = (seconds) => {
      left -= seconds;
      if (left > SLACK) return true;
      // At most once a frame, so that a short interval can't fall ever further behind.
      left = Math.max(left + interval, 0);
      callback();
      return repeats;
    };
    this.tickers.set(ticker, ticker);
    return () => void this.tickers.delete(ticker);
  }

  tween(
    node: GameNode,
    path: string,
    to: number | VectorLike,
    { seconds: length, ease = "inOut" }: TweenOptions,
  ): Promise<void> {
    requireSeconds(length);
    if (!Object.hasOwn(EASINGS, ease))
      throw new UserError(`The ease must be one of ${Object.keys(EASINGS).join(", ")}.`);
    const valueAt = between(node.get(path), to, path, takesWholeNumbers(node, path));
    let elapsed = 0;
    return new Promise((resolve) => {
      this.tickers.set(`${node.id} ${path}`, (seconds) => {
        elapsed += seconds;
        const isDone = elapsed + SLACK >= length;
        node.set(path, valueAt(isDone ? 1 : EASINGS[ease](elapsed / length)));
        if (isDone) resolve();
        return !isDone;
      });
    });
  }
}
