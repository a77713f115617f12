import { z } from "zod";
import type { JsonObject } from "../../document/index.ts";
import { commands, defineCommand } from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import { FileConflictError, hasSuffix, normalisePath } from "../../project/index.ts";
import { currentTheme } from "./current-theme.ts";
import { DARK, LIGHT } from "./presets.ts";
import { checkValues, readThemeFile, THEME_FIELDS, THEME_SUFFIX, themeFileText, themes } from "./theme.ts";

export { themes } from "./theme.ts";

const usePreset = defineCommand({
  id: "theme.use",
  title: "Use Theme",
  args: z.strictObject({ id: z.string() }),
  checked: (editor, { id }) => editor.service(currentTheme).base === id,
  run({ editor }, { id }) {
    if (!editor.registry.find(themes, id)) throw new UserError(`There is no theme "${id}".`);
    const theme = editor.service(currentTheme);
    // Sizes suit a person's eyes and screen, whatever the colours.
    const { font, titleFont, scale, spacing, radius } = theme.stored;
    return theme.set({
      base: id,
      ...JSON.parse(JSON.stringify({ font, titleFont, scale, spacing, radius })),
    });
  },
});

const setValues = defineCommand({
  id: "theme.set",
  title: "Change Theme",
  unlisted: true,
  args: z.partialRecord(z.enum(Object.keys(THEME_FIELDS)), z.json()),
  run({ editor }, values) {
    const theme = editor.service(currentTheme);
    return theme.set({ ...theme.stored, ...checkValues(values as JsonObject, "theme.set") });
  },
});

const reset = defineCommand({
  id: "theme.reset",
  title: "Reset Theme",
  disabled: (editor) => (editor.service(currentTheme).isEdited ? undefined : "It is as its preset has it"),
  run: ({ editor }) => editor.service(currentTheme).set({ base: editor.service(currentTheme).base }),
});

const undo = defineCommand({
  id: "theme.undo",
  title: "Undo Theme Change",
  disabled: (editor) => (editor.service(currentTheme).canUndo ? undefined : "Nothing to undo"),
  run: ({ editor }) => editor.service(currentTheme).undo(),
});

const load = defineCommand({
  id: "theme.load",
  title: "Load Theme",
  args: z.strictObject({ path: z.string(), bytes: z.instanceof(Uint8Array).optional() }),
  async run({ editor }, { path, bytes }) {
    const content = bytes ?? (await editor.project.files.read(normalisePath(path)))?.bytes;
    if (!content) throw new UserError(`${path} does not exist.`);
    await editor.service(currentTheme).set(readThemeFile(editor.registry, content, path));
  },
});

function nameProblem(path: string): string | undefined {
  return hasSuffix(path, THEME_SUFFIX) ? undefined : `A theme's file name ends in ${THEME_SUFFIX}.`;
}

const save = defineCommand({
  id: "theme.save",
  title: "Save Theme to a File…",
  args: z.strictObject({ path: z.string().optional(), overwrite: z.boolean().optional() }),
  async run({ editor, dialogs }, args) {
    if (args.path === undefined && !dialogs) throw new UserError('theme.save needs a "path".');
    const question = {
      title: "Save Theme",
      label: "Path in the project",
      confirm: "Save",
      check: nameProblem,
    };
    const given =
      args.path ?? (await dialogs?.askText({ ...question, initial: `themes/mine${THEME_SUFFIX}` }));
    if (given === undefined) return undefined;
    const problem = nameProblem(given);
    if (problem) throw new UserError(problem);
    const { project } = editor;
    const path = normalisePath(given);
    const bytes = new TextEncoder().encode(themeFileText(editor.service(currentTheme).values.value));
    const write = (overwrite: boolean | undefined): Promise<void> =>
      project.work.run("Saving the theme", async () => {
        await project.files.write(path, bytes, overwrite ? "any" : "absent");
        await project.refresh();
        editor.remarked.emit(`Saved ${path}`);
      });
    await write(args.overwrite).catch(async (error: unknown) => {
      if (!(error instanceof FileConflictError && dialogs)) throw error;
      const choices = [{ id: "replace", label: "Replace", tone: "danger" }] as const;
      if (await dialogs.choose({ title: "Replace the file?", message: error.message, choices }))
        await write(true);
    });
    return path;
  },
});

export const themeCommands = definePlugin({
  id: "themes/commands",
  activate(context) {
    context.add(themes, DARK, LIGHT);
    context.add(commands, usePreset, setValues, reset, undo, load, save);
  },
});
