import type { ReactNode } from "react";
import { definePlugin } from "../../plugin/index.ts";
import { LevelBadge, lazyPart, panels, useDerived, useEditor } from "../../ui/index.ts";
import { liveProblems } from "./live-problems.ts";

function ProblemsBadge(): ReactNode {
  const problems = useEditor().service(liveProblems);
  const errors = useDerived([problems.changed], () => problems.countOf("error"));
  const warnings = useDerived([problems.changed], () => problems.countOf("warning"));
  return <LevelBadge errors={errors} warnings={warnings} />;
}

export const problemsEditor = definePlugin({
  id: "problems/editor",
  requires: ["problems/commands", "reveal/commands"],
  activate: (context) =>
    context.add(panels, {
      id: "problems",
      title: "Problems",
      icon: "warning",
      area: "bottom",
      Body: lazyPart(() => import("./problems-panel.tsx")),
      Badge: ProblemsBadge,
    }),
});
