import { z } from "zod";
import { commands, defineCommand } from "../../editor/index.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";

/** What a link in the Console or a row of Problems does. */
const reveal = defineCommand({
  id: "place.reveal",
  title: "Go to File or Node",
  unlisted: true,
  args: z.strictObject({
    path: z.string().optional(),
    line: z.int().min(1).optional(),
    node: z.string().optional(),
  }),
  async run({ editor, dialogs }, { path, line, node }) {
    if (node === undefined) {
      if (path === undefined) throw new UserError('place.reveal needs a "path" or a "node".');
      return dialogs ? editor.invoke("asset.open", { path, line }) : editor.run("asset.open", { path, line });
    }
    if (path !== undefined && path !== editor.tab.path) {
      await editor.run("scene.open", { path });
      // The node may be inside an instance whose model is still loading.
      await editor.project.work.settled();
    }
    await editor.run("selection.set", { ids: [node] });
    return editor.registry.find(commands, "view.frame") && editor.run("view.frame");
  },
});

export const revealCommands = definePlugin({
  id: "reveal/commands",
  requires: ["tools/commands", "select/commands"],
  activate: (context) => context.add(commands, reveal),
});
