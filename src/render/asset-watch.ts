import { assetKey } from "../document/index.ts";
import type { Dispose } from "../plugin/index.ts";
import type { AssetReader, AssetSource } from "../scene/index.ts";

/** What something that is drawn from files is given. It is updated again when any of what it asked for changes. */
export interface DrawContext {
  readonly assets: AssetReader;
  /** Asks for another update once this work, such as decoding, has ended. A failure is reported. */
  updateAfter(work: Promise<unknown>): void;
}

/** Gets work that is under way, to wait for it and to report its failure. */
export type TrackWork = (work: Promise<void>) => void;

/** Notes which files and work each user waits on, so that no builder has to subscribe to them. */
export class AssetWatch<User> {
  readonly dispose: Dispose;
  private readonly users = new Map<string, Set<User>>();
  private isDisposed = false;

  constructor(
    private readonly assets: AssetSource,
    private readonly track: TrackWork,
    private readonly update: (user: User) => void,
  ) {
    const stop = assets.onChange((key) => {
      const users = this.users.get(key) ?? [];
      // Each user that still wants the file asks for it again.
      this.users.delete(key);
      for (const user of users) update(user);
    });
    this.dispose = () => {
      this.isDisposed = true;
      stop();
    };
  }

  /** A file that never changes would otherwise keep a user that has gone. */
  forget(user: User): void {
    for (const [key, users] of this.users) if (users.delete(user) && users.size === 0) this.users.delete(key);
  }

  contextFor(user: User): DrawContext {
    return {
      assets: {
        stateOf: (type, reference) => {
          const key = assetKey(reference);
          this.users.set(key, (this.users.get(key) ?? new Set<User>()).add(user));
          return this.assets.stateOf(type, reference);
        },
      },
      updateAfter: (work) =>
        this.track(work.finally(() => this.isDisposed || this.update(user)).then(() => undefined)),
    };
  }
}
