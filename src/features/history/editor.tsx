import { definePlugin } from "../../plugin/index.ts";
import { lazyPart, panels } from "../../ui/index.ts";

export const historyEditor = definePlugin({
  id: "history/editor",
  requires: ["history/commands"],
  activate: (context) =>
    context.add(panels, {
      id: "history",
      title: "History",
      icon: "history",
      area: "bottom",
      Body: lazyPart(() => import("./history-panel.tsx")),
    }),
});
