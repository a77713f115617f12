import type { Modifiers } from "../../editor/index.ts";

/** A plain press selects one card, Mod adds or removes one, and Shift selects the run from the anchor. */
export function selectionAfterPress(
  paths: readonly string[],
  selected: ReadonlySet<string>,
  anchor: string | undefined,
  pressed: string,
  { shift, mod }: Pick<Modifiers, "shift" | "mod">,
): ReadonlySet<string> {
  const from = anchor === undefined ? -1 : paths.indexOf(anchor);
  const to = paths.indexOf(pressed);
  if (shift && from >= 0) return new Set(paths.slice(Math.min(from, to), Math.max(from, to) + 1));
  if (!mod) return new Set([pressed]);
  const others = [...selected].filter((path) => path !== pressed);
  return new Set(selected.has(pressed) ? others : [...others, pressed]);
}
