import type { ExtensionPoint, Plugin } from "./extension-point.ts";
import { type Dispose, Signal } from "./signal.ts";

/** Starts something for a contribution. A function that it returns is called when the contribution goes. */
export type Attach<T> = (contribution: T) => unknown;

interface Entry<T> {
  readonly value: T;
  readonly key: string;
  readonly owner: Plugin;
  readonly attachments: Dispose[];
}

/** What plugins have added to one extension point. */
export class Contributions<T> {
  readonly changed = new Signal();
  byKey: ReadonlyMap<string, T> = new Map();
  visible: readonly T[] = [];
  private entries: readonly Entry<T>[] = [];
  private readonly observers: Attach<T>[] = [];

  constructor(private readonly point: ExtensionPoint<T>) {}

  /** Hands over each undoing step as soon as there is one, so that a failure halfway can be taken back. */
  add(value: T, owner: Plugin, onDispose: (dispose: Dispose) => void): void {
    const key: unknown = value === undefined || value === null ? undefined : this.point.keyOf(value);
    if (typeof key !== "string") throw new Error(`One of its ${this.point.name} has no id or name.`);
    const entry: Entry<T> = { value, key, owner, attachments: [] };
    this.replace([...this.entries, entry]);
    onDispose(() => this.replace(this.entries.filter((other) => other !== entry)));
    onDispose(() => {
      for (const dispose of entry.attachments.splice(0).reverse()) dispose();
    });
    for (const attach of this.observers) attachTo(entry, attach);
  }

  ownerOf(key: string): Plugin | undefined {
    return this.entries.findLast((entry) => entry.key === key)?.owner;
  }

  observe(attach: Attach<T>): void {
    this.observers.push(attach);
    for (const entry of this.entries) attachTo(entry, attach);
  }

  private replace(entries: readonly Entry<T>[]): void {
    this.byKey = new Map(entries.map(({ key, value }) => [key, value]));
    this.entries = entries;
    this.visible = [...this.byKey.values()];
    this.changed.emit();
  }
}

function attachTo<T>(entry: Entry<T>, attach: Attach<T>): void {
  const dispose = attach(entry.value);
  if (typeof dispose === "function") entry.attachments.push(dispose as Dispose);
}
