import type { Check } from "../../editor/index.ts";
import { projectPlugins } from "./project-plugins.ts";

export const pluginCheck: Check = {
  id: "plugin-failed",
  project({ editor, report, watch }) {
    const { statuses } = editor.service(projectPlugins);
    watch(statuses);
    for (const { name, error, off } of statuses.value) {
      if (error === undefined || off) continue;
      const [, path, line] = /([^\s:"]+\.\w+):(\d+)/.exec(error) ?? [];
      report({
        severity: "error",
        message: error,
        ...(path && editor.project.listing.value.has(path) && { path, line: Number(line) }),
        fixes: [{ title: "Unload the plugin", command: "plugin.unload", args: { name } }],
      });
    }
  },
};
