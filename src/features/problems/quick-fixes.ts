import { resourceTable, type Transaction, withValueAt } from "../../document/index.ts";
import type { SceneTab, ValueFix } from "../../editor/index.ts";
import { UserError } from "../../plugin/index.ts";
import { setNodeValue } from "../../scene/index.ts";
import type { Problem } from "./problem.ts";

export interface ChosenFix {
  readonly problem: Problem;
  readonly fix: ValueFix;
}

/** The fixes of this title that can share one undo step. */
export function valueFixes(problems: readonly Problem[], title: string): ChosenFix[] {
  return problems.flatMap((problem) => {
    const fix = problem.fixes?.find((candidate) => candidate.title === title);
    return fix && "path" in fix ? [{ problem, fix }] : [];
  });
}

function apply(transaction: Transaction, { scene }: SceneTab, { problem, fix }: ChosenFix): void {
  const path = typeof fix.path === "string" ? fix.path.split(".") : fix.path;
  const resource = problem.resource && transaction.get(resourceTable, problem.resource);
  if (resource) {
    // As on a node, null takes away a whole field, and stands as a value inside one.
    const value = fix.value === null && path.length === 1 ? undefined : fix.value;
    transaction.put(resourceTable, withValueAt(resource, path, value));
  } else if (problem.node) setNodeValue(transaction, scene, scene.requireNode(problem.node), path, fix.value);
  else throw new UserError(`"${fix.title}" sets a value, but its finding is about no node or resource.`);
}

export function applyFixes(tab: SceneTab, title: string, chosen: readonly ChosenFix[]): void {
  const label = chosen.length > 1 ? `${title} (${chosen.length} problems)` : title;
  tab.document.transact(label, (transaction) => {
    const fixed = new Set<string | undefined>();
    // Last first, so that taking an item out of a list does not move those that are still to be fixed.
    for (const one of chosen.toReversed()) {
      // A second fix of a node has to see the first.
      if (fixed.has(one.problem.node)) transaction.flush();
      fixed.add(one.problem.node);
      apply(transaction, tab, one);
    }
  });
}
