import { existsSync } from "node:fs";
import { join } from "node:path";
import { checkWholeProject, type Problem, unreadable } from "../../features/problems/commands.ts";
import { UserError } from "../../plugin/index.ts";
import { MANIFEST_FILE } from "../../project/index.ts";
import { openEditor } from "../node/index.ts";
import { PROBLEM } from "./exit-status.ts";

interface CheckOptions {
  readonly json?: boolean;
  readonly safe?: boolean;
}

async function findProblems(folder: string, safe: boolean | undefined): Promise<Problem[]> {
  try {
    return await checkWholeProject(await openEditor(folder, { safe }));
  } catch (error) {
    // A manifest that can't be read is a finding like any other. A folder that is no project is not.
    if (!(error instanceof UserError) || !existsSync(join(folder, MANIFEST_FILE))) throw error;
    return [unreadable(MANIFEST_FILE, error)];
  }
}

function lineFor({ severity, path, line, node, nodeName, resource, message, check }: Problem): string {
  if (path !== undefined && message.startsWith(path) && (check === "unreadable-file" || !(node || resource)))
    return `${severity}: ${message} [${check}]`;
  const file = path === undefined ? [] : [line === undefined ? path : `${path}:${line}`];
  const label = nodeName ? `${JSON.stringify(nodeName)} (${node})` : `"${node}"`;
  const record = node ? [`node ${label}`] : resource ? [`resource "${resource}"`] : [];
  return `${[severity, ...file, ...record, message].join(": ")} [${check}]`;
}

function summaryOf(problems: readonly Problem[]): string {
  const counts = ["error", "warning"].map((severity) => {
    const count = problems.filter((problem) => problem.severity === severity).length;
    return `${count} ${severity}${count === 1 ? "" : "s"}`;
  });
  return problems.length === 0 ? "No problems." : `${counts.join(", ")}.`;
}

export async function checkProject(folder: string, { json, safe }: CheckOptions): Promise<void> {
  const problems = await findProblems(folder, safe);
  const withoutFixes = problems.map(({ fixes: _fixes, ...rest }) => rest);
  console.log(
    json ? JSON.stringify(withoutFixes) : [...problems.map(lineFor), summaryOf(problems)].join("\n"),
  );
  if (problems.some(({ severity }) => severity === "error")) process.exitCode = PROBLEM;
}
