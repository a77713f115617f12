import { lazy } from "react";
import { definePlugin } from "../../plugin/index.ts";
import { panels } from "../../ui/index.ts";

export const historyEditor = definePlugin({
  id: "history/editor",
  requires: ["history/commands"],
  activate: (context) =>
    context.add(panels, {
      id: "history",
      title: "History",
      icon: "history",
      area: "bottom",
      Body: lazy(() => import("./history-panel.tsx")),
    }),
});
