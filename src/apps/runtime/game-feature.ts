import type { SceneSound } from "../../features/audio/draw.ts";
import type { Plugin } from "../../plugin/index.ts";
import type { SharedModules } from "../../project/index.ts";

/** One part of the runtime that only some games load. */
export interface GameFeature {
  /** Each after those that it requires. Several features may list the same one. */
  readonly plugins?: readonly Plugin[];
  /** For the game's scripts to import. */
  readonly modules?: SharedModules;
  readonly Sound?: typeof SceneSound;
}
