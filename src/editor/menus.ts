import type { Vec3 } from "../document/index.ts";
import { defineExtensionPoint, type Registry } from "../plugin/index.ts";

/** What a context menu was opened on. */
export interface MenuContext {
  /** The surface or ground under the cursor. */
  readonly point?: Vec3;
  /** The row of the Hierarchy. */
  readonly node?: string;
}

interface MenuPlace {
  /** "file", "edit", "create" or "view" in the menu bar; "viewport" or "node" for a context menu; or a submenu's id. */
  readonly menu: string;
  /** Groups are sorted by this text and set apart by lines. */
  readonly group: string;
  readonly icon?: string;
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

export type MenuItem = CommandItem | SubmenuItem;

export const menuItems = defineExtensionPoint<MenuItem>("menu items", (item) =>
  [item.menu, "submenu" in item ? item.submenu : item.command, item.label].join(" "),
);

/** A menu's items, by group. */
export function menuGroups(registry: Registry, menu: string): MenuItem[][] {
  const items = registry.all(menuItems).filter((item) => item.menu === menu);
  const groups = [...new Set(items.map((item) => item.group))].sort();
  return groups.map((group) => items.filter((item) => item.group === group));
}

export function argsOf(item: CommandItem, context: MenuContext): object | undefined {
  return typeof item.args === "function" ? item.args(context) : item.args;
}
