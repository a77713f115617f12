import { imageSchema } from "../../../features/images/schema.ts";
import { particleDraw } from "../../../features/particles/draw.ts";
import { particleSchema } from "../../../features/particles/schema.ts";
import { particleStep } from "../../../features/particles/step.ts";
import { textureSchema } from "../../../features/textures/schema.ts";
import type { GameFeature } from "../game-feature.ts";

export const feature: GameFeature = {
  plugins: [imageSchema, textureSchema, particleSchema, particleStep, particleDraw],
};
