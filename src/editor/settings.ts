import type { z } from "zod";
import { Signal, UserError } from "../plugin/index.ts";
import type { Log } from "./log.ts";

/** One of a person's own preferences. They hold for all projects, and no project can set them. */
export interface Setting<T> {
  /** Its key in the settings file. */
  readonly key: string;
  readonly type: z.ZodType<T>;
  readonly default: T;
}

export function defineSetting<T>(setting: Setting<T>): Setting<T> {
  return setting;
}

/** Where settings are kept. */
export interface SettingsStore {
  readonly values: Readonly<Record<string, unknown>>;
  /** Undefined removes the key. */
  save(key: string, value: unknown): Promise<void>;
}

export class Settings {
  /** Gives the key. */
  readonly changed = new Signal<string>();
  private readonly stored: Map<string, unknown>;
  private readonly parsed = new Map<string, { readonly by: object; readonly value: unknown }>();

  constructor(
    private readonly store: SettingsStore | undefined,
    private readonly log: Log,
  ) {
    this.stored = new Map(Object.entries(store?.values ?? {}));
  }

  /** The same object until the setting changes. A stored value of the wrong shape gives the default. */
  get<T>(setting: Setting<T>): T {
    const known = this.parsed.get(setting.key);
    if (known?.by === setting) return known.value as T;
    const { value, problem } = this.parse(setting);
    // Whoever asked may be drawing the interface, which a new log entry must not interrupt.
    if (problem) queueMicrotask(() => this.log.warn(problem));
    this.parsed.set(setting.key, { by: setting, value });
    return value;
  }

  /** Takes effect at once, and resolves when it is stored. Undefined goes back to the default. */
  async set<T>(setting: Setting<T>, value: T | undefined): Promise<void> {
    this.stored.set(setting.key, value);
    this.parsed.delete(setting.key);
    this.changed.emit(setting.key);
    await this.store?.save(setting.key, value);
  }

  /** Sets a value that is made from the current one. A stored value that can't be read is not written over. */
  update<T>(setting: Setting<T>, change: (current: T) => T): Promise<void> {
    const { problem } = this.parse(setting);
    if (problem) throw new UserError(`${problem} Mend it in your settings file and reload, or reset it.`);
    return this.set(setting, change(this.get(setting)));
  }

  private parse<T>({ key, type, default: fallback }: Setting<T>): { value: T; problem?: string } {
    const stored = this.stored.get(key);
    if (stored === undefined) return { value: fallback };
    const result = type.safeParse(stored);
    if (result.success) return { value: result.data };
    const [issue] = result.error.issues;
    const place = [key, ...(issue?.path ?? [])].join(".");
    return { value: fallback, problem: `Your setting "${place}" is ignored. ${issue?.message}.` };
  }
}
