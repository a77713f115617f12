import { componentTypes, type JsonObject, suitsSpace, type Vec3 } from "../../document/index.ts";
import { type CommandItem, checks, commands, keyBindings, menuItems } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { nodeChecks } from "./checks.ts";
import { copy, cut, duplicate, group, paste } from "./copy-commands.ts";
import { add, create, remove, reparent, set, toggleLock } from "./edit-commands.ts";

export { carriedResources, carryResources, pasteResources } from "./carried-resources.ts";
export { duplicateNodes } from "./duplicate.ts";
export { createNode } from "./edit-commands.ts";

/** In metres. */
const WALL_CLEARANCE = 0.4;

/** What would hang above a floor stands a little out from a wall or a ceiling, and not up inside it. */
function clearOf(normal: Vec3 | undefined, node: JsonObject): JsonObject {
  if (!normal || normal[1] > 0.5 || node.position === undefined) return node;
  return { ...node, position: normal.map((part) => part * WALL_CLEARANCE) };
}

/** An entry of the Create menus. `node` is in the file's form, and its position is an offset from where it is put. */
export function createMenuItem(
  group: string,
  icon: string,
  node: JsonObject & { name: string },
): CommandItem {
  return {
    menu: "create",
    group,
    icon,
    label: node.name,
    command: create.id,
    shown: ({ registry, tab }) =>
      Object.keys(node.components ?? {}).every((name) =>
        suitsSpace(registry.find(componentTypes, name), tab.scene.space),
      ),
    args: ({ point, normal, node: parent }) => ({ node: clearOf(normal, node), at: point, parent }),
  };
}

export const nodeCommands = definePlugin({
  id: "nodes/commands",
  activate(context) {
    context.add(checks, ...nodeChecks);
    context.add(commands, add, create, set, toggleLock, remove, reparent, duplicate, group, copy, cut, paste);
    context.add(
      keyBindings,
      ...["viewport", "hierarchy"].flatMap((context) => [
        { chord: "Delete", command: remove.id, context },
        { chord: "Backspace", command: remove.id, context },
      ]),
      { chord: "L", command: toggleLock.id },
      { chord: "Mod+D", command: duplicate.id },
      { chord: "Mod+G", command: group.id },
      { chord: "Mod+X", command: cut.id },
      { chord: "Mod+C", command: copy.id },
      { chord: "Mod+V", command: paste.id },
    );
    context.add(
      menuItems,
      createMenuItem("1 empty", "empty", { name: "Empty" }),
      { menu: "viewport", group: "1 create", submenu: "create", label: "Create", icon: "plus" },
      { menu: "node", group: "1 create", submenu: "create", label: "Create Child", icon: "plus" },
    );
    for (const menu of ["edit", "viewport", "node"]) {
      context.add(
        menuItems,
        { menu, group: "2 clipboard", command: cut.id, icon: "cut" },
        { menu, group: "2 clipboard", command: copy.id, icon: "copy" },
        { menu, group: "2 clipboard", command: paste.id, icon: "paste" },
        { menu, group: "3 nodes", command: duplicate.id, icon: "duplicate" },
        { menu, group: "3 nodes", command: group.id, icon: "folder" },
        { menu, group: "3 nodes", command: toggleLock.id, icon: "lock" },
        { menu, group: "3 nodes", command: remove.id, icon: "trash" },
      );
    }
  },
});
