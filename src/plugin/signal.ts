/** Takes back whatever returned it. */
export type Dispose = () => void;

/** A typed event. */
export class Signal<T = void> {
  private listeners: readonly ((value: T) => void)[] = [];

  readonly subscribe = (listener: (value: T) => void): Dispose => {
    // Wrapped, so that subscribing one function twice gives two independent subscriptions.
    const entry = (value: T): void => listener(value);
    this.listeners = [...this.listeners, entry];
    return () => {
      this.listeners = this.listeners.filter((other) => other !== entry);
    };
  };

  get hasListeners(): boolean {
    return this.listeners.length > 0;
  }

  emit(value: T): void {
    for (const listener of this.listeners) {
      try {
        listener(value);
      } catch (error) {
        // One broken listener must not leave the others, or the emitter, half updated.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}

/** A value that tells its subscribers when it is replaced. */
export class Cell<T> {
  private readonly changed = new Signal<T>();
  readonly subscribe = this.changed.subscribe;

  constructor(private current: T) {}

  get value(): T {
    return this.current;
  }

  set(value: T): void {
    if (Object.is(value, this.current)) return;
    this.current = value;
    this.changed.emit(value);
  }
}

/** Joins disposers into one that runs them last first. */
export function disposeAll(...disposers: readonly Dispose[]): Dispose {
  return () => {
    for (const dispose of disposers.toReversed()) dispose();
  };
}
