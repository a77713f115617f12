import { z } from "zod";
import { checks, commands, defineCommand, defineService } from "../../editor/index.ts";
import { definePlugin, takingTurns, UserError } from "../../plugin/index.ts";
import { hasSuffix, normalisePath, type Project, SCENE_SUFFIX, writeManifest } from "../../project/index.ts";
import { manifestCheck } from "./checks.ts";

function requireScene({ listing, manifest }: Project, given: string): string {
  const path = normalisePath(given);
  // A scene that is missing just now, as on another branch, may stay where it is.
  if (manifest.scenes.includes(path) || (hasSuffix(path, SCENE_SUFFIX) && listing.value.has(path)))
    return path;
  throw new UserError(`${path} is not a scene of this project.`);
}

/** Each change reads the file first, so two must not overlap. */
const turns = defineService(takingTurns);

const changeSettings = defineCommand({
  id: "project.set",
  title: "Change Project Settings",
  unlisted: true,
  args: z.strictObject({
    name: z.string().trim().min(1, "A project needs a name").optional(),
    entry: z.string().optional(),
    scenes: z.array(z.string()).optional(),
    input: z.record(z.string().min(1), z.array(z.string())).optional(),
  }),
  run({ editor }, { name, entry, scenes, input }) {
    const { project } = editor;
    const inTurn = editor.service(turns);
    return project.work.run("Saving the project's settings", () =>
      inTurn(async () => {
        await project.refresh();
        await writeManifest(project.files, {
          ...(name !== undefined && { name }),
          ...(input !== undefined && { input: Object.keys(input).length > 0 ? input : undefined }),
          ...(entry !== undefined && { entry: requireScene(project, entry) }),
          ...(scenes !== undefined && {
            scenes: [...new Set(scenes.map((path) => requireScene(project, path)))],
          }),
        });
        await project.rereadManifest();
      }),
    );
  },
});

export const projectSettingsCommands = definePlugin({
  id: "project-settings/commands",
  activate(context) {
    context.add(commands, changeSettings);
    context.add(checks, manifestCheck);
  },
});
