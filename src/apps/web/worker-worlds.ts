import type { Worlds } from "../../editor/index.ts";
import { messageOf } from "../../plugin/index.ts";
import type { FileSystem } from "../../project/index.ts";
import {
  type Activity,
  ENDLESS_MILLISECONDS,
  endlessLoopIn,
  Fault,
  linkInTurn,
  type WorldLink,
} from "../../simulation/index.ts";
import { PLAY_PARAMETER } from "../protocol.ts";
import { type FromWorld, MovedIds, type ToWorld } from "./world-messages.ts";

const TICK_MILLISECONDS = 200;
/** A page that was itself too busy to hear the Worker must not blame it, so silence has to last for several ticks. */
const LEAST_SILENT_TICKS = 3;

/** A world in a Worker, which is ended if the project's code keeps it from answering. */
class WorldWorker {
  private readonly worker = new Worker(new URL("./world-worker.ts", import.meta.url), {
    type: "module",
    name: "world",
  });
  private readonly timer = setInterval(() => this.watch(), TICK_MILLISECONDS);
  private readonly movedIds = new MovedIds();
  private call: { resolve(result: unknown): void; reject(error: Error): void } | undefined;
  private failure: Error | undefined;
  private lastScript: Activity | undefined;
  private isInEngine = true;
  private lastHeard = performance.now();
  private silentTicks = 0;

  constructor(private readonly files: FileSystem) {
    this.worker.addEventListener("message", ({ data }: MessageEvent<FromWorld>) => this.hear(data));
    this.worker.addEventListener("error", ({ message }) =>
      this.fail(new Fault({ message: `The running world stopped: ${message ?? "its code did not load"}.` })),
    );
  }

  send(message: ToWorld): Promise<unknown> {
    if (this.failure) return Promise.reject(this.failure);
    this.worker.postMessage(message);
    return new Promise((resolve, reject) => {
      this.call = { resolve, reject };
    });
  }

  end(): void {
    clearInterval(this.timer);
    this.worker.terminate();
  }

  private fail(error: Error): void {
    this.failure = error;
    this.call?.reject(error);
    this.end();
  }

  private hear(message: FromWorld): void {
    this.lastHeard = performance.now();
    this.silentTicks = 0;
    if ("result" in message) this.call?.resolve(this.movedIds.unpack(message.result));
    else if ("fault" in message) this.call?.reject(new Fault(message.fault));
    else if ("question" in message) void this.answer(message.question, message.path);
    else if ("state" in message) this.isInEngine = message.state === "engine";
    else [this.lastScript, this.isInEngine] = [message.doing, false];
  }

  private async answer(answer: number, path: string | undefined): Promise<void> {
    const reading = path === undefined ? this.files.list() : this.files.read(path);
    const outcome = await reading.then(
      (value) => ({ value }),
      (error: unknown) => ({ error: messageOf(error) }),
    );
    this.worker.postMessage({ answer, ...outcome } satisfies ToWorld);
  }

  private watch(): void {
    const isSilent =
      ++this.silentTicks > LEAST_SILENT_TICKS && performance.now() - this.lastHeard > ENDLESS_MILLISECONDS;
    if (isSilent && !this.isInEngine && this.lastScript) this.fail(endlessLoopIn(this.lastScript));
    else this.worker.postMessage({ ping: true } satisfies ToWorld);
  }
}

export const workerWorlds: Worlds = {
  open(files): WorldLink {
    const worker = new WorldWorker(files);
    return linkInTurn(
      (method, request) => worker.send({ method, request }),
      () => worker.end(),
    );
  },
  // A tab in the background gets no animation frames, and a game that is popped out of it would stand still.
  nextFrame: () =>
    new Promise((resolve) =>
      document.hidden ? setTimeout(resolve, 16) : requestAnimationFrame(() => resolve()),
    ),
  playApart(path) {
    const address = new URL(location.href);
    address.searchParams.set(PLAY_PARAMETER, path);
    open(address, "_blank", "noopener");
  },
};
