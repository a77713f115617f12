import { controllerSchema } from "../../../features/controllers/schema.ts";
import { imageSchema } from "../../../features/images/schema.ts";
import { meshSchema } from "../../../features/meshes/schema.ts";
import { physicsStep } from "../../../features/physics/step.ts";
import { shapeSchema } from "../../../features/shapes/schema.ts";
import { spriteSchema } from "../../../features/sprites/schema.ts";
import type { GameFeature } from "../game-feature.ts";

export const feature: GameFeature = {
  plugins: [meshSchema, shapeSchema, imageSchema, spriteSchema, physicsStep, controllerSchema],
};
