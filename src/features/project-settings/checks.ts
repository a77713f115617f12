import type { Check } from "../../editor/index.ts";
import { hasSuffix, MANIFEST_FILE, SCENE_SUFFIX } from "../../project/index.ts";

const MOST_OFFERS = 2;

export const manifestCheck: Check = {
  id: "project-settings",
  project({ editor, report }) {
    const { entry, scenes, warnings } = editor.project.manifest;
    const files = editor.project.listing.value;
    const path = MANIFEST_FILE;
    for (const message of warnings) report({ severity: "warning", message, path });
    if (entry === undefined || !files.has(entry)) {
      const candidates = [...files.keys()].filter((file) => hasSuffix(file, SCENE_SUFFIX)).sort();
      report({
        severity: entry === undefined ? "warning" : "error",
        message: entry === undefined ? "No entry scene is set." : `The entry scene ${entry} does not exist.`,
        path,
        fixes: candidates
          .slice(0, MOST_OFFERS)
          .map((scene) => ({ title: `Use ${scene}`, command: "project.set", args: { entry: scene } })),
      });
    }
    for (const missing of new Set(scenes.filter((scene) => !files.has(scene)))) {
      const args = { scenes: scenes.filter((scene) => scene !== missing) };
      report({
        severity: "error",
        message: `The listed scene ${missing} does not exist.`,
        path,
        fixes: [{ title: "Take it off the list", command: "project.set", args }],
      });
    }
  },
};
