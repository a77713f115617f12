import { z } from "zod";
import {
  type Command,
  defineCommand,
  type Editor,
  type MenuContext,
  type MenuItem,
} from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { type Docking, docking } from "../../ui/index.ts";

/** A command for one panel, or with no id for the one that has the focus. */
function panelCommand(id: string, title: string, run: (dock: Docking, panel: string) => unknown): Command {
  return defineCommand({
    id,
    title,
    args: z.strictObject({ id: z.string().optional() }),
    run({ editor }, args) {
      const dock = editor.service(docking);
      const panel = args.id ?? dock.activeId;
      if (panel === undefined) throw new UserError(`No panel has the focus, so ${id} needs {"id": …}.`);
      return run(dock, panel);
    },
  });
}

const show = defineCommand({
  id: "panel.show",
  title: "Show Panel",
  args: z.strictObject({ id: z.string() }),
  run: ({ editor, dialogs }, { id }) => editor.service(docking).show(id, { focus: dialogs !== undefined }),
});

const toggle = defineCommand({
  id: "panel.toggle",
  title: "Show or Hide Panel",
  args: z.strictObject({ id: z.string() }),
  checked: (editor, { id }) => editor.service(docking).locationOf(id) !== "hidden",
  run({ editor }, { id }) {
    const dock = editor.service(docking);
    if (dock.locationOf(id) === "hidden") dock.show(id);
    else dock.hide(id);
  },
});

const hide = panelCommand("panel.hide", "Hide Panel", (dock, id) => dock.hide(id));
const float = panelCommand("panel.float", "Float Panel", (dock, id) => dock.float(id));
const dockAgain = panelCommand("panel.dock", "Dock Panel", (dock, id) => dock.dock(id));
const popOut = panelCommand("panel.popOut", "Pop Out Panel", (dock, id) => dock.popOut(id));
const maximise = {
  ...panelCommand("panel.maximise", "Maximise or Restore Panel", (dock, id) => dock.toggleMaximised(id)),
  inTools: true,
};

export const panelCommands = [show, toggle, hide, float, dockAgain, popOut, maximise];

type Entry = { command: string; args: object; label: string; icon?: string | undefined };

/** Only what would change something where the panel is now. */
function moveEntries(editor: Editor, { panel: id = "" }: MenuContext): Entry[] {
  const dock = editor.service(docking);
  const location = dock.locationOf(id);
  const entry = ({ id: command }: Command, label: string, icon: string): Entry => ({
    command,
    args: { id },
    label,
    icon,
  });
  const resize = dock.isMaximised(id)
    ? entry(maximise, "Restore", "restore")
    : entry(maximise, "Maximise", "maximise");
  return [
    location === "docked" ? resize : entry(dockAgain, "Dock", "dock"),
    ...(location === "floating" ? [] : [entry(float, "Float", "float")]),
    ...(location === "popped out" ? [] : [entry(popOut, "Pop Out", "pop-out")]),
    entry(hide, "Hide", "eye-off"),
  ];
}

function toggleEntries(editor: Editor, ofTools: boolean): Entry[] {
  const dock = editor.service(docking);
  // Whoever chooses a panel that is behind another wants to see it, not to hide it.
  const isBehind = (id: string): boolean => dock.locationOf(id) !== "hidden" && dock.isCovered(id);
  return dock.items.value
    .filter(({ owner }) => (owner !== undefined) === ofTools)
    .filter(({ mode }) => mode === undefined || mode === editor.mode.value)
    .map(({ id, title, icon = "dock", owner, placement }) => ({
      command: isBehind(id) ? show.id : toggle.id,
      args: { id },
      label: owner && placement ? `${owner.title}: ${title}` : title,
      icon,
    }));
}

export const panelMenuItems: readonly MenuItem[] = [
  { menu: "panel", group: "1 move", id: "move", generate: moveEntries },
  { menu: "window", group: "1 panels", id: "panels", generate: (editor) => toggleEntries(editor, false) },
  { menu: "window", group: "2 tools", id: "tools", generate: (editor) => toggleEntries(editor, true) },
];
