import { type ReactNode, useMemo } from "react";
import type { QuickFix } from "../../editor/index.ts";
import { Button, useEditor } from "../../ui/index.ts";
import type { Problem } from "./problem.ts";
import { valueFixes } from "./quick-fixes.ts";

interface FixProps {
  readonly problem: Problem;
  readonly fix: QuickFix;
}

function FixButton({ problem: { check, node, resource, message }, fix }: FixProps): ReactNode {
  const editor = useEditor();
  return (
    <Button
      icon="tool"
      label={fix.title}
      onClick={() => void editor.invoke("problems.fix", { check, node, resource, message, fix: fix.title })}
    />
  );
}

function FixAllButton({
  problem: { check },
  fix,
  all,
}: FixProps & { readonly all: readonly Problem[] }): ReactNode {
  const editor = useEditor();
  const count = useMemo(() => {
    const ofKind = all.filter((other) => other.check === check);
    return valueFixes(ofKind, fix.title).length;
  }, [all, check, fix]);
  if (count < 2) return null;
  return (
    <Button
      label={`Fix all ${count.toLocaleString("en")}`}
      title={`${fix.title}, for every problem of this kind, as one undo step`}
      onClick={() => void editor.invoke("problems.fix", { check, fix: fix.title })}
    />
  );
}

/** The whole message of the chosen row, which may not fit in it, and all its fixes. */
export function ProblemDetails({
  problem,
  all,
}: {
  readonly problem: Problem;
  readonly all: readonly Problem[];
}): ReactNode {
  return (
    <section className="problem-details" aria-label="Chosen problem">
      <p className="markable">{problem.message}</p>
      {problem.fixes?.map((fix) => (
        <div key={fix.title}>
          <FixButton problem={problem} fix={fix} />
          <FixAllButton problem={problem} fix={fix} all={all} />
        </div>
      ))}
    </section>
  );
}
