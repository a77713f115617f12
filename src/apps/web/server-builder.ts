import { type Builder, builders } from "../../features/cook/commands.ts";
import { definePlugin, UserError } from "../../plugin/index.ts";
import { BUILD_ROUTE, type BuildMessage } from "../protocol.ts";
import { requestLines } from "./requests.ts";

const builder: Builder = {
  id: "server",
  async build(output, signal, onProgress) {
    for await (const message of requestLines<BuildMessage>(BUILD_ROUTE, { output }, signal)) {
      if ("error" in message) throw new UserError(message.error);
      if ("progress" in message) onProgress(message.progress);
      else {
        const { report, site } = message;
        // This page's address holds the token, which the game must not be told.
        return { report, play: site ? () => void open(site, "_blank", "noreferrer") : undefined };
      }
    }
    throw new UserError("The Plinth server stopped in the middle of the build.");
  },
};

export const serverBuilder = definePlugin({
  id: "web/builder",
  activate: (context) => context.add(builders, builder),
});
