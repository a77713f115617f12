import { imageSchema } from "../../../features/images/schema.ts";
import { terrainDraw } from "../../../features/terrain/draw.ts";
import { terrainSchema } from "../../../features/terrain/schema.ts";
import { textureSchema } from "../../../features/textures/schema.ts";
import type { GameFeature } from "../game-feature.ts";

export const feature: GameFeature = { plugins: [imageSchema, textureSchema, terrainSchema, terrainDraw] };
