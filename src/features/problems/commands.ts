import { z } from "zod";
import { commands, defineCommand } from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import { liveProblems } from "./live-problems.ts";
import { applyFixes, valueFixes } from "./quick-fixes.ts";

export type { Problem } from "./problem.ts";
export { unreadable } from "./text-problems.ts";
export { checkWholeProject } from "./whole-project.ts";

const list = defineCommand({
  id: "problems.list",
  title: "List Problems",
  unlisted: true,
  run: async ({ editor }) => structuredClone(await editor.service(liveProblems).current()),
});

const fix = defineCommand({
  id: "problems.fix",
  title: "Fix Problems",
  unlisted: true,
  args: z.strictObject({
    check: z.string(),
    fix: z.string(),
    node: z.string().optional(),
    resource: z.string().optional(),
    message: z.string().optional(),
  }),
  async run({ editor, tab, dialogs }, { fix: title, ...wanted }) {
    // The findings are made afresh, so that a fix never acts on a scene that has moved on.
    const all = await editor.service(liveProblems).current();
    if (editor.tab !== tab)
      throw new UserError(`Nothing was fixed, since ${tab.title} is no longer in front.`);
    const keys = (["check", "node", "resource", "message"] as const).filter(
      (key) => wanted[key] !== undefined,
    );
    const problems = all.filter((problem) => keys.every((key) => problem[key] === wanted[key]));
    const chosen = valueFixes(problems, title);
    if (chosen.length > 0) return applyFixes(tab, title, chosen);
    const [only, other] = problems.flatMap(({ fixes = [] }) => fixes.filter((one) => one.title === title));
    if (!only || !("command" in only)) throw new UserError(`No such problem has the fix "${title}" now.`);
    if (other) throw new UserError(`"${title}" fixes one problem at a time. Name its "node" or "message".`);
    return dialogs ? editor.invoke(only.command, only.args) : editor.run(only.command, only.args);
  },
});

export const problemCommands = definePlugin({
  id: "problems/commands",
  activate: (context) => context.add(commands, list, fix),
});
