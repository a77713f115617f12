import { environmentDraw } from "../../../features/environment/draw.ts";
import { environmentSchema } from "../../../features/environment/schema.ts";
import { imageSchema } from "../../../features/images/schema.ts";
import { textureSchema } from "../../../features/textures/schema.ts";
import type { GameFeature } from "../game-feature.ts";

export const feature: GameFeature = {
  plugins: [imageSchema, textureSchema, environmentSchema, environmentDraw],
};
