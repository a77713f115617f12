import { titleCase } from "../../document/index.ts";
import {
  actionKey,
  commands,
  type Editor,
  type KeyBinding,
  type KeyTarget,
  keyBindings,
  listActions,
  modeName,
  modes,
  targetKey,
  VIEWPORT_CONTEXT,
} from "../../editor/index.ts";

export interface RowChord {
  readonly chord: string;
  /** Says what else has this chord in the same context, and which of them runs. */
  readonly conflict: string | undefined;
  /** Says what it takes the chord from while its own context has the focus. That is no conflict. */
  readonly covers: string | undefined;
}

export interface KeyRow {
  readonly key: string;
  readonly target: KeyTarget;
  readonly title: string;
  readonly where: string;
  readonly chords: readonly RowChord[];
  readonly changed: boolean;
  /** Whether it comes with a key. Rows are ordered by this, so that none jumps away as it is changed. */
  readonly hasDefault: boolean;
}

function contextTitle({ registry }: Editor, context: string | undefined): string {
  if (!context) return "Everywhere";
  if (context === VIEWPORT_CONTEXT) return "Scene view";
  const mode = registry.all(modes).find((one) => modeName(one) === context);
  return mode ? `${mode.title} mode` : titleCase(context);
}

/** A newcomer wants the general keys first, and then each mode's and panel's together. */
function inReadingOrder(a: KeyRow, b: KeyRow): number {
  const rank = ({ hasDefault, target: { context } }: KeyRow): number => {
    if (!hasDefault) return 2;
    return context ? 1 : 0;
  };
  const byPlace = a.hasDefault ? a.where.localeCompare(b.where) : 0;
  return rank(a) - rank(b) || byPlace || a.title.localeCompare(b.title, undefined, { numeric: true });
}

/** One row for each action in each context where it has a key, or could be given one. */
export function keyRows(editor: Editor): KeyRow[] {
  const { registry, keymap } = editor;
  const actions = listActions(editor);
  const titles = new Map(actions.map(({ key, title }) => [key, title]));
  const titleOf = (target: KeyTarget): string => titles.get(actionKey(target)) ?? target.command;
  const bound = new Map<string, KeyBinding[]>();
  for (const binding of [...registry.all(keyBindings), ...keymap.bindings]) {
    bound.set(actionKey(binding), [...(bound.get(actionKey(binding)) ?? []), binding]);
  }

  const defaults = new Set(registry.all(keyBindings).map(actionKey));

  function describe(target: KeyTarget, chord: string): RowChord {
    const rivals = keymap.rivalsOf(target, chord);
    const winner = keymap.bindings.findLast(
      (one) => one.chord === chord && (one.context ?? "") === (target.context ?? ""),
    );
    const [covered] = target.context ? keymap.rivalsOf({ command: "" }, chord).slice(-1) : [];
    const conflict = `Also bound to ${rivals.map(titleOf).join(", ")}. It runs ${titleOf(winner ?? target)}.`;
    return {
      chord,
      conflict: rivals.length > 0 ? conflict : undefined,
      covers: covered && `Here it takes the place of ${titleOf(covered)}.`,
    };
  }

  const rows = actions.flatMap(({ key, command, args, title }) => {
    const contexts = bound.get(key)?.map(({ context }) => context || undefined);
    return [...new Set(contexts ?? [registry.find(commands, command)?.context])].map((context): KeyRow => {
      const target = { command, args, context };
      const chords = keymap.chordsOf(target).map((chord) => describe(target, chord));
      const where = contextTitle(editor, context);
      return {
        key: targetKey(target),
        target,
        title,
        where,
        chords,
        changed: keymap.isChanged(target),
        hasDefault: defaults.has(key),
      };
    });
  });
  return rows.sort(inReadingOrder);
}
