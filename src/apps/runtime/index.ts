/// <reference path="./virtual-plinth.ts" preserve="true" />
// What `plinth-editor/runtime` exports. Every name here is a promise to users.
import { Level, type LevelOptions, type LevelSource } from "./level.ts";

export type { ColliderData, ColliderShape } from "../../features/physics/step.ts";
export type { GameNode } from "../../simulation/index.ts";
export type { Components } from "./components.ts";
export type { Level, LevelOptions, LevelSource };

/** Resolves when a scene of a cooked project has loaded, with its models and textures. */
export function loadLevel(source: LevelSource, options: LevelOptions): Promise<Level> {
  return Level.load(source, options);
}
