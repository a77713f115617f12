import type { Check } from "../../editor/index.ts";
import type { Clash } from "../../plugin/index.ts";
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

function describeClash({ key, setAside }: Clash): string {
  const features = [...new Set(setAside.map((id) => id.split("/")[0]))];
  const off = features.length > 0 ? ` That turns off these built-in features: ${features.join(", ")}.` : "";
  return `The project's own ${key} is used in place of the built-in ${key}.${off} Rename yours to have both.`;
}

export const clashCheck: Check = {
  id: "type-clash",
  project({ editor, report, watch }) {
    const { clashes } = editor.registry;
    watch(clashes);
    for (const clash of clashes.value) report({ severity: "warning", message: describeClash(clash) });
  },
};
