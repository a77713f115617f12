import { Cell } from "../plugin/index.ts";

export interface Task {
  /** Such as "Loading wall.glb". */
  readonly title: string;
  /** From 0 to 1, if it is known. */
  readonly progress?: number;
  /** Present if the task can be stopped. */
  readonly cancel?: () => void;
}

export interface TaskControls {
  readonly signal: AbortSignal;
  report(progress: number): void;
}

/** The loads and saves under way, for the status bar to show and for `idle()` to wait on. */
export class PendingWork {
  readonly tasks = new Cell<readonly Task[]>([]);
  private readonly running = new Map<Promise<unknown>, Task>();
  private readonly loads = new Set<Promise<void>>();

  /** Set `cancellable` if `work` heeds the signal that it is given. */
  run<T>(
    title: string,
    work: (controls: TaskControls) => Promise<T>,
    { cancellable = false } = {},
  ): Promise<T> {
    const abort = new AbortController();
    const task: Task = cancellable ? { title, cancel: () => abort.abort() } : { title };
    const report = (progress: number): void => {
      if (this.running.has(promise)) this.show(promise, { ...task, progress });
    };
    const promise = Promise.resolve().then(() => work({ signal: abort.signal, report }));
    this.show(promise, task);
    const finish = (): void => this.show(promise, undefined);
    promise.then(finish, finish);
    return promise;
  }

  /** Work that only reads files, which `loaded` waits for. */
  load(name: string, work: () => Promise<void>): void {
    const done = this.run(`Loading ${name}`, work).finally(() => this.loads.delete(done));
    this.loads.add(done);
  }

  /** For work that is itself under way, and so can't wait for all of it. */
  async loaded(): Promise<void> {
    while (this.loads.size > 0) await Promise.allSettled(this.loads);
  }

  get isBusy(): boolean {
    return this.running.size > 0;
  }

  /** Resolves when nothing is under way, including work that other work began. */
  async settled(): Promise<void> {
    while (this.running.size > 0) await Promise.allSettled(this.running.keys());
  }

  private show(promise: Promise<unknown>, task: Task | undefined): void {
    if (task) this.running.set(promise, task);
    else this.running.delete(promise);
    this.tasks.set([...this.running.values()]);
  }
}

const MOST_AT_ONCE = 8;

/** Like `Promise.all` over a map, without more requests at once than a browser or a disk takes. */
export async function severalAtOnce<T, R>(items: readonly T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  let next = 0;
  const workOff = async (): Promise<void> => {
    for (let index = next++; index < items.length; index = next++)
      results[index] = await work(items[index] as T);
  };
  await Promise.all(Array.from({ length: MOST_AT_ONCE }, workOff));
  return results;
}
