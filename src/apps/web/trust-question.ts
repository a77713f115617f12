import type { Dialogs } from "../../editor/index.ts";

/** Undefined if the question was dismissed. */
export function askToTrust(
  dialogs: Dialogs,
  plugins: readonly string[],
): Promise<"run" | "safe" | undefined> {
  return dialogs.choose({
    title: "Run this project's code?",
    message:
      `It has ${plugins.length === 1 ? "a plugin" : "plugins"}: ${plugins.join(", ")}. ` +
      "Plugins are programs, so run them only if you trust whoever wrote them. Without them the project still opens, and their data is kept.",
    choices: [
      { id: "run", label: "Trust and Run" },
      { id: "safe", label: "Open Without Code", tone: "primary" },
    ],
  });
}
