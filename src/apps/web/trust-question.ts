import type { Dialogs } from "../../editor/index.ts";
import { SCRIPTS_FOLDER } from "../../features/scripts/commands.ts";

function describeCode(names: readonly string[]): string {
  const plugins = names.filter((name) => !name.startsWith(`${SCRIPTS_FOLDER}/`));
  const scripts = names.length - plugins.length;
  return [
    scripts > 0 && (scripts === 1 ? "a script" : `${scripts} scripts`),
    plugins.length > 0 && `${plugins.length === 1 ? "a plugin" : "plugins"}: ${plugins.join(", ")}`,
  ]
    .filter(Boolean)
    .join(" and ");
}

/** `names` are those of its plugins and the paths of its scripts. Undefined if the question was dismissed. */
export function askToTrust(dialogs: Dialogs, names: readonly string[]): Promise<"run" | "safe" | undefined> {
  return dialogs.choose({
    title: "Run this project's code?",
    message:
      `It has ${describeCode(names)}. ` +
      "Plugins and scripts are programs, so run them only if you trust whoever wrote them. Without them the project still opens, and their data is kept.",
    choices: [
      { id: "run", label: "Trust and Run" },
      { id: "safe", label: "Open Without Code", tone: "primary" },
    ],
  });
}
