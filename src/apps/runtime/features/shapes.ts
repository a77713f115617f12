import { meshSchema } from "../../../features/meshes/schema.ts";
import { shapeSchema } from "../../../features/shapes/schema.ts";
import type { GameFeature } from "../game-feature.ts";

export const feature: GameFeature = { plugins: [meshSchema, shapeSchema] };
