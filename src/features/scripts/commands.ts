import { z } from "zod";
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
import { isDataType } from "../../simulation/index.ts";
import { newDataType, newScript, newScriptOnSelection } from "./new-scripts.ts";
import { projectScripts, SCRIPTS_FOLDER } from "./project-scripts.ts";

export { projectScripts, SCRIPTS_FOLDER };

const attach = defineCommand({
  id: "script.attach",
  title: "Add Script",
  unlisted: true,
  args: z.strictObject({ path: z.string(), ids: idsArgument }),
  run({ editor }, { ids, ...args }) {
    const path = normalisePath(args.path);
    const scripts = editor.service(projectScripts);
    const schema = scripts.all.find((script) => script.path === path)?.schema;
    if (isDataType(schema))
      throw new UserError(
        `${path} declares a data type, not a component. Make a ${schema.title} from New in Assets.`,
      );
    if (schema) return editor.run("component.add", { ids, type: schema.name });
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
    context.add(commands, newScript, newScriptOnSelection, newDataType, attach);
    context.add(checks, brokenScripts);
    whileEditing(context, reloadOnChange);
  },
});
