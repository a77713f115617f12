import { z } from "zod";
import { componentTypes } from "../../document/index.ts";
import {
  type Check,
  checks,
  commands,
  defineCommand,
  type Editor,
  idsArgument,
  whileEditing,
} from "../../editor/index.ts";
import { definePlugin, disposeAll, UserError } from "../../plugin/index.ts";
import { normalisePath } from "../../project/index.ts";
import { projectScripts, SCRIPTS_FOLDER } from "./project-scripts.ts";

export { projectScripts, SCRIPTS_FOLDER };

const COMPONENT_NAME = /^[A-Z][A-Za-z0-9]*$/;

function nameProblem({ registry }: Editor, name: string): string | undefined {
  if (registry.find(componentTypes, name)) return `There is already a component named ${name}.`;
  return COMPONENT_NAME.test(name)
    ? undefined
    : "Use letters and digits, with a capital first, such as SlidingDoor.";
}

function newScriptText(name: string): string {
  return `import { defineComponent, field } from "plinth-editor";

export default defineComponent({
  name: "${name}",
  fields: {
    speed: field.number({ default: 90, unit: "°/s" }),
  },
  process(self, seconds) {
    self.rotation.y += self.fields.speed * seconds;
  },
});
`;
}

const newScript = defineCommand({
  id: "script.new",
  title: "New Script…",
  args: z.strictObject({ name: z.string().optional() }),
  async run({ editor, dialogs }, args) {
    if (args.name === undefined && !dialogs) throw new UserError('script.new needs a "name".');
    const name =
      args.name ??
      (await dialogs?.askText({
        title: "New Script",
        label: "Component name",
        initial: "Spinner",
        confirm: "Create",
        check: (text) => nameProblem(editor, text),
      }));
    if (name === undefined) return undefined;
    const problem = nameProblem(editor, name);
    if (problem) throw new UserError(problem);
    const path = `${SCRIPTS_FOLDER}/${name.replace(/(?<=.)(?=[A-Z])/g, "-").toLowerCase()}.ts`;
    await editor.project.files.write(path, new TextEncoder().encode(newScriptText(name)), "absent");
    await editor.project.refresh();
    await editor.service(projectScripts).sync();
    if (dialogs) await editor.invoke("asset.open", { path });
    return path;
  },
});

const attach = defineCommand({
  id: "script.attach",
  title: "Add Script",
  unlisted: true,
  args: z.strictObject({ path: z.string(), ids: idsArgument }),
  run({ editor }, { ids, ...args }) {
    const path = normalisePath(args.path);
    const scripts = editor.service(projectScripts);
    const type = scripts.all.find((script) => script.path === path)?.schema.name;
    if (type) return editor.run("component.add", { ids, type });
    throw new UserError(
      `${path} can't be added. ${scripts.failures.value.get(path)?.message ?? "It declares no component, or the project's code is off."}`,
    );
  },
});

const brokenScripts: Check = {
  id: "script-failed",
  project({ editor, report, watch }) {
    const { failures } = editor.service(projectScripts);
    watch(failures);
    for (const { message, path, line } of failures.value.values())
      report({ severity: "error", message, path, line });
  },
};

function reloadOnChange(editor: Editor): unknown {
  const scripts = editor.service(projectScripts);
  const sync = (): unknown => scripts.sync().catch((error: unknown) => editor.log.failure(error));
  const stops = [
    editor.host.filesChanged?.subscribe((paths) => scripts.dependsOn(paths) && sync()),
    // The project has just been trusted.
    editor.host.code?.withheld?.subscribe((names) => names.length === 0 && sync()),
  ];
  return disposeAll(...stops.filter((stop) => stop !== undefined));
}

export const scriptCommands = definePlugin({
  id: "scripts/commands",
  requires: ["components/commands"],
  activate(context) {
    context.add(commands, newScript, attach);
    context.add(checks, brokenScripts);
    whileEditing(context, reloadOnChange);
  },
});
