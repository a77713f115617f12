import { z } from "zod";
import { commands, defineCommand, defineSetting, type Editor, menuItems } from "../../editor/index.ts";
import { defineExtensionPoint, definePlugin, UserError } from "../../plugin/index.ts";
import { normalisePath } from "../../project/index.ts";

export const EDITOR_PRESETS = {
  code: { title: "Visual Studio Code", command: ["code", "{project}", "--goto", "{file}:{line}"] },
  codium: { title: "VSCodium", command: ["codium", "{project}", "--goto", "{file}:{line}"] },
  cursor: { title: "Cursor", command: ["cursor", "{project}", "--goto", "{file}:{line}"] },
  zed: { title: "Zed", command: ["zed", "{project}", "{file}:{line}"] },
  sublime: { title: "Sublime Text", command: ["subl", "{project}", "{file}:{line}"] },
  webstorm: { title: "WebStorm", command: ["webstorm", "{project}", "--line", "{line}", "{file}"] },
} as const;

export type EditorPreset = keyof typeof EDITOR_PRESETS;

/** A preset's name, or a program and its arguments. */
export const externalEditorSetting = defineSetting<EditorPreset | string[]>({
  key: "externalEditor",
  type: z.union([z.enum(Object.keys(EDITOR_PRESETS) as EditorPreset[]), z.array(z.string().min(1)).min(1)]),
  default: "code",
});

/** Gives an external editor another file in place of one that is not for people to type in. */
export interface ExternalForm {
  readonly id: string;
  takes(path: string): boolean;
  prepare(editor: Editor, path: string): Promise<{ readonly path: string; readonly line: number }>;
}

export const externalForms = defineExtensionPoint<ExternalForm>("external forms", ({ id }) => id);

const openExternally = defineCommand({
  id: "asset.openExternally",
  title: "Open in External Editor",
  args: z.strictObject({ path: z.string().optional(), line: z.number().int().min(1).default(1) }),
  async run({ editor }, { path, line }) {
    const { host, project } = editor;
    if (!host.externalEditor) throw new UserError("An external editor can be started only from the browser.");
    const file = path === undefined ? undefined : normalisePath(path);
    if (file !== undefined && !project.listing.value.has(file) && !(await project.files.read(file))) {
      throw new UserError(`${file} does not exist.`);
    }
    const form = editor.registry.all(externalForms).findLast((one) => file !== undefined && one.takes(file));
    const other = file === undefined ? undefined : await form?.prepare(editor, file);
    await host.externalEditor.open(other?.path ?? file, other?.line ?? line);
    editor.remarked.emit(`Opening ${file ?? "the project"} in the external editor`);
  },
});

export const externalEditorCommands = definePlugin({
  id: "external-editor/commands",
  activate(context) {
    const command = openExternally.id;
    context.add(commands, openExternally);
    context.add(
      menuItems,
      {
        menu: "asset",
        group: "2 outside",
        command,
        icon: "pop-out",
        args: ({ path }) => ({ path }),
        shown: ({ project }, { path = "" }) => project.listing.value.has(path),
      },
      {
        menu: "file",
        group: "8 project",
        command,
        icon: "pop-out",
        label: "Open Project in External Editor",
      },
    );
  },
});
