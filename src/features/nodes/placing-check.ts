import type { AssetReference } from "../../document/index.ts";
import type { CommandContext } from "../../editor/index.ts";
import { mayBeScene, refuseToPlace } from "../../project/index.ts";

/** Runs an edit that places these files, once it is known that it may. With no scene among them it runs at once. */
export function afterPlacingCheck<R>(
  { editor, tab }: CommandContext,
  placed: readonly (AssetReference | null | undefined)[],
  edit: () => R,
): R | Promise<Awaited<R>> {
  const scenes = placed.filter(mayBeScene);
  if (scenes.length === 0) return edit();
  const { project } = editor;
  const host = { path: tab.path, space: tab.scene.space };
  return project.work
    .run("Checking the prefab", () => refuseToPlace(project, host, scenes))
    .then(edit) as Promise<Awaited<R>>;
}
