import { commands } from "./commands.ts";
import type { Editor } from "./editor.ts";
import { actionKey, keyBindings } from "./keymap.ts";
import { argsOf, type CommandItem, MENU_BAR, menuItems } from "./menus.ts";

/** A command with its arguments, as a person knows it: what the palette runs and a key can be given to. */
export interface Action {
  readonly key: string;
  readonly command: string;
  readonly args: object | undefined;
  readonly title: string;
  readonly icon: string | undefined;
  /** False if its menu leaves it out now, as one for 2D scenes does in 3D. */
  readonly shown: boolean;
}

interface MenuEntry {
  readonly item: Omit<CommandItem, "menu" | "group">;
  /** The title of the menu or submenu that holds it. */
  readonly within: string;
  readonly shown: boolean;
}

function entriesOf(editor: Editor, menu: string, within: string, above: readonly string[]): MenuEntry[] {
  if (above.includes(menu)) return [];
  return editor.registry
    .all(menuItems)
    .filter((item) => item.menu === menu)
    .flatMap((item) => {
      const shown = item.shown?.(editor, {}) !== false;
      if ("submenu" in item) {
        const inner = entriesOf(editor, item.submenu, item.label, [...above, menu]);
        return inner.map((entry) => ({ ...entry, shown: shown && entry.shown }));
      }
      const made = "generate" in item ? item.generate(editor, {}) : [item];
      return made.map((one) => ({ item: one, within, shown }));
    });
}

/** Every command that needs no arguments, and every use of one with arguments in a menu or the keymap. */
export function listActions(editor: Editor): Action[] {
  const { registry } = editor;
  const actions = new Map<string, Action>();
  const add = (
    command: string,
    args: object | undefined,
    more: Partial<Action> & { title: string },
  ): void => {
    const key = actionKey({ command, args });
    if (actions.has(key) || !registry.find(commands, command)) return;
    actions.set(key, { key, command, args, icon: undefined, shown: true, ...more });
  };
  const titleOf = (id: string): string => registry.find(commands, id)?.title ?? id;
  const isPlain = (args: object | undefined): boolean =>
    actionKey({ command: "", args }) === actionKey({ command: "" });

  const entries = Object.entries(MENU_BAR).flatMap(([menu, title]) => entriesOf(editor, menu, title, []));
  for (const { item, within, shown } of entries) {
    const args = argsOf({ ...item, menu: "", group: "" }, {});
    const label = item.label ?? titleOf(item.command);
    if (isPlain(args)) add(item.command, undefined, { title: titleOf(item.command), icon: item.icon, shown });
    else add(item.command, args, { title: `${within}: ${label}`, icon: item.icon, shown });
  }
  for (const item of registry.all(menuItems)) {
    // Those of a toolbar's own menu, such as the pivots.
    if (!("command" in item) || typeof item.args !== "object" || item.label === undefined) continue;
    const shown = item.shown?.(editor, {}) !== false;
    add(item.command, item.args, {
      title: `${titleOf(item.command)}: ${item.label}`,
      icon: item.icon,
      shown,
    });
  }
  for (const { command, args, label } of registry.all(keyBindings)) {
    const values = Object.values(args ?? {}).map((value) => (typeof value === "object" ? "…" : value));
    add(command, args, { title: label ?? [titleOf(command), ...values].join(" ") });
  }
  for (const { id, title, args, unlisted } of registry.all(commands)) {
    if (!unlisted && (args?.safeParse({}).success ?? true)) add(id, undefined, { title });
  }
  return [...actions.values()];
}
