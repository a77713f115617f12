import { pointerHandlers } from "../../editor/index.ts";
import { definePlugin } from "../../plugin/index.ts";
import { renderPasses } from "../../render/index.ts";
import { clickSelectHandler } from "./click-select.ts";
import { outlinePass, selectionMaskPass } from "./outline-passes.ts";

export const selectEditor = definePlugin({
  id: "select/editor",
  activate(context) {
    context.add(pointerHandlers, clickSelectHandler);
    context.add(renderPasses, selectionMaskPass, outlinePass);
  },
});
