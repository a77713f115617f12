import { IconActivity, IconFlame } from "@tabler/icons-react";
import { commands } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { renderPasses } from "../../render/index.ts";
import { type IconDrawing, icons, lazyPart, panels } from "../../ui/index.ts";
import { toggleHeatMap } from "./heat-map.ts";
import { overdrawPass } from "./overdraw-pass.ts";

export const profilerEditor = definePlugin({
  id: "profiler/editor",
  requires: ["viewport/editor", "layouts/editor"],
  activate(context) {
    context.add(
      icons,
      { name: "profiler", Svg: IconActivity } as IconDrawing,
      { name: "overdraw", Svg: IconFlame } as IconDrawing,
    );
    context.add(commands, toggleHeatMap);
    context.add(renderPasses, overdrawPass);
    context.add(panels, {
      id: "profiler",
      title: "Profiler",
      icon: "profiler",
      area: "bottom",
      hidden: true,
      Body: lazyPart(() => import("./profiler-panel.tsx")),
    });
  },
});
