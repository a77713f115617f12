import type { Vec3 } from "../document/index.ts";
import { defineExtensionPoint } from "../plugin/index.ts";
import type { Editor } from "./editor.ts";
import type { Point } from "./input-events.ts";

/** What a context menu was opened on. */
export interface MenuContext {
  /** The surface or ground under the cursor. */
  readonly point?: Vec3;
  /** The way that the surface faces there. */
  readonly normal?: Vec3 | undefined;
  /** The viewport's pixel. */
  readonly at?: Point;
  /** The row of the Hierarchy. */
  readonly node?: string;
  /** The file whose card was clicked in Assets. */
  readonly path?: string;
  /** The panel or tool window whose tab was clicked. */
  readonly panel?: string;
}

/** The titles of the menu bar, in order. */
export const MENU_BAR = {
  file: "File",
  edit: "Edit",
  create: "Create",
  view: "View",
  run: "Run",
  build: "Build",
  tools: "Tools",
  window: "Window",
  help: "Help",
};

interface MenuPlace {
  /**
   * "file", "edit", "create", "view", "run", "build", "tools", "window" or "help" in the menu bar; "viewport", "node", "asset"
   * or "panel" for a context menu; "add-component" for the Inspector's list; or a submenu's id.
   */
  readonly menu: string;
  /** Groups are sorted by this text and set apart by lines. */
  readonly group: string;
  readonly icon?: string;
  /** False leaves it out of the menu, as for what makes no sense in the scene's space. */
  shown?(editor: Editor, context: MenuContext): boolean;
}

export interface CommandItem extends MenuPlace {
  readonly command: string;
  readonly args?: object | ((context: MenuContext) => object);
  /** The command's title if left out. */
  readonly label?: string;
}

export interface SubmenuItem extends MenuPlace {
  readonly submenu: string;
  readonly label: string;
}

/** Entries that depend on the scene, made each time that the menu opens. */
export interface GeneratedItems extends MenuPlace {
  readonly id: string;
  generate(editor: Editor, context: MenuContext): readonly Omit<CommandItem, "menu" | "group">[];
}

export type MenuItem = CommandItem | SubmenuItem | GeneratedItems;

export const menuItems = defineExtensionPoint<MenuItem>("menu items", (item) => {
  if ("generate" in item) return `${item.menu} ${item.id}`;
  return [item.menu, "submenu" in item ? item.submenu : item.command, item.label].join(" ");
});

/** One plugin's broken item is left out, and the rest of the menu still opens. */
function entriesOf(editor: Editor, item: MenuItem, context: MenuContext): (CommandItem | SubmenuItem)[] {
  try {
    if (item.shown?.(editor, context) === false) return [];
    if (!("generate" in item)) return [item];
    return item.generate(editor, context).map((made) => ({ ...made, menu: item.menu, group: item.group }));
  } catch (error) {
    // Later, as menus are listed while the interface renders, and the log has panels of its own to update.
    queueMicrotask(() => editor.log.failure(error));
    return [];
  }
}

/** A menu's items, by group. */
export function menuGroups(
  editor: Editor,
  menu: string,
  context: MenuContext,
): (CommandItem | SubmenuItem)[][] {
  const items = editor.registry
    .all(menuItems)
    .filter((item) => item.menu === menu)
    .flatMap((item) => entriesOf(editor, item, context));
  const groups = [...new Set(items.map((item) => item.group))].sort();
  return groups.map((group) => items.filter((item) => item.group === group));
}

export function argsOf(item: CommandItem, context: MenuContext): object | undefined {
  return typeof item.args === "function" ? item.args(context) : item.args;
}
