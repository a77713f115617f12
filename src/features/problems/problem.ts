import type { Finding } from "../../editor/index.ts";
import { messageOf } from "../../plugin/index.ts";

/** A finding, with the check that made it. */
export interface Problem extends Finding {
  readonly check: string;
  /** The id of the inline resource that it is about. */
  readonly resource?: string;
  /** For a reader who has no Hierarchy to look the node up in. */
  readonly nodeName?: string;
}

/** A plugin's check that throws must not hide what the others find. */
export function failureOf(error: unknown): Finding {
  return { severity: "error", message: `A check failed to run: ${messageOf(error)}` };
}

/** A plugin's types are not checked, and anything else would break whoever shows or counts the finding. */
export function requireFinding(finding: Finding): Finding {
  const { severity, message, fixes = [] } = finding;
  const isKnown = severity === "error" || severity === "warning";
  if (isKnown && typeof message === "string" && fixes.every(({ title }) => typeof title === "string"))
    return finding;
  throw new Error('a finding needs a message, the severity "error" or "warning", and a title on each fix.');
}

export function errorsFirst(problems: readonly Problem[]): Problem[] {
  return ["error", "warning"].flatMap((wanted) => problems.filter(({ severity }) => severity === wanted));
}
