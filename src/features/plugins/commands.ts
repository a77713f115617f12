import { z } from "zod";
import { componentTypes } from "../../document/index.ts";
import {
  checks,
  commands,
  defineCommand,
  type Editor,
  menuItems,
  modes,
  whileEditing,
} from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import { clashCheck, pluginCheck } from "./checks.ts";
import { projectPlugins } from "./project-plugins.ts";
import { pluginNameProblem, scaffoldPlugin } from "./scaffold.ts";

export { PLUGINS_FOLDER, projectPlugins } from "./project-plugins.ts";
export { pluginNameProblem } from "./scaffold.ts";

const named = z.strictObject({ name: z.string() });

const newPlugin = defineCommand({
  id: "plugin.new",
  title: "New Plugin…",
  args: named.partial(),
  async run({ editor, dialogs }, args) {
    if (args.name === undefined && !dialogs) throw new UserError('plugin.new needs a "name".');
    const question = { title: "New Plugin", label: "Name", initial: "my-plugin", confirm: "Create" };
    const name = args.name ?? (await dialogs?.askText({ ...question, check: pluginNameProblem }));
    if (name === undefined) return undefined;
    const { registry, project } = editor;
    const isTaken = (id: string): boolean =>
      Boolean(registry.find(modes, id) ?? registry.find(componentTypes, id));
    const paths = await scaffoldPlugin(project.files, name, isTaken);
    await project.refresh();
    await editor.service(projectPlugins).sync();
    const next = editor.host.code ? "Saving one of them reloads it." : "It is not loaded, because of --safe.";
    editor.log.info(`Made ${paths.join(", ")}. ${next}`);
    editor.remarked.emit(`Made the plugin ${name}`);
    return paths;
  },
});

const loadPlugin = defineCommand({
  id: "plugin.load",
  title: "Load Plugin",
  args: named,
  async run({ editor }, { name }) {
    await editor.service(projectPlugins).load(name);
    // Nothing else shows that a reload has happened.
    editor.remarked.emit(`Loaded the plugin ${name}`);
  },
});

const unloadPlugin = defineCommand({
  id: "plugin.unload",
  title: "Unload Plugin",
  args: named,
  run: ({ editor }, { name }) => editor.service(projectPlugins).unload(name),
});

function reloadOnChange(editor: Editor): unknown {
  return editor.host.filesChanged?.subscribe((paths) => {
    const plugins = editor.service(projectPlugins);
    if (plugins.dependsOn(paths)) plugins.sync().catch((error: unknown) => editor.log.failure(error));
  });
}

export const pluginCommands = definePlugin({
  id: "plugins/commands",
  activate(context) {
    context.add(checks, pluginCheck, clashCheck);
    context.add(commands, newPlugin, loadPlugin, unloadPlugin);
    context.add(menuItems, { menu: "tools", group: "8 plugins", command: newPlugin.id, icon: "component" });
    whileEditing(context, reloadOnChange);
  },
});
