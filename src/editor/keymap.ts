import { z } from "zod";
import { defineExtensionPoint, messageOf, type Registry, Signal } from "../plugin/index.ts";
import { bindableChord, chordOf, parseChord } from "./chords.ts";
import { commands } from "./commands.ts";
import type { KeyInput } from "./input-events.ts";
import type { Log } from "./log.ts";
import { defineSetting, type Settings } from "./settings.ts";

/** The key context that every tool window has, around its tool's own. */
export const TOOL_CONTEXT = "tool";

/** What a key does: a command with its arguments, and where. */
export interface KeyTarget {
  readonly command: string;
  readonly args?: object | undefined;
  /** If set, the key holds only while that part of the interface has the focus, and wins there. */
  readonly context?: string | undefined;
}

export interface KeyBinding extends KeyTarget {
  /** Such as "W", "Mod+Shift+Z", "Delete" or "Numpad7". Mod is Ctrl, or Cmd on macOS. */
  readonly chord: string;
  /** What the keymap editor and the palette call it, where the command's title doesn't say enough. */
  readonly label?: string;
}

export function actionKey({ command, args = {} }: KeyTarget): string {
  const sorted = Object.entries(args)
    .filter(([, value]) => value !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return `${command} ${JSON.stringify(sorted)}`;
}

export function targetKey(target: KeyTarget): string {
  return `${target.context ?? ""} ${actionKey(target)}`;
}

/** Two bindings of one chord both stay listed, so that the keymap editor can show the conflict. */
export const keyBindings = defineExtensionPoint<KeyBinding>(
  "key bindings",
  (binding) => `${binding.chord} ${targetKey(binding)}`,
  ({ chord }) => bindableChord(chord),
);

const ownKeys = defineSetting({
  key: "keys",
  type: z.array(
    z.looseObject({
      command: z.string(),
      args: z.record(z.string(), z.unknown()).optional(),
      context: z.string().optional(),
      chords: z.array(z.string()),
    }),
  ),
  default: [],
});

/** The plugins' bindings with a person's own changes laid over them. */
export class Keymap {
  readonly changed = new Signal();
  private cached: readonly KeyBinding[] | undefined;
  private readonly warned = new Set<string>();

  constructor(
    private readonly registry: Registry,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {
    const forget = (): void => {
      this.cached = undefined;
      this.changed.emit();
    };
    registry.onChange(keyBindings, forget);
    registry.onChange(commands, forget);
    settings.changed.subscribe((key) => key === ownKeys.key && forget());
  }

  /** Of two with one chord and context, the later wins. A person's own come last. */
  get bindings(): readonly KeyBinding[] {
    this.cached ??= this.merge();
    return this.cached;
  }

  /** What a key does. `contexts` are those that have the focus, innermost first. */
  find(input: KeyInput, contexts: readonly string[]): KeyBinding | undefined {
    const chord = chordOf(input);
    for (const context of [...contexts, ""]) {
      const found = this.bindings.findLast((one) => one.chord === chord && (one.context ?? "") === context);
      if (found) return found;
    }
    return undefined;
  }

  /** The chord to show beside a command in menus and tooltips. */
  chordFor(command: string, args?: object): string | undefined {
    const key = actionKey({ command, args });
    return this.bindings.find((binding) => binding.command === command && actionKey(binding) === key)?.chord;
  }

  chordsOf(target: KeyTarget): string[] {
    const key = targetKey(target);
    return this.bindings
      .filter((binding) => binding.command === target.command && targetKey(binding) === key)
      .map(({ chord }) => chord);
  }

  /** The other things that a chord does in the same context. */
  rivalsOf(target: KeyTarget, chord: string): KeyBinding[] {
    return this.bindings.filter(
      (other) =>
        other.chord === chord &&
        (other.context ?? "") === (target.context ?? "") &&
        targetKey(other) !== targetKey(target),
    );
  }

  isChanged(target: KeyTarget): boolean {
    return this.settings.get(ownKeys).some((own) => targetKey(own) === targetKey(target));
  }

  /** Gives a target exactly these chords. Undefined gives it its plugin's again. */
  rebind(target: KeyTarget, chords: readonly string[] | undefined): Promise<void> {
    const { command, args, context } = target;
    const bound = chords && [...new Set(chords.map(bindableChord))];
    return this.settings.update(ownKeys, (all) => [
      ...all.filter((own) => targetKey(own) !== targetKey(target)),
      ...(bound ? [{ command, args: args && { ...args }, context, chords: bound }] : []),
    ]);
  }

  resetAll(): Promise<void> {
    return this.settings.set(ownKeys, undefined);
  }

  private merge(): KeyBinding[] {
    const own = this.settings.get(ownKeys);
    const replaced = new Set(own.map(targetKey));
    const standard = this.registry.all(keyBindings).filter((binding) => !replaced.has(targetKey(binding)));
    return [
      ...standard.map((binding) => ({ ...binding, chord: parseChord(binding.chord) })),
      // A key for a plugin that is absent is kept, and hides nothing meanwhile.
      ...own
        .filter(({ command }) => this.registry.find(commands, command))
        .flatMap(({ chords, ...target }) => chords.flatMap((chord) => this.ownBinding(target, chord))),
    ];
  }

  private ownBinding(target: KeyTarget, text: string): KeyBinding[] {
    try {
      return [{ ...target, chord: bindableChord(text) }];
    } catch (error) {
      const message = `Your key for ${target.command} is ignored. ${messageOf(error)}`;
      if (!this.warned.has(message)) queueMicrotask(() => this.log.warn(message));
      this.warned.add(message);
      return [];
    }
  }
}
