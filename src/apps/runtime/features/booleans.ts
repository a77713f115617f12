import { booleanSchema } from "../../../features/booleans/schema.ts";
import { meshSchema } from "../../../features/meshes/schema.ts";
import type { GameFeature } from "../game-feature.ts";

export const feature: GameFeature = { plugins: [meshSchema, booleanSchema] };
