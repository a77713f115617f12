import { definePlugin } from "../../plugin/index.ts";
import { findAssetLoader } from "../../project/index.ts";
import { PANORAMA } from "../textures/schema.ts";
import { dropActions } from "../viewport/editor.tsx";

export const environmentEditor = definePlugin({
  id: "environment/editor",
  requires: ["environment/commands", "viewport/editor"],
  activate(context) {
    context.add(dropActions, {
      id: "environment",
      accepts: ({ registry }, path) => findAssetLoader(registry, PANORAMA.name, path) !== undefined,
      drop: (editor, hdr) => editor.invoke("environment.edit", { hdr }),
    });
  },
});
