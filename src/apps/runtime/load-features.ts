import { UserError } from "../../plugin/index.ts";
import type { GameFeatureName } from "../game-features.ts";
import type { GameFeature } from "./game-feature.ts";

// Spelled out, so that the game's own bundler can split them off.
const LOADERS: Record<GameFeatureName, () => Promise<{ feature: GameFeature }>> = {
  shapes: () => import("./features/shapes.ts"),
  booleans: () => import("./features/booleans.ts"),
  materials: () => import("./features/materials.ts"),
  shaders: () => import("./features/shaders.ts"),
  lights: () => import("./features/lights.ts"),
  environment: () => import("./features/environment.ts"),
  rendering: () => import("./features/rendering.ts"),
  terrain: () => import("./features/terrain.ts"),
  foliage: () => import("./features/foliage.ts"),
  paint: () => import("./features/paint.ts"),
  particles: () => import("./features/particles.ts"),
  animation: () => import("./features/animation.ts"),
  blackboards: () => import("./features/blackboards.ts"),
  interfaces: () => import("./features/interfaces.ts"),
  text: () => import("./features/text.ts"),
  sprites: () => import("./features/sprites.ts"),
  models: () => import("./features/models.ts"),
  physics: () => import("./features/physics.ts"),
  fracture: () => import("./features/fracture.ts"),
  controllers: () => import("./features/controllers.ts"),
  navmesh: () => import("./features/navmesh.ts"),
  audio: () => import("./features/audio.ts"),
  scripts: () => import("./features/scripts.ts"),
  three: () => import("./features/three.ts"),
  zod: () => import("./features/zod.ts"),
};

export function loadFeatures(names: readonly string[]): Promise<GameFeature[]> {
  return Promise.all(
    names.map(async (name) => {
      if (Object.hasOwn(LOADERS, name)) return (await LOADERS[name as GameFeatureName]()).feature;
      throw new UserError(`The level needs "${name}", which this Plinth lacks. Cook it with this version.`);
    }),
  );
}
