import { imageSchema } from "../../../features/images/schema.ts";
import { materialDraw } from "../../../features/materials/draw.ts";
import { materialSchema } from "../../../features/materials/schema.ts";
import { textureSchema } from "../../../features/textures/schema.ts";
import type { GameFeature } from "../game-feature.ts";

export const feature: GameFeature = { plugins: [imageSchema, textureSchema, materialSchema, materialDraw] };
