import { defineExtensionPoint, type PluginContext } from "../plugin/index.ts";
import { commands, defineCommand } from "./commands.ts";

/** What the viewport's input means. The first one registered is where the editor starts. */
export interface Mode {
  readonly id: string;
  readonly title: string;
  readonly icon: string;
}

export const modes = defineExtensionPoint<Mode>("modes", (mode) => mode.id);

/** Adds a mode together with the `mode.<id>` command that enters it. */
export function addMode(context: PluginContext, mode: Mode): void {
  context.add(modes, mode);
  context.add(
    commands,
    defineCommand({
      id: `mode.${mode.id}`,
      title: `${mode.title} Mode`,
      checked: (editor) => editor.mode.value === mode.id,
      run: ({ editor }) => editor.mode.set(mode.id),
    }),
  );
}
