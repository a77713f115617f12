import { z } from "zod";
import { type CommandContext, type Dialogs, defineCommand, type MenuItem } from "../../editor/index.ts";
import { messageOf, UserError } from "../../plugin/index.ts";
import { docking, layoutPresets, type NamedLayout, namedLayouts } from "../../ui/index.ts";

const LONGEST_NAME = 60;

function nameProblem(name: string): string | undefined {
  if (name.trim() === "") return "A layout needs a name.";
  return name.length > LONGEST_NAME ? `A layout's name has at most ${LONGEST_NAME} characters.` : undefined;
}

function requireDialogs(dialogs: Dialogs | undefined, command: string): Dialogs {
  if (!dialogs) throw new UserError(`${command} needs {"name": …}.`);
  return dialogs;
}

async function findNamed(
  { editor, dialogs }: CommandContext,
  command: string,
  title: string,
  given?: string,
): Promise<NamedLayout | undefined> {
  const layouts = await editor.service(namedLayouts).read();
  const items = layouts.map(({ name }) => name);
  const empty = "No saved layout matches. Window › Layout › Save Layout As… makes one.";
  const name = given ?? (await requireDialogs(dialogs, command).pick({ title, items, empty }));
  if (name === undefined) return undefined;
  const found = layouts.find((layout) => layout.name === name);
  if (!found) throw new UserError(`There is no layout "${name}". There are: ${items.join(", ") || "none"}.`);
  return found;
}

async function askForName({ editor, dialogs }: CommandContext): Promise<string | undefined> {
  const asking = requireDialogs(dialogs, "layout.save");
  const question = { title: "Save Layout", label: "Name", initial: "", confirm: "Save", check: nameProblem };
  const name = (await asking.askText(question))?.trim();
  const taken = (await editor.service(namedLayouts).read()).some((layout) => layout.name === name);
  if (!taken) return name;
  const choice = await asking.choose({
    title: "Replace the layout?",
    message: `There is already a layout named ${name}.`,
    choices: [{ id: "replace", label: "Replace", tone: "danger" }],
  });
  return choice && name;
}

const nameArgs = z.strictObject({ name: z.string().optional() });

const save = defineCommand({
  id: "layout.save",
  title: "Save Layout As…",
  args: nameArgs,
  async run(context, args) {
    const { editor } = context;
    const name = args.name?.trim() ?? (await askForName(context));
    if (name === undefined) return;
    const problem = nameProblem(name);
    if (problem) throw new UserError(problem);
    await editor.service(namedLayouts).put(name, editor.service(docking).snapshot());
    editor.remarked.emit(`Saved the layout ${name}`);
  },
});

const load = defineCommand({
  id: "layout.load",
  title: "Load Layout…",
  args: nameArgs,
  async run(context, { name }) {
    const found = await findNamed(context, "layout.load", "Load Layout", name);
    try {
      if (found) context.editor.service(docking).restore(found.layout);
    } catch (error) {
      throw new UserError(
        `The layout "${found?.name}" is damaged, so the default is shown. ${messageOf(error)}`,
      );
    }
  },
});

const remove = defineCommand({
  id: "layout.delete",
  title: "Delete Layout…",
  args: nameArgs,
  disabled: (editor) =>
    editor.service(namedLayouts).all.value.length > 0 ? undefined : "No layout has been saved",
  async run(context, { name }) {
    const found = await findNamed(context, "layout.delete", "Delete Layout", name);
    if (found) await context.editor.service(namedLayouts).put(found.name, undefined);
  },
});

const preset = defineCommand({
  id: "layout.preset",
  title: "Apply Layout Preset",
  args: z.strictObject({ id: z.string() }),
  run({ editor }, { id }) {
    const found = editor.registry.find(layoutPresets, id);
    const known = editor.registry.all(layoutPresets).map((other) => other.id);
    if (!found)
      throw new UserError(`There is no layout preset "${id}". There are: ${known.join(", ") || "none"}.`);
    editor.service(docking).reset(found);
  },
});

const reset = defineCommand({
  id: "layout.reset",
  title: "Reset Layout",
  run: ({ editor }) => editor.service(docking).reset(),
});

export const layoutCommands = [save, load, remove, preset, reset];

export const layoutMenuItems: readonly MenuItem[] = [
  { menu: "window", group: "8 layout", submenu: "layout", label: "Layout", icon: "layout" },
  {
    menu: "layout",
    group: "1 presets",
    id: "presets",
    generate: ({ registry }) =>
      registry
        .all(layoutPresets)
        .map(({ id, title }) => ({ command: preset.id, args: { id }, label: title })),
  },
  {
    menu: "layout",
    group: "2 named",
    id: "named",
    generate: (editor) =>
      editor
        .service(namedLayouts)
        .all.value.map(({ name }) => ({ command: load.id, args: { name }, label: name })),
  },
  { menu: "layout", group: "3 manage", command: save.id, icon: "save" },
  { menu: "layout", group: "3 manage", command: remove.id, icon: "trash" },
  { menu: "layout", group: "4 reset", command: reset.id, icon: "undo" },
];
