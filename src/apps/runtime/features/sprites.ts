import { imageSchema } from "../../../features/images/schema.ts";
import { light2dDraw } from "../../../features/lights-2d/draw.ts";
import { light2dSchema } from "../../../features/lights-2d/schema.ts";
import { spriteSchema } from "../../../features/sprites/schema.ts";
import type { GameFeature } from "../game-feature.ts";

export const feature: GameFeature = { plugins: [imageSchema, spriteSchema, light2dSchema, light2dDraw] };
