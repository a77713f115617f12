import { cameraSchema } from "../../features/cameras/schema.ts";
import { camera2dSchema } from "../../features/cameras-2d/schema.ts";
import { physicsSchema } from "../../features/physics/schema.ts";
import { prefabSchema } from "../../features/prefabs/schema.ts";
import { resourceSchema } from "../../features/resources/schema.ts";
import { type Plugin, Registry } from "../../plugin/index.ts";
import { Project } from "../../project/index.ts";
import type { CookedFiles } from "./cooked-files.ts";
import { loadGameCode, NO_CODE } from "./game-code.ts";
import type { GameFeature } from "./game-feature.ts";

const ALWAYS: readonly Plugin[] = [prefabSchema, resourceSchema, cameraSchema, camera2dSchema, physicsSchema];

/** A cooked project with its code active, and no scene open yet. */
export interface GameContent {
  readonly files: CookedFiles;
  readonly project: Project;
  readonly plugins: readonly Plugin[];
  /** By the names of their components. */
  readonly scriptPaths: ReadonlyMap<string, string>;
  readonly Sound: GameFeature["Sound"];
}

export async function openContent(
  files: CookedFiles,
  features: readonly GameFeature[],
): Promise<GameContent> {
  const modules = Object.assign({}, ...features.map((feature) => feature.modules));
  const code = files.registry.code ? await loadGameCode(files.urlOf(files.registry.code), modules) : NO_CODE;
  const plugins = [...new Set([...ALWAYS, ...features.flatMap((one) => one.plugins ?? []), ...code.plugins])];
  const project = await Project.open(new Registry(plugins), files);
  return {
    files,
    project,
    plugins,
    scriptPaths: code.paths,
    Sound: features.find(({ Sound }) => Sound)?.Sound,
  };
}
