import { z } from "zod";
import { commands, defineCommand } from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";

const bind = defineCommand({
  id: "keymap.bind",
  title: "Bind Keys",
  args: z.strictObject({
    command: z.string(),
    args: z.record(z.string(), z.unknown()).optional(),
    context: z.string().optional(),
    chords: z.array(z.string()).nullable(),
  }),
  run({ editor }, { chords, ...target }) {
    if (!editor.registry.find(commands, target.command))
      throw new UserError(`There is no command "${target.command}".`);
    const stored = editor.keymap.rebind(target, chords ?? undefined);
    return editor.project.work.run("Saving your keys", () => stored);
  },
});

const reset = defineCommand({
  id: "keymap.reset",
  title: "Reset All Keys…",
  async run({ editor, dialogs }) {
    const answer = await dialogs?.choose({
      title: "Reset all keys?",
      message: "Every key that you changed goes back to its default, in all projects.",
      choices: [{ id: "reset", label: "Reset All", tone: "danger" }],
    });
    if (!dialogs || answer) await editor.project.work.run("Saving your keys", () => editor.keymap.resetAll());
  },
});

export const keymapCommands = definePlugin({
  id: "keymap/commands",
  activate: (context) => context.add(commands, bind, reset),
});
