import type { ReactNode } from "react";
import { definePlugin } from "../../plugin/index.ts";
import { LevelBadge, lazyPart, panels, useDerived, useEditor } from "../../ui/index.ts";

function ConsoleBadge(): ReactNode {
  const { log } = useEditor();
  const errors = useDerived([log.entries], () => log.countOf("error"));
  const warnings = useDerived([log.entries], () => log.countOf("warning"));
  return <LevelBadge errors={errors} warnings={warnings} />;
}

export const consoleEditor = definePlugin({
  id: "console/editor",
  requires: ["console/commands", "reveal/commands"],
  activate: (context) =>
    context.add(panels, {
      id: "console",
      title: "Console",
      icon: "console",
      area: "bottom",
      Body: lazyPart(() => import("./console-panel.tsx")),
      Badge: ConsoleBadge,
    }),
});
