import { checks, type Editor, type Finding } from "../../editor/index.ts";
import type { Signal } from "../../plugin/index.ts";
import { failureOf, type Problem, requireFinding } from "./problem.ts";

/** Runs the checks that are about no one scene. */
export function findProjectProblems(
  editor: Editor,
  watch: (signal: Pick<Signal<unknown>, "subscribe">) => void,
): Problem[] {
  const problems: Problem[] = [];
  for (const check of editor.registry.all(checks)) {
    const report = (finding: Finding): void =>
      void problems.push({ ...requireFinding(finding), check: check.id });
    try {
      check.project?.({ editor, report, watch });
    } catch (error) {
      report(failureOf(error));
    }
  }
  return problems;
}
