import { jsonEqual } from "../document/index.ts";
import { defineExtensionPoint, type Registry } from "../plugin/index.ts";
import type { KeyInput } from "./input-events.ts";

export interface KeyBinding {
  /** Modifiers in the order Mod, Alt, Shift, then the key: "W", "Mod+Shift+Z", "Delete", "Numpad7". */
  readonly chord: string;
  readonly command: string;
  readonly args?: object;
  /** If set, the binding holds only while that part of the interface has the focus, and wins there. */
  readonly context?: string;
}

export const keyBindings = defineExtensionPoint<KeyBinding>(
  "key bindings",
  ({ chord, context = "" }) => `${context} ${chord}`,
);

/**
 * Letters go by what the key says, so Undo is Ctrl+Z on AZERTY and QWERTZ too. On a layout with no Latin
 * letters they go by position, as digits always do.
 */
function keyName({ key, code }: KeyInput): string {
  if (/^Numpad(\d|Decimal)$/.test(code)) return code;
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  if (/^Digit\d$/.test(code)) return code.slice(5);
  if (/^Key[A-Z]$/.test(code) && /^[^ -~]$/u.test(key)) return code.slice(3);
  return key === " " ? "Space" : key;
}

export function chordOf(input: KeyInput): string {
  return `${input.mod ? "Mod+" : ""}${input.alt ? "Alt+" : ""}${input.shift ? "Shift+" : ""}${keyName(input)}`;
}

export function findBinding(registry: Registry, input: KeyInput, context = ""): KeyBinding | undefined {
  const chord = chordOf(input);
  return registry.find(keyBindings, `${context} ${chord}`) ?? registry.find(keyBindings, ` ${chord}`);
}

/** The chord to show beside a command in menus and tooltips. */
export function chordFor(registry: Registry, command: string, args?: object): string | undefined {
  return registry
    .all(keyBindings)
    .find((binding) => binding.command === command && jsonEqual(binding.args ?? {}, args ?? {}))?.chord;
}
