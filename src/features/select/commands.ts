import { z } from "zod";
import {
  commands,
  defineCommand,
  keyBindings,
  menuItems,
  modes,
  needsSelection,
  targetsOf,
} from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { inTreeOrder, withDescendants } from "../../scene/index.ts";

const setSelection = defineCommand({
  id: "selection.set",
  title: "Select",
  args: z.strictObject({ ids: z.array(z.string()) }),
  run: ({ tab }, { ids }) => tab.selection.set(targetsOf(tab, ids)),
});

const selectAll = defineCommand({
  id: "selection.all",
  title: "Select All",
  disabled: ({ tab }) => (tab.scene.nodes.size === 0 ? "The scene is empty" : undefined),
  run({ editor, tab }) {
    tab.document.openTransaction?.cancel();
    const { scene, scopes } = tab;
    const roots = scopes.roots.value.length > 0 ? inTreeOrder(scopes.roots.value) : scene.root.children;
    const all = withDescendants(roots).filter(
      (node) => !node.hidden && editor.picker.choosable(node) === node,
    );
    tab.selection.set(all);
  },
});

const selectNone = defineCommand({
  id: "selection.clear",
  title: "Deselect",
  disabled: needsSelection,
  run: ({ tab }) => tab.selection.set([]),
});

export const selectCommands = definePlugin({
  id: "select/commands",
  activate(context) {
    context.add(modes, { id: "select", title: "Select", icon: "pointer" });
    context.add(commands, setSelection, selectAll, selectNone);
    context.add(
      keyBindings,
      { chord: "Mod+A", command: selectAll.id },
      { chord: "Alt+A", command: selectNone.id },
    );
    context.add(
      menuItems,
      { menu: "edit", group: "5 select", command: selectAll.id },
      { menu: "edit", group: "5 select", command: selectNone.id },
    );
  },
});
